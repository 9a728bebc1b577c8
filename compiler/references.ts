import { parse } from './syntax/parser.ts';
import { type Expression, type Statement, walk } from './syntax/tree.ts';

const FILE_READERS = new Set(['load', 'column', 'image']);

function namesIn(statement: Statement): (Expression | undefined)[] {
  if (statement.kind === 'setting')
    return /^parameters$|_keys?$/.test(statement.name) ? [statement.value] : [];
  if (statement.kind !== 'binding') return [];
  return walk(statement.value)
    .filter((part) => part.kind === 'call')
    .filter((call) => FILE_READERS.has(call.name))
    .map((call) => call.args[0])
    .toArray();
}

/** The files that a script names, each once. */
export function referencedFiles(text: string): string[] {
  const names = parse(text).script.statements.flatMap(namesIn);
  return [...new Set(names.flatMap((name) => (name?.kind === 'string' ? [name.value] : [])))];
}
