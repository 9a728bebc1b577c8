import { itemAt, pairOf } from '../../graph/nodes.ts';
import { product } from '../../interval.ts';
import type { Step } from '../../program.ts';
import {
  ADDITIONS,
  ENCRYPTIONS,
  levelOf,
  MULTIPLICATIONS,
  scaleOf,
  type Situation,
  sizeOf,
} from '../call.ts';
import { type Chain, levelAt } from '../chain.ts';
import { ERROR_DEVIATION, secretNorm } from './constants.ts';
import { ALL_SLOTS, evenly, magnified, type SlotBits, type Spread, together, turnedBits } from './spread.ts';

// The rules follow SEAL's evaluator.cpp. Each is a bound on one slot's error, times the scale.

/** Standard deviations that a slot passes about once in 10^9: for a normal error, and for a product of two. */
const NORMAL_TAIL = 6.2;
const PRODUCT_TAIL = 14.5;
/** What the encoder's floating-point transform loses, against the largest slot. */
const FLOAT_ERROR = 2 ** -48;

function rounding({ degree }: Chain, size = 2): number {
  return PRODUCT_TAIL * 2 ** (size - 2) * Math.sqrt(degree / 24) * secretNorm(degree, size - 1);
}

/** SEAL splits a ciphertext into digits that are all positive. Their mean lands on the first few slots. */
function firstSlotGain(degree: number): number {
  return (Math.sqrt(degree / 2) * degree) / Math.PI;
}

function keySwitching(chain: Chain, level: number | null): number {
  const { degree } = chain;
  const spread = PRODUCT_TAIL * degree * Math.sqrt(1 / 24);
  const firstSlots = NORMAL_TAIL * firstSlotGain(degree);
  return rounding(chain) + ERROR_DEVIATION * levelAt(chain, level).switching * (spread + firstSlots);
}

function encoding({ call: { data }, result, chain }: Situation): number {
  if (data?.kind !== 'number') return NORMAL_TAIL * Math.sqrt(chain.degree / 24);
  const scaled = Number(data.value) * scaleOf({ result });
  return Math.abs(scaled - Math.round(scaled)) || 0;
}

function encryption({ call, result, chain }: Situation): number {
  if (call.op === 'encrypt_symmetric') return NORMAL_TAIL * ERROR_DEVIATION * Math.sqrt(chain.degree / 2);
  const masked = PRODUCT_TAIL * ERROR_DEVIATION * Math.sqrt(chain.degree) * secretNorm(chain.degree, 1);
  // SEAL encrypts one level up, and divides by the prime that it drops.
  return chain.keySwitching
    ? rounding(chain) + masked / Number(chain.primes[levelOf({ result }) + 1])
    : masked;
}

/** The error that a call adds of its own. */
function added(situation: Situation): number {
  const { call, result, chain } = situation;
  if (call.op === 'encode') return encoding(situation);
  if (ENCRYPTIONS.has(call.op) || call.op === 'load') return encryption(situation);
  if (call.op.startsWith('rescale')) return rounding(chain, sizeOf({ result }));
  const switches = call.op === 'relinearize' ? 1 : (call.galoisSteps?.length ?? 0);
  return switches * keySwitching(chain, result.level);
}

/** What is known of a step's slots beyond its forecast. */
export interface Reach extends Pick<Spread, 'loud' | 'rest'> {
  /** The others are zero, but for their error. */
  filled: SlotBits;
}

type Operand = Spread & Pick<Reach, 'filled'> & { size: number };

/** The error that a call inherits from its operands. */
function carried(
  { call, result, chain }: Situation,
  operands: readonly Operand[],
): Spread & Pick<Reach, 'filled'> {
  if (operands.length === 0) return { ...evenly(0), filled: call.filled ?? ALL_SLOTS };
  if (ADDITIONS.has(call.op))
    return {
      ...operands.reduce<Spread>(together, evenly(0)),
      filled: operands.reduce((bits, { filled }) => bits | filled, 0n),
    };
  const [a, b] = pairOf(operands);
  if (MULTIPLICATIONS.has(call.op)) {
    const parts = [
      magnified(b, a.size, a.filled),
      magnified(a, b.size, b.filled),
      magnified(a, b.error, ALL_SLOTS),
    ];
    return { ...parts.reduce(together), filled: a.filled & b.filled };
  }
  if (call.op === 'set_scale') {
    const falsified = Math.abs(scaleOf(itemAt(call.operands, 0)) / scaleOf({ result }) - 1);
    return { ...evenly(product(a.error, 1 + falsified) + product(a.size, falsified)), filled: a.filled };
  }
  const turn = call.galoisSteps?.reduce((sum, step) => sum + step, 0);
  return turn
    ? { ...a, loud: turnedBits(a.loud, turn, chain.slots), filled: turnedBits(a.filled, turn, chain.slots) }
    : a;
}

/** `reaches` are those of the operands. */
export function ckksError(
  situation: Situation,
  reaches: readonly Reach[],
  magnitude: number,
): Spread & Reach {
  const operands = situation.call.operands.map(({ forecast }, index): Operand => {
    // The forecast may have been put right since.
    const [{ loud, rest, filled }, error] = [itemAt(reaches, index), forecast.error ?? 0];
    return {
      error,
      loud,
      rest: loud === 0n ? error : Math.min(rest, error),
      filled,
      size: forecast.magnitude,
    };
  });
  const { error, loud, rest, filled } = carried(situation, operands);
  const own =
    added(situation) / scaleOf(situation) + (situation.call.op === 'encode' ? magnitude * FLOAT_ERROR : 0);
  return { error: error + own, loud, rest: rest + own, filled };
}

/** Standard deviations of a call's own error in one slot, for a key of average size there. */
export interface Deviations {
  everySlot: number;
  /** Of a key switch, in the first slot. In others it falls as `keySwitchShares` says. */
  firstSlot: number;
}

export function deviationsOf(
  step: Pick<Step, 'op' | 'data' | 'galoisSteps' | 'result'>,
  chain: Chain,
): Deviations {
  const situation = { call: { ...step, operands: [] }, result: step.result, chain };
  const switches = step.op === 'relinearize' ? 1 : (step.galoisSteps?.length ?? 0);
  const first =
    switches * ERROR_DEVIATION * levelAt(chain, step.result.level).switching * firstSlotGain(chain.degree);
  const tail = step.op === 'encode' || step.op === 'encrypt_symmetric' ? NORMAL_TAIL : PRODUCT_TAIL;
  return {
    everySlot: (added(situation) - NORMAL_TAIL * first) / tail / scaleOf(step),
    firstSlot: first / scaleOf(step),
  };
}

/** Slot i is the value at the root of unity with exponent 3^i, and the mean of the digits weighs most near the root 1. */
export function keySwitchShares(degree: number): Float64Array {
  let exponent = 1;
  return new Float64Array(degree / 2).map(() => {
    const share = Math.sin(Math.PI / (2 * degree)) / Math.sin((Math.PI * exponent) / (2 * degree));
    exponent = (3 * exponent) % (2 * degree);
    return share;
  });
}
