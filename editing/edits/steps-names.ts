import { isName } from '../../compiler/syntax/lexer.ts';
import { type Expression, walk } from '../../compiler/syntax/tree.ts';
import type { Span, TextEdit } from '../../formats/common/diagnostic.ts';
import { binds, isOff, nameOf, type Row, type Rows } from './steps-rows.ts';

function spansIn(expression: Expression | null | undefined, name: string): Span[] {
  if (!expression) return [];
  return [...walk(expression)]
    .filter((part) => part.kind === 'name' && part.name === name)
    .map((part) => part.span);
}

/** Where a row reads a name. */
export function usesIn({ statement }: Row, name: string): Span[] {
  if (statement.kind === 'broken') return [];
  if (statement.kind === 'binding') return spansIn(statement.value, name);
  return statement.items.flatMap((item) => spansIn(item.value, name));
}

/** The rows that see this row's value: up to the next one that binds its name, which may still read it. */
export function scopeOf({ rows }: Rows, row: Row): Row[] {
  const later = rows.slice(rows.indexOf(row) + 1);
  const next = later.findIndex((other) => binds(other, nameOf(row) ?? ''));
  return next < 0 ? later : later.slice(0, next + 1);
}

/** Its scope and, where no earlier row has its name, the rows above it: they lost it when it was moved down. */
export function readersOf(rows: Rows, row: Row): Row[] {
  const above = rows.rows.slice(0, rows.rows.indexOf(row));
  const isFirst = above.every((other) => nameOf(other) !== nameOf(row));
  return [...(isFirst ? above : []), ...scopeOf(rows, row)];
}

/** Why a step cannot take this name, or null where it can. */
export function nameProblem({ rows }: Rows, name: string, own?: Row): string | null {
  if (own && name === nameOf(own)) return null;
  if (name === 'pi' || name.toLowerCase() === 'output')
    return `"${name}" has a meaning of its own. Pick another name.`;
  if (!isName(name)) return 'A name starts with a letter, and holds only letters, digits and _.';
  return rows.some((row) => nameOf(row) === name) ? `Another step is called ${name}.` : null;
}

/** The first of the wishes that is free, or else the last of them with a number. */
export function freshName(names: readonly (string | null)[], wishes: readonly string[]): string {
  const taken = new Set(names);
  let name = wishes.find((wish) => !taken.has(wish));
  for (let count = 2; name === undefined || taken.has(name); count += 1)
    name = `${wishes.at(-1) ?? 'value'}${count}`;
  return name;
}

/** Renames a step and every use of its value, in steps that are switched off too. */
export function renameStep(rows: Rows, row: Row, name: string): TextEdit[] {
  const { statement } = row;
  if (statement.kind !== 'binding' || statement.name === name) return [];
  const old = statement.name;
  const spans = readersOf(rows, row).flatMap((later) => {
    const found: Pick<Span, 'start' | 'end'>[] = usesIn(later, old);
    const [mark] = later.marks;
    if (mark && later.standIn === old) found.push({ start: mark.start, end: mark.start + old.length });
    // Once it is switched on again, the lines after it must still read it.
    if (isOff(later) && !later.standIn && later.statement.kind === 'binding' && nameOf(later) === old)
      found.push(later.statement.nameSpan);
    return found;
  });
  return [statement.nameSpan, ...spans].map(({ start, end }) => ({ start, end, text: name }));
}
