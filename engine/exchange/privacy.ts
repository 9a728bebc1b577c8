import { type FileRead, fileReads } from '../../compiler/references.ts';
import {
  type Binding,
  type CallExpression,
  childrenOf,
  type Expression,
  type Script,
  walk,
} from '../../compiler/syntax/tree.ts';
import { Problem } from '../../formats/common/diagnostic.ts';

/** What an expression stands on: the lines that it names, and the files that it reads. */
interface Sources {
  lines: { binding: Binding; at: Expression }[];
  reads: CallExpression[];
}

export const ENCRYPTIONS = new Set(['encrypt', 'encrypt_symmetric']);
const READERS = new Set(['column', 'image', 'load']);

export function isCallOf(expression: Expression, names: ReadonlySet<string>): expression is CallExpression {
  return expression.kind === 'call' && names.has(expression.name.toLowerCase());
}

/** The line that a name stands for at an offset: a name may be bound more than once. */
export function createLookup({ statements }: Script): (name: string, offset: number) => Binding | undefined {
  const bindings = Map.groupBy(
    statements.filter((statement) => statement.kind === 'binding'),
    (binding) => binding.name,
  );
  return (name, offset) => bindings.get(name)?.findLast((binding) => binding.span.end <= offset);
}

/** The expression and what it holds, but for what stands inside an encryption. */
function outside(expression: Expression): Expression[] {
  const parts = [expression];
  for (const part of parts)
    if (!isCallOf(part, ENCRYPTIONS)) for (const child of childrenOf(part)) parts.push(child);
  return parts;
}

/** What these lines read of files outside any encryption. A loaded ciphertext is not in the clear. */
export function clearReads(script: Script, lines: ReadonlySet<Binding>): FileRead[] {
  const open = new Set([...lines].flatMap(({ value }) => outside(value)));
  return fileReads(script).filter(({ call }) => call && open.has(call) && call.name.toLowerCase() !== 'load');
}

function sourcesOf(script: Script, roots: Expression[]): Sources {
  const lookUp = createLookup(script);
  const sources: Sources = { lines: [], reads: [] };
  const seen = new Set<Binding>();
  const waiting = [...roots];
  for (const root of waiting)
    for (const part of outside(root)) {
      if (isCallOf(part, READERS)) sources.reads.push(part);
      const binding = part.kind === 'name' ? lookUp(part.name, part.span.start) : undefined;
      if (!binding || seen.has(binding)) continue;
      seen.add(binding);
      sources.lines.push({ binding, at: part });
      waiting.push(binding.value);
    }
  return sources;
}

function leak(what: string, { span }: Expression): Problem {
  return new Problem(
    'wrong-type',
    `${what} goes into an encrypted input, and the computation also uses it in the clear, so the request would give it away. Compute on the encrypted value instead. If it is no secret, write it out a second time for the computation.`,
    { span },
  );
}

/**
 * The lines that the evaluator needs for these outputs. It throws where one of them, or a file that they read, is
 * also the cleartext of an input. `contentOf` says what a reading call yields, so that two spellings of it are one.
 */
export function publicLines(
  script: Script,
  outputs: Expression[],
  contentOf: (read: CallExpression) => string,
): Set<Binding> {
  const encrypted = script.statements
    .flatMap((statement) => (statement.kind === 'binding' ? [...walk(statement.value)] : []))
    .flatMap((part) => (isCallOf(part, ENCRYPTIONS) ? part.args : []));
  const hidden = sourcesOf(script, encrypted);
  const open = sourcesOf(script, outputs);
  const hiddenLines = new Set(hidden.lines.map(({ binding }) => binding));
  const line = open.lines.find(({ binding }) => hiddenLines.has(binding));
  if (line) throw leak(line.binding.name, line.at);
  const hiddenContents = new Set(hidden.reads.map(contentOf));
  const read = open.reads.find((call) => hiddenContents.has(contentOf(call)));
  if (read) throw leak(`What ${read.name}(…) reads here`, read);
  return new Set(open.lines.map(({ binding }) => binding));
}
