import { parse } from './syntax/parser.ts';
import {
  allExpressions,
  allStatements,
  type Block,
  type CallExpression,
  type Expression,
  expressionsOf,
  isBlock,
  type Script,
  type Statement,
} from './syntax/tree.ts';

/** One place where a script reads a file. */
export interface FileRead {
  file: string;
  /** Null for a setting. */
  call: CallExpression | null;
  /** The columns of a table that it takes. Null where it takes the whole file. */
  columns: string[] | null;
  /** Those of the call's options that are texts, such as `decimal`. */
  options: Record<string, string | undefined>;
  /** The texts that its option `categories` lists. */
  categories?: string[];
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

/** What a script's names may stand for, known without running it. Where that is unsure, it errs on the wide side. */
class Names {
  readonly #blocks: Block[];
  readonly #sources: Map<string, Statement[]>;

  constructor({ statements }: Script) {
    this.#blocks = statements.filter(isBlock);
    this.#sources = new Map();
    for (const statement of allStatements(statements))
      for (const name of namesBoundBy(statement)) {
        if (!this.#sources.has(name)) this.#sources.set(name, []);
        this.#sources.get(name)?.push(statement);
      }
  }

  #inBlock({ span }: Statement | Expression): boolean {
    return this.#blocks.some((block) => block.span.start <= span.start && span.end <= block.span.end);
  }

  /** The texts that it is, or that it is a list of. Null where they cannot be told. */
  texts(expression: Expression | undefined): string[] | null {
    const texts = new Set<string>();
    const parts = new Set([expression]);
    for (const part of parts) {
      const next = part?.kind === 'name' ? this.#valuesOf(part) : part?.kind === 'list' ? part.items : null;
      if (part?.kind === 'string') texts.add(part.value);
      else if (!next?.length) return null;
      for (const value of next ?? []) parts.add(value);
    }
    return texts.size > 0 ? [...texts] : null;
  }

  #valuesOf(use: Expression & { kind: 'name' }): (Expression | undefined)[] {
    const all = this.#sources.get(use.name) ?? [];
    const inOrder = ![use, ...all].some((each) => this.#inBlock(each));
    const sources = inOrder ? all.filter(({ span }) => span.end <= use.span.start).slice(-1) : all;
    return sources.map((source) => (source.kind === 'function' ? undefined : expressionsOf(source)[0]));
  }
}

function namesBoundBy(statement: Statement): string[] {
  if (statement.kind === 'function') return statement.parameters.map(({ name }) => name);
  return statement.kind === 'binding' || statement.kind === 'loop' ? [statement.name] : [];
}

/** What links and requests take along, and say that they do, comes from here. */
export function fileReads(script: Script): FileRead[] {
  const names = new Names(script);
  const settings = script.statements
    .flatMap((line) =>
      line.kind === 'setting' && /^parameters$|_keys?$/.test(line.name) ? [line.value] : [],
    )
    .flatMap((value) => (value.kind === 'string' ? [value.value] : []))
    .map((file) => ({ file, call: null, columns: null, options: {} }));
  const calls = allExpressions(script.statements).flatMap((call): FileRead[] => {
    if (call.kind !== 'call' || call.dotted || !FILE_READERS.has(call.name.toLowerCase())) return [];
    const [first, second] = call.args;
    const columns = FILE_READERS.get(call.name.toLowerCase()) ? names.texts(second) : null;
    const options = Object.fromEntries(
      call.options.map(({ name, value }) => [name, names.texts(value)?.[0]]),
    );
    const categories =
      names.texts(call.options.find(({ name }) => name === 'categories')?.value) ?? undefined;
    return first?.kind === 'string' ? [{ file: first.value, call, columns, options, categories }] : [];
  });
  return [...settings, ...calls];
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
