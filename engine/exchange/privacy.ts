import {
  allExpressions,
  type CallExpression,
  childrenOf,
  type Expression,
  expressionsOf,
  isBlock,
  type Statement,
  walk,
} from '../../compiler/syntax/tree.ts';
import { Problem } from '../../formats/common/diagnostic.ts';
import { type Slice, sliceOf } from './slice.ts';

export const ENCRYPTIONS = new Set(['encrypt', 'encrypt_symmetric']);

export function isCallOf(expression: Expression, names: ReadonlySet<string>): expression is CallExpression {
  return expression.kind === 'call' && names.has(expression.name);
}

/** The expression and what it holds, but for what stands inside an encryption. */
function outside(expression: Expression): Expression[] {
  const parts = [expression];
  for (const part of parts)
    if (!isCallOf(part, ENCRYPTIONS)) for (const child of childrenOf(part)) parts.push(child);
  return parts;
}

/** The data and the samples of a line's encryptions. */
function secretsOf(line: Statement): Expression[] {
  return expressionsOf(line)
    .flatMap((expression) => [...walk(expression)])
    .filter((part) => isCallOf(part, ENCRYPTIONS))
    .flatMap(({ args, options }) => [
      ...args,
      ...options.flatMap(({ name, value }) => (name === 'samples' ? value : [])),
    ]);
}

function leak(what: string, { span }: Expression): Problem {
  return new Problem(
    'wrong-type',
    `${what} goes into an encrypted input or its samples, and the computation also uses it in the clear, so the request would give it away. Compute on the encrypted value instead. If it is no secret, write it out a second time for the computation.`,
    { span },
  );
}

/** The evaluator runs the blocks, and cannot be given what they would encrypt. */
function checkNoEncryptionIn(blocks: readonly Statement[], { parts }: Slice): void {
  const inside = allExpressions(blocks).find((part) => parts.has(part) && isCallOf(part, ENCRYPTIONS));
  if (inside)
    throw new Problem(
      'wrong-type',
      'The evaluator runs the functions and loops, so an input cannot be encrypted inside one. Encrypt the whole array above the block, and index it there.',
      { span: inside.span },
    );
}

/**
 * What the evaluator needs for the `roots` of each line. It throws where a line of that, or a file that it reads, is also
 * the cleartext of an input. `contentsOf` names what a call reads of a file, so that two spellings of it are one.
 */
export function publicSlice(
  statements: readonly Statement[],
  roots: (line: Statement) => Expression[],
  contentsOf: (read: CallExpression) => string[],
): Slice {
  const open = sliceOf(statements, { roots, partsOf: outside });
  checkNoEncryptionIn(statements.filter(isBlock), open);
  const hidden = sliceOf(statements, { roots: secretsOf, partsOf: outside });
  // One function may serve both sides: its own lines hold nothing but what it is given.
  const inFunctions = new Set(allExpressions(statements.filter(({ kind }) => kind === 'function')));
  const [shared] = [...open.lines].filter(
    ([line]) => line.kind === 'binding' && hidden.lines.has(line) && !inFunctions.has(line.value),
  );
  if (shared?.[0].kind === 'binding') throw leak(shared[0].name, shared[1]);
  const reads = ({ parts }: Slice): CallExpression[] => [...parts].filter((part) => part.kind === 'call');
  const hiddenContents = new Set(reads(hidden).flatMap(contentsOf));
  const read = reads(open).find((call) => contentsOf(call).some((content) => hiddenContents.has(content)));
  if (read) throw leak(`What ${read.name}(…) reads here`, read);
  return open;
}
