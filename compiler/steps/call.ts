import type { ValueState } from '../../formats/parameters/model.ts';
import type { StoredValue } from '../../formats/seal/model.ts';
import type { Step } from '../program.ts';
import type { Chain } from './chain.ts';

/** A call that is about to become a step. */
export interface Call extends Pick<Step, 'op' | 'argument' | 'data' | 'file' | 'galoisSteps'> {
  operands: Step[];
  /** The options `scale` and `level`. */
  scale?: number;
  level?: number;
  stored?: StoredValue;
  /** The slots of `data` that can be other than zero, whatever an input's values are. */
  filled?: bigint;
}

/** A call with all that is known about it: what the refusals and the noise model look at. */
export interface Situation {
  call: Call;
  result: ValueState;
  chain: Chain;
}

export const MULTIPLICATIONS: ReadonlySet<Step['op']> = new Set(['multiply', 'square', 'multiply_plain']);
export const ADDITIONS: ReadonlySet<Step['op']> = new Set([
  'add',
  'sub',
  'add_many',
  'add_plain',
  'sub_plain',
]);
export const ENCRYPTIONS: ReadonlySet<Step['op']> = new Set(['encrypt', 'encrypt_symmetric', 'encrypt_zero']);

export function levelOf({ result }: Pick<Step, 'result'>): number {
  return result.level ?? 0;
}

export function scaleOf({ result }: Pick<Step, 'result'>): number {
  return result.scale ?? 1;
}

export function sizeOf({ result }: Pick<Step, 'result'>): number {
  return result.size ?? 1;
}

/** SEAL's test for equal scales. */
export function areClose(a: number, b: number): boolean {
  return Math.abs(a - b) < Number.EPSILON * Math.max(Math.abs(a), Math.abs(b), 1);
}

export function goesDown({ op }: Pick<Step, 'op'>): boolean {
  return /^(rescale|mod_switch|mod_reduce)_/.test(op);
}

/** `exponentiate` and `multiply_many` multiply this many ciphertexts, relinearizing after each product. */
export function factorCount({
  op,
  argument = 1,
  operands,
}: Pick<Call, 'op' | 'argument'> & { operands: readonly unknown[] }): number {
  if (op === 'exponentiate') return argument;
  return op === 'multiply_many' ? operands.length : 0;
}

/** A product of one factor is a copy, and needs no keys. */
export function usesRelin(call: Parameters<typeof factorCount>[0]): boolean {
  return call.op === 'relinearize' || factorCount(call) > 1;
}

/** SEAL's order for a product of many: a queue, whose first two are multiplied and put at its end. */
export function productOfMany<Item>(
  factors: readonly Item[],
  multiply: (a: Item, b: Item) => Item,
): Item | undefined {
  const queue = [...factors];
  const odd = queue.length % 2 === 1 && queue.length > 1 ? queue.splice(-1) : [];
  const firstRound = queue.length / 2;
  for (let done = 0; queue.length > 1;) {
    const [a, b] = queue.splice(0, 2);
    if (a !== undefined && b !== undefined) queue.push(multiply(a, b));
    if (++done === firstRound) queue.push(...odd);
  }
  return queue[0];
}
