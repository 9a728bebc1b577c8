import type { Program } from '../compiler/program.ts';
import type { Script } from '../compiler/syntax/tree.ts';
import { isOff } from '../editing/edits/steps-rows.ts';
import type { Selection } from './selection.ts';
import { rowsOfScript } from './step-facts.ts';

/** The name of the selected step, where it is switched off or newer than the program that ran. */
export function absentStep(script: Script, ran: Program, { line, step }: Selection): string | null {
  const row = rowsOfScript(script).rows.find(({ statement }) => statement.span.line === line);
  if (step !== null || row?.statement.kind !== 'binding') return null;
  const { name } = row.statement;
  const isThere = ran.values.some((value) => value.line === line && value.name === name);
  return isThere && !isOff(row) ? null : name;
}
