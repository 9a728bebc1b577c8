import { parse } from './syntax/parser.ts';
import { type CallExpression, type Expression, type Script, walk } from './syntax/tree.ts';

/** One place where a script reads a file. */
export interface FileRead {
  file: string;
  /** Null for a setting. */
  call: CallExpression | null;
  /** The columns of a table that it takes. Null where it takes the whole file. */
  columns: string[] | null;
  /** Those of the call's options that are texts, such as `decimal`. */
  options: Record<string, string>;
}

/** The calls whose first argument is a file, and whether their second names columns. */
const FILE_READERS = new Map([
  ['column', true],
  ['table', true],
  ['load', false],
  ['image', false],
  ['array', false],
  ['model', false],
]);

/** What the names stand for at one place of the script. */
type Bound = Map<string, Expression>;

function resolved(expression: Expression | undefined, bound: Bound): Expression | undefined {
  return expression?.kind === 'name' ? bound.get(expression.name) : expression;
}

function textOf(expression: Expression | undefined, bound: Bound): string | null {
  const value = resolved(expression, bound);
  return value?.kind === 'string' ? value.value : null;
}

function columnsOf(expression: Expression | undefined, bound: Bound): string[] | null {
  const value = resolved(expression, bound);
  const names = (value?.kind === 'list' ? value.items : [value]).map((item) => textOf(item, bound));
  return names.every((name) => name !== null) ? names : null;
}

function readOf(call: CallExpression, bound: Bound): FileRead[] {
  const takesColumns = FILE_READERS.get(call.name.toLowerCase());
  const file = textOf(call.args[0], bound);
  if (takesColumns === undefined || file === null) return [];
  const options = call.options.flatMap(({ name, value }) => {
    const text = textOf(value, bound);
    return text === null ? [] : [[name, text] as const];
  });
  const columns = takesColumns ? columnsOf(call.args[1], bound) : null;
  return [{ file, call, columns, options: Object.fromEntries(options) }];
}

/** What links and requests take along, and say that they do, comes from here. */
export function fileReads({ statements }: Script): FileRead[] {
  const bound: Bound = new Map();
  const reads: FileRead[] = [];
  for (const statement of statements) {
    if (statement.kind === 'setting' && /^parameters$|_keys?$/.test(statement.name)) {
      const file = textOf(statement.value, bound);
      if (file !== null) reads.push({ file, call: null, columns: null, options: {} });
    }
    if (statement.kind !== 'binding') continue;
    for (const part of walk(statement.value)) if (part.kind === 'call') reads.push(...readOf(part, bound));
    bound.set(statement.name, resolved(statement.value, bound) ?? statement.value);
  }
  return reads;
}

/** For each file that is read, the columns in use. Null where it is used whole. */
export function columnsInUse(reads: readonly FileRead[]): Map<string, string[] | null> {
  const used = new Map<string, string[] | null>();
  for (const { file, columns } of reads) {
    const before = used.has(file) ? used.get(file) : [];
    used.set(file, before && columns ? [...new Set([...before, ...columns])] : null);
  }
  return used;
}

/** The files that a script names, each once. */
export function referencedFiles(text: string): string[] {
  return [...columnsInUse(fileReads(parse(text).script)).keys()];
}

/** The SEAL files that a script loads. */
export function loadedFiles(script: Script): string[] {
  const loads = fileReads(script).filter(({ call }) => call?.name.toLowerCase() === 'load');
  return [...columnsInUse(loads).keys()];
}
