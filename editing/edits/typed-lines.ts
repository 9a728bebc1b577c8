/** Adds what is typed or pasted under the list of steps. */
import { parse } from '../../compiler/syntax/parser.ts';
import { lineBreakOf, setSettings, SETTING_NAMES } from '../../compiler/syntax/setting-edits.ts';
import { isBlock, type Script, type Setting, type Statement, walk } from '../../compiler/syntax/tree.ts';
import { applyEdits, type TextEdit } from '../../formats/common/diagnostic.ts';
import { freshName, takenNames } from './steps-names.ts';
import { endOfLine, outdents, type Rows, rowsOf } from './steps-rows.ts';
import { insertStep, lastStep, removeRow, setOutput } from './steps.ts';

const INPUT =
  /^(?:encrypt\w*|encode|polynomial|load|linspace|fill|column|text|image|array|table|zeros|ones|arange)$/;

const rowsIn = (text: string): Rows => rowsOf(parse(text).script);

function isKnownSetting(statement: Statement): statement is Setting {
  return statement.kind === 'setting' && SETTING_NAMES.some((name) => name === statement.name);
}

function computes(statement: Statement): boolean {
  if (statement.kind !== 'binding') return false;
  const { value } = statement;
  if (value.kind === 'call' && INPUT.test(value.name)) return false;
  return walk(value).some((part) => part.kind === 'name' || part.kind === 'call');
}

/** The typed lines without their settings, and with a name for each bare formula. */
function namedSteps(typed: Script, present: Rows): string {
  const known = [...takenNames(present), ...takenNames(rowsOf(typed))];
  const edits = typed.statements.flatMap((statement): TextEdit[] => {
    const { start, end } = statement.span;
    if (isKnownSetting(statement)) return [{ start, end: endOfLine(typed.text, end).end, text: '' }];
    if (statement.kind !== 'broken' || statement.name !== null) return [];
    if (/^(for|if|while|return|import|from|print|output)\b/.test(typed.text.slice(start, end))) return [];
    const name = freshName(known, ['result']);
    known.push(name);
    return [{ start, end: start, text: `${name} = ` }];
  });
  return applyEdits(typed.text, edits);
}

/** Steps go before the script's outputs, and the outputs that follow the last of them go to its end. */
function withLines(present: Rows, added: Rows): string {
  const last = lastStep(added);
  const outputs = added.rows.slice(last ? added.rows.indexOf(last) + 1 : 0);
  const cuts = outputs.map((row) => removeRow(added.text, row));
  const steps = applyEdits(added.text, cuts).trim();
  const ending = cuts.map(({ start, end }) => added.text.slice(start, end)).join('');
  const text = steps ? applyEdits(present.text, insertStep(present, steps)) : present.text;
  if (!ending) return text;
  const rows = rowsIn(text);
  return applyEdits(text, insertStep(rows, ending, rows.rows.at(-1)));
}

export interface Addition {
  text: string;
  /** The index of the last step's row, where steps were added. */
  row: number | null;
  /** Whether it added an output. */
  shows: boolean;
}

/** Where the lines name no output, their last step becomes one, unless it is an input. */
export function withTypedLines(script: Script, lines: string): Addition {
  const typed = parse(lines.trim().replace(/\r\n|\r|\n/g, lineBreakOf(script.text))).script;
  const settings = typed.statements
    .filter(isKnownSetting)
    .map(({ name, valueSpan }) => [name, typed.text.slice(valueSpan.start, valueSpan.end)] as const);
  const before = rowsIn(applyEdits(script.text, setSettings(script, Object.fromEntries(settings))));
  const hasBlocks = [...script.statements, ...typed.statements].some(isBlock);
  const present = hasBlocks ? rowsIn(applyEdits(before.text, outdents(before))) : before;
  const added = rowsIn(namedSteps(typed, present));
  const text = withLines(present, added);
  const namesOutput = added.rows.some(({ statement }) => statement.kind === 'output');
  const rows = rowsIn(text);
  const last = lastStep(added) && lastStep(rows);
  if (!last) return { text, row: null, shows: namesOutput };
  const edits = !namesOutput && computes(last.statement) ? setOutput(rows, last, true) : [];
  return {
    text: applyEdits(text, edits),
    row: rows.rows.indexOf(last),
    shows: namesOutput || edits.length > 0,
  };
}
