import {
  ArrowDown,
  ArrowUp,
  BookOpen,
  Eye,
  EyeOff,
  ListPlus,
  ListTree,
  Pencil,
  Play,
  Power,
  ScanSearch,
  TextCursorInput,
  Trash2,
  Type,
} from 'lucide-react';
import type { KeyboardEvent } from 'react';
import { isBlock } from '../../compiler/syntax/tree.ts';
import { libraryCalls } from '../../editing/assist/library.ts';
import { bindingOf, isOff, type ScriptRow } from '../../editing/edits/steps-rows.ts';
import { setOutput, switchStep } from '../../editing/edits/steps.ts';
import { app, useStepList } from '../../state/app.ts';
import { expandLine } from '../../state/compiler.ts';
import { notifyError } from '../../state/notices.ts';
import { selectLine } from '../../state/selection.ts';
import { openDialog } from '../../state/setup-dialogs.ts';
import {
  deleteRow,
  editRow,
  moveRow,
  presentRows,
  setUnfolded,
  startTyping,
} from '../../state/step-editing.ts';
import { hasValue, type RowFacts } from '../../state/step-facts.ts';
import { showOutputsAgain, showSee } from '../../state/view.ts';
import type { MenuEntry } from '../ui/Menu.tsx';

export function toggleOutput(row: ScriptRow, wanted: boolean): void {
  if (wanted) selectLine(app, row.statement.span.line);
  editRow(app, row.key, (rows, present) => setOutput(rows, present, wanted));
  if (wanted) showOutputsAgain(app);
}

export function openForm(row: ScriptRow): void {
  if (bindingOf(row) && !isOff(row)) useStepList.setState({ form: { edit: row.key } });
  else startTyping(app, row, 'source');
}

function toggleOff(row: ScriptRow): void {
  editRow(app, row.key, switchStep);
  // The selection follows statements, and this one has just become a comment.
  selectLine(app, row.statement.span.line);
}

function insertBelow(row: ScriptRow): void {
  useStepList.setState({ form: { after: row.key } });
}

function inspect(line: number): void {
  selectLine(app, line);
  showSee(app, 'inspect');
}

function runUpTo({ lastLine }: ScriptRow): MenuEntry {
  return {
    label: 'Run up to here',
    icon: Play,
    onSelect: () => void app.runner.run({ untilLine: lastLine }),
  };
}

function blockEntries(row: ScriptRow): MenuEntry[] {
  const { statement } = row;
  if (!isBlock(statement)) return [];
  const label = statement.kind === 'loop' ? `Rename ${statement.name}` : 'Rename';
  return [
    { label, icon: TextCursorInput, shortcut: 'F2', onSelect: () => startTyping(app, row, 'name') },
    statement.kind === 'loop' && runUpTo(row),
  ];
}

function libraryEntries({ statement }: ScriptRow): MenuEntry[] {
  return libraryCalls(app.script.getState().script, statement).map((name) => ({
    label: `Show how ${name} is written`,
    icon: BookOpen,
    onSelect: () => openDialog(app, { kind: 'library', name }),
  }));
}

function valueEntries(row: ScriptRow, facts: RowFacts | undefined, isOutput: boolean): MenuEntry[] {
  const { line } = row.statement.span;
  return [
    bindingOf(row) !== null && { label: 'Edit in a form…', icon: Pencil, onSelect: () => openForm(row) },
    { label: 'Rename', icon: TextCursorInput, shortcut: 'F2', onSelect: () => startTyping(app, row, 'name') },
    {
      label: isOutput ? 'Remove from the outputs' : 'Show as an output',
      icon: isOutput ? EyeOff : Eye,
      onSelect: () => toggleOutput(row, !isOutput),
    },
    facts?.value?.kind === 'formula' && {
      label: 'Expand into its calls',
      icon: ListTree,
      onSelect: () => void expandLine(app, line).catch((error: unknown) => notifyError(app, error)),
    },
    'separator',
    hasValue(facts) && { label: 'Inspect', icon: ScanSearch, onSelect: () => inspect(line) },
    runUpTo(row),
  ];
}

export function rowMenu(
  row: ScriptRow,
  index: number,
  facts: RowFacts | undefined,
  isOutput: boolean,
): MenuEntry[] {
  const off = isOff(row);
  return [
    !off && {
      label: 'Edit as text',
      icon: Type,
      shortcut: 'Enter',
      onSelect: () => startTyping(app, row, 'source'),
    },
    ...(!off && row.statement.kind === 'binding' ? valueEntries(row, facts, isOutput) : []),
    ...(off ? [] : blockEntries(row)),
    ...libraryEntries(row),
    !off && 'separator',
    { label: 'Insert a step below…', icon: ListPlus, shortcut: '+', onSelect: () => insertBelow(row) },
    {
      label: 'Move up',
      icon: ArrowUp,
      shortcut: 'Alt+↑',
      disabled: index === 0,
      onSelect: () => moveRow(app, row.key, index - 1),
    },
    {
      label: 'Move down',
      icon: ArrowDown,
      shortcut: 'Alt+↓',
      disabled: index === presentRows(app).rows.length - 1,
      onSelect: () => moveRow(app, row.key, index + 1),
    },
    {
      label: off ? 'Switch on' : 'Switch off',
      icon: Power,
      shortcut: 'Ctrl+/',
      onSelect: () => toggleOff(row),
    },
    { label: 'Delete', icon: Trash2, shortcut: 'Del', danger: true, onSelect: () => deleteRow(app, row) },
  ];
}

const KEYS: Readonly<Record<string, (row: ScriptRow, index: number) => void>> = {
  Enter: (row) => startTyping(app, row, 'source'),
  F2: (row) => startTyping(app, row, 'name'),
  Delete: (row) => deleteRow(app, row),
  Backspace: (row) => deleteRow(app, row),
  '+': insertBelow,
  ArrowRight: (row) => setUnfolded(app, row.key, true),
  ArrowLeft: (row) => setUnfolded(app, row.key, false),
  'Alt+ArrowUp': (row, index) => moveRow(app, row.key, index - 1),
  'Alt+ArrowDown': (row, index) => moveRow(app, row.key, index + 1),
  'Ctrl+/': toggleOff,
};

export function handleRowKey(event: KeyboardEvent, row: ScriptRow, index: number): void {
  const action =
    KEYS[`${event.ctrlKey || event.metaKey ? 'Ctrl+' : ''}${event.altKey ? 'Alt+' : ''}${event.key}`];
  if (!action) return;
  event.preventDefault();
  // A held key would go on to delete the row that takes the focus next, or switch this one to and fro.
  if (!event.repeat || event.key.startsWith('Arrow')) action(row, index);
}
