import { LIMITS } from '../../formats/common/limits.ts';
import { shown } from '../../formats/common/words.ts';
import type { Loop } from '../syntax/tree.ts';
import { number } from './apply.ts';
import { asItems, type Evaluate } from './arguments.ts';
import { progressionOf } from './functions/data.ts';
import { functionCalled } from './names.ts';
import { problem } from './problems.ts';
import type { Scope, Value } from './scope.ts';

function refuseTooMany({ headSpan }: Loop, count: number): void {
  if (count > LIMITS.unrolled)
    throw problem(
      'limit',
      headSpan,
      `This loop has ${shown(count)} rounds. Loops are unrolled, and the limit is ${LIMITS.unrolled}. An operation on a whole array needs no loop.`,
    );
}

function allRounds(scope: Scope, loop: Loop, evaluate: Evaluate): Value[] {
  const { over } = loop;
  const isRange = over.kind === 'call' && over.name === 'range' && !functionCalled(scope, over.written);
  // A range may be empty, which no array can be.
  if (isRange && over.args.length > 0 && over.args.length <= 3) {
    const { count, at } = progressionOf(over.args.map(evaluate));
    refuseTooMany(loop, count);
    return Array.from({ length: count }, (_, index) => number({ scope, span: loop.nameSpan }, at(index)));
  }
  const list = evaluate(over);
  if ('shape' in list.value) refuseTooMany(loop, list.value.shape[0] ?? 0);
  return asItems(list).map(({ value }) => value);
}

/** What a loop's name stands for in each round. */
export function roundsOf(scope: Scope, loop: Loop, evaluate: Evaluate): Value[] {
  const { cutLoop } = scope.surroundings;
  return allRounds(scope, loop, evaluate).slice(
    0,
    cutLoop?.line === loop.headSpan.line ? cutLoop.rounds : undefined,
  );
}
