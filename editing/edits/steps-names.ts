import { isName } from '../../compiler/syntax/lexer.ts';
import { allExpressions, isBlock } from '../../compiler/syntax/tree.ts';
import type { Span, TextEdit } from '../../formats/common/diagnostic.ts';
import { definedNames, functionMentions, mentionsOf } from './mentions.ts';
import {
  bindingOf,
  binds,
  isOff,
  nameOf,
  type ScriptRow,
  type Rows,
  type Stretch,
  valueNames,
} from './steps-rows.ts';

/** Where a row reads a name. */
export function usesIn({ statement }: ScriptRow, name: string): Span[] {
  return mentionsOf(statement, name).flatMap((mention) => (mention.binds ? [] : mention.span));
}

/** What renaming a row changes: for a loop, the name that it counts with. */
export function renamedName({ statement }: ScriptRow): string | null {
  return statement.kind === 'binding' || isBlock(statement) ? statement.name : null;
}

export function takenNames({ rows }: Rows): (string | null)[] {
  return [...rows.map(nameOf), ...definedNames(rows.map((row) => row.statement))];
}

/** The rows that see this row's value: up to the next one that binds its name, which may still read it. */
export function scopeOf({ rows }: Rows, row: ScriptRow, name = nameOf(row)): ScriptRow[] {
  const later = rows.slice(rows.indexOf(row) + 1);
  const next = later.findIndex((other) => binds(other, name ?? ''));
  return next < 0 ? later : later.slice(0, next + 1);
}

/** Its scope and, where no earlier row has its name, the rows above it: they lost it when it was moved down. */
export function readersOf(rows: Rows, row: ScriptRow, name = nameOf(row)): ScriptRow[] {
  const above = rows.rows.slice(0, rows.rows.indexOf(row));
  const isFirst = above.every((other) => !valueNames(other).includes(name ?? ''));
  return [...(isFirst ? above : []), ...scopeOf(rows, row, name)];
}

function isCalled({ rows }: Rows, name: string): boolean {
  return allExpressions(rows.map((row) => row.statement)).some(
    (part) => part.kind === 'call' && [part.name, part.written].includes(name),
  );
}

/** Why a step cannot take this name, or null where it can. */
export function nameProblem(rows: Rows, name: string, own?: ScriptRow): string | null {
  if (own && name === renamedName(own)) return null;
  if (name === 'pi' || name.toLowerCase() === 'output')
    return `"${name}" has a meaning of its own. Pick another name.`;
  if (!isName(name)) return 'A name starts with a letter, and holds only letters, digits and _.';
  if (own?.statement.kind === 'function' && isCalled(rows, name))
    return `The script already calls a function ${name}. Pick another name.`;
  return takenNames(rows).includes(name) ? `Another step is called ${name}.` : null;
}

/** The first of the wishes that is free, or else the last of them with a number. */
export function freshName(names: readonly (string | null)[], wishes: readonly string[]): string {
  const taken = new Set(names);
  let name = wishes.find((wish) => !taken.has(wish));
  for (let count = 2; name === undefined || taken.has(name); count += 1)
    name = `${wishes.at(-1) ?? 'value'}${count}`;
  return name;
}

function standInSpans({ marks: [mark], standIn }: ScriptRow, name: string): Stretch[] {
  return mark && standIn === name ? [{ start: mark.start, end: mark.start + name.length }] : [];
}

/** A block or an update such as `w -= 1` ties the values of one name together, so they are renamed together. */
function isTied({ rows }: Rows, name: string): boolean {
  return rows.some((row) => {
    const mentions = bindingOf(row) ? [] : mentionsOf(row.statement, name);
    return mentions.some((mention) => mention.binds || isBlock(row.statement));
  });
}

function renamedSpans(rows: Rows, row: ScriptRow, old: string): Stretch[] {
  const binding = bindingOf(row);
  if (row.statement.kind === 'function')
    return functionMentions(
      rows.rows.map((one) => one.statement),
      old,
    );
  if (!binding || isTied(rows, old))
    return rows.rows.flatMap((one) => [
      ...mentionsOf(one.statement, old).map(({ span }) => span),
      ...standInSpans(one, old),
    ]);
  const later = readersOf(rows, row).flatMap((reader) => {
    const found = [...usesIn(reader, old), ...standInSpans(reader, old)];
    // Once it is switched on again, the lines after it must still read it.
    if (isOff(reader) && !reader.standIn && reader.statement.kind === 'binding' && nameOf(reader) === old)
      found.push(reader.statement.nameSpan);
    return found;
  });
  return [binding.nameSpan, ...later];
}

/** Renames a step and every use of its value, in steps that are switched off too. */
export function renameStep(rows: Rows, row: ScriptRow, name: string): TextEdit[] {
  const old = renamedName(row);
  if (old === null || old === name) return [];
  const spans = new Map(renamedSpans(rows, row, old).map((span) => [span.start, span.end]));
  return Array.from(spans, ([start, end]) => ({ start, end, text: name }));
}
