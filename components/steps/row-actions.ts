import {
  ArrowDown,
  ArrowUp,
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
import { isOff, type Row } from '../../editing/edits/steps-rows.ts';
import { setOutput, switchStep } from '../../editing/edits/steps.ts';
import { expandLine } from '../../state/compiler.ts';
import { notifyError } from '../../state/notices.ts';
import { run } from '../../state/runner.ts';
import { selectLine } from '../../state/selection.ts';
import {
  deleteRow,
  editRow,
  moveRow,
  presentRows,
  setUnfolded,
  startTyping,
  useStepList,
} from '../../state/step-editing.ts';
import type { RowFacts } from '../../state/step-facts.ts';
import { showOutputsAgain, showSee } from '../../state/view.ts';
import type { MenuEntry } from '../ui/Menu.tsx';

export function toggleOutput(row: Row, wanted: boolean): void {
  editRow(row.key, (rows, present) => setOutput(rows, present, wanted));
  if (wanted) showOutputsAgain();
}

export function openForm(row: Row): void {
  if (row.statement.kind === 'binding' && !isOff(row)) useStepList.setState({ form: { edit: row.key } });
  else startTyping(row, 'source');
}

function insertBelow(row: Row): void {
  useStepList.setState({ form: { after: row.key } });
}

function inspect(line: number): void {
  selectLine(line);
  showSee('inspect');
}

function valueEntries(row: Row, facts: RowFacts | undefined, isOutput: boolean): MenuEntry[] {
  const { line } = row.statement.span;
  return [
    { label: 'Edit in a form…', icon: Pencil, onSelect: () => openForm(row) },
    { label: 'Rename', icon: TextCursorInput, shortcut: 'F2', onSelect: () => startTyping(row, 'name') },
    {
      label: isOutput ? 'Remove from the outputs' : 'Show as an output',
      icon: isOutput ? EyeOff : Eye,
      onSelect: () => toggleOutput(row, !isOutput),
    },
    facts?.value?.kind === 'formula' && {
      label: 'Expand into its calls',
      icon: ListTree,
      onSelect: () => void expandLine(line).catch(notifyError),
    },
    'separator',
    Boolean(facts?.result) && { label: 'Inspect', icon: ScanSearch, onSelect: () => inspect(line) },
    { label: 'Run up to here', icon: Play, onSelect: () => void run({ untilLine: line }) },
  ];
}

export function rowMenu(
  row: Row,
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
      onSelect: () => startTyping(row, 'source'),
    },
    ...(!off && row.statement.kind === 'binding' ? valueEntries(row, facts, isOutput) : []),
    !off && 'separator',
    { label: 'Insert a step below…', icon: ListPlus, shortcut: '+', onSelect: () => insertBelow(row) },
    {
      label: 'Move up',
      icon: ArrowUp,
      shortcut: 'Alt+↑',
      disabled: index === 0,
      onSelect: () => moveRow(row.key, index - 1),
    },
    {
      label: 'Move down',
      icon: ArrowDown,
      shortcut: 'Alt+↓',
      disabled: index === presentRows().rows.length - 1,
      onSelect: () => moveRow(row.key, index + 1),
    },
    {
      label: off ? 'Switch on' : 'Switch off',
      icon: Power,
      shortcut: 'Ctrl+/',
      onSelect: () => editRow(row.key, switchStep),
    },
    { label: 'Delete', icon: Trash2, shortcut: 'Del', danger: true, onSelect: () => deleteRow(row) },
  ];
}

const KEYS: Readonly<Record<string, (row: Row, index: number) => void>> = {
  Enter: (row) => startTyping(row, 'source'),
  F2: (row) => startTyping(row, 'name'),
  Delete: deleteRow,
  Backspace: deleteRow,
  '+': insertBelow,
  ArrowRight: (row) => setUnfolded(row.key, true),
  ArrowLeft: (row) => setUnfolded(row.key, false),
  'Alt+ArrowUp': (row, index) => moveRow(row.key, index - 1),
  'Alt+ArrowDown': (row, index) => moveRow(row.key, index + 1),
  'Ctrl+/': (row) => editRow(row.key, switchStep),
};

export function handleRowKey(event: KeyboardEvent, row: Row, index: number): void {
  const action =
    KEYS[`${event.ctrlKey || event.metaKey ? 'Ctrl+' : ''}${event.altKey ? 'Alt+' : ''}${event.key}`];
  if (!action) return;
  event.preventDefault();
  action(row, index);
}
