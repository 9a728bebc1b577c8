// Which definitions a program needs. Only those are written, so no folder has a helper that it never calls.
import type { Dialect } from '../target.ts';
import { type SourceLine, textOf } from './code.ts';

type Marker = Dialect['commentMarker'];

const STRINGS = /f?"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/.source;
const NOT_CODE: Record<Marker, RegExp> = {
  '#': new RegExp(`"""[^]*?"""|#.*|${STRINGS}`, 'g'),
  '//': new RegExp(`/\\*[^]*?\\*/|//.*|\\b\\w+: |\`[^\`]*\`|${STRINGS}`, 'g'),
};
const NAME = /(?<![\p{ID_Continue}#])(?<![^.]\.)(?<!->)[\p{ID_Start}_](?:\p{ID_Continue}|::)*/gu;

/** The names that code refers to. Comments, strings, members and keys do not count, so a user's text never does. */
export function namesIn(lines: readonly SourceLine[], marker: Marker): Set<string> {
  const placeholders = (text: string): string =>
    /^(`|f")/.test(text) ? (text.match(/\{.*?\}/g) ?? []).join(' ') : ' ';
  return new Set(lines.map(textOf).join('\n').replace(NOT_CODE[marker], placeholders).match(NAME));
}

export interface Definition {
  /** Null for a statement, which is always written. */
  name: string | null;
  lines: SourceLine[];
  /** Names that are its own. A user's name may be that of a helper or a package's export, and must not bring it in. */
  locals?: readonly string[];
}

/** A source file before its imports. One that `isEntry` is written whole. */
export interface SourceModule {
  stem: string;
  /** The comment that it starts with. */
  head: string[];
  definitions: Definition[];
  isEntry?: boolean;
}

export interface LinkedModule extends SourceModule {
  /** The names that its code refers to, and does not define. */
  needs: Set<string>;
}

/** Splits source text at each blank line before one that is not indented. `named` finds the name that a part defines. */
export function definitionsOf(source: string, named: RegExp): Definition[] {
  return source
    .trim()
    .split(/\n{2,}(?=\S)/)
    .filter((text) => text !== '')
    .map((text) => ({ name: named.exec(text)?.slice(1).find(Boolean) ?? null, lines: [text] }));
}

/** Keeps what the entries need, and what that needs in turn. A module that is left empty is dropped. */
export function link(modules: readonly SourceModule[], marker: Marker): LinkedModule[] {
  const all = modules.flatMap(({ definitions }) => definitions);
  const uses = new Map(
    all.map((each) => [each, namesIn(each.lines, marker).difference(new Set(each.locals))]),
  );
  const byName = Map.groupBy(all, ({ name }) => name);
  const kept = new Set(
    modules.flatMap(({ definitions, isEntry }) => definitions.filter(({ name }) => isEntry || name === null)),
  );
  for (const definition of kept) {
    for (const name of uses.get(definition) ?? [])
      for (const needed of byName.get(name) ?? []) kept.add(needed);
  }
  return modules.flatMap((module) => {
    const definitions = module.definitions.filter((definition) => kept.has(definition));
    const needs = new Set(definitions.flatMap((definition) => [...(uses.get(definition) ?? [])]));
    for (const { name } of definitions) needs.delete(name ?? '');
    return definitions.length > 0 ? [{ ...module, definitions, needs }] : [];
  });
}

/** What a module takes from each of the others. Nothing imports the commands. */
export function importsOf(
  { needs }: LinkedModule,
  modules: readonly LinkedModule[],
): [stem: string, names: string[]][] {
  return modules
    .filter(({ stem }) => stem !== 'main')
    .map(({ stem, definitions }): [string, string[]] => [
      stem,
      definitions.flatMap(({ name }) => (name && needs.has(name) ? [name] : [])),
    ])
    .filter(([, names]) => names.length > 0)
    .toSorted(([a], [b]) => (a < b ? -1 : 1));
}
