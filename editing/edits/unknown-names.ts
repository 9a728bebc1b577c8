/** The compiler sees no comments and reads no line ahead, so it cannot tell why a name is unknown. */
import type { Script } from '../../compiler/syntax/tree.ts';
import type { Diagnostic } from '../../formats/common/diagnostic.ts';
import { isOff, type Rows, rowsOf, valueNames } from './steps-rows.ts';
import { moveStep, switchStep } from './steps.ts';

type Cause = Pick<Diagnostic, 'message' | 'fixes'>;

function causeAmongRows(rows: Rows, name: string, at: number): Cause | null {
  const named = rows.rows.filter((row) => valueNames(row).includes(name));
  const off = named.findLast((row) => isOff(row) && row.statement.span.start < at);
  if (off)
    return {
      message: `${name} is switched off, on line ${off.statement.span.line}.`,
      fixes: [{ title: `Switch ${name} on`, edits: switchStep(rows, off) }],
    };
  const below = named.find((row) => !isOff(row) && row.statement.span.start > at);
  const reader = rows.rows.findLast((row) => row.statement.span.start <= at);
  if (!below || !reader) return null;
  return {
    message: `${name} has no value yet: it gets one further down, on line ${below.statement.span.line}.`,
    fixes: [{ title: `Move ${name} above this line`, edits: moveStep(rows, below, reader, 'before') }],
  };
}

/** Gives the diagnostics, with the cause and its fix where a name is switched off, comes later or stands in a setting. */
export function explainUnknownNames(script: Script, diagnostics: readonly Diagnostic[]): Diagnostic[] {
  let rows: Rows | undefined;
  return diagnostics.map((diagnostic) => {
    const { start, end } = diagnostic.span;
    const name = script.text.slice(start, end);
    // An unknown function, option or setting has the same code.
    if (diagnostic.code !== 'unknown-name' || /^[ \t]*(\(|:)/.test(script.text.slice(end))) return diagnostic;
    const statement = script.statements.findLast(({ span }) => span.start <= start);
    if (statement?.kind === 'setting')
      return { ...diagnostic, message: `${statement.name} takes a number, and ${name} is not one.` };
    return { ...diagnostic, ...causeAmongRows((rows ??= rowsOf(script)), name, start) };
  });
}
