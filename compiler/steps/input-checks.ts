import { shown, shownScale } from '../../formats/common/words.ts';
import { slotCount } from '../../formats/parameters/facts.ts';
import { fits, integerBounds, overflowAdvice } from '../../formats/parameters/integers.ts';
import { DEGREES } from '../../formats/parameters/tables.ts';
import { valuesOf } from '../graph/nodes.ts';
import type { Data } from '../program.ts';
import { ENCRYPTIONS, scaleOf } from './call.ts';
import { type Chain, levelAt } from './chain.ts';
import { factsOf } from './list-facts.ts';
import type { Check, Refusal } from './refusal.ts';

export function tooManyValues(what: string, count: number, { scheme, degree, slots }: Chain): Refusal {
  const enough = DEGREES.find((other) => slotCount({ scheme, degree: other }) >= count);
  const cure = enough
    ? `Degree ${enough} has room for them.`
    : 'No degree has that many: write a formula, which spreads an array over several ciphertexts.';
  const note = scheme === 'ckks' ? ' (CKKS has half as many as the degree)' : '';
  return {
    code: 'too-many-values',
    cure: 'parameters',
    message: `${what} ${count} values, and degree ${degree} has ${slots} slots${note}. ${cure}`,
    seal: 'values_size is too large',
  };
}

export function noBatching(what: string, { plainModulus, degree }: Chain): Refusal {
  const message = `${what} needs slots, and the plain modulus ${plainModulus} gives none: that takes a prime that is 1 modulo ${2 * degree} (twice the degree). Set it by size, as in plain_modulus: 20 bits.`;
  return {
    code: 'no-batching',
    cure: 'parameters',
    message,
    seal: 'encryption parameters are not valid for batching',
  };
}

const room: Check = ({ call: { data }, chain }) => {
  if (!data || data.kind === 'number') return null;
  if (data.kind === 'list' && !chain.batching) return noBatching('A list', chain);
  return data.values.length > chain.slots ? tooManyValues('This has', data.values.length, chain) : null;
};

const integersFit: Check = ({ call: { data }, chain }) => {
  const { plainModulus, integers } = chain;
  const value = data && plainModulus !== null ? valuesOf(data).find((each) => !fits(each, chain)) : undefined;
  if (value === undefined || plainModulus === null) return null;
  const [low, high] = integerBounds(plainModulus, integers);
  const message = `${shown(value)} does not fit: the plain modulus ${plainModulus} holds ${integers} integers from ${low} to ${high}, and SEAL would wrap it without a word. ${overflowAdvice(value, integers)}`;
  return { code: 'value-out-of-range', cure: 'parameters', message };
};

const levelExists: Check = ({ call, chain: { scheme, top } }) => {
  const { op, level, operands } = call;
  if (level === undefined) return null;
  if (scheme !== 'ckks' && op === 'encode')
    return {
      code: 'wrong-scheme',
      cure: 'text',
      message: `A ${scheme.toUpperCase()} plaintext has no level: it serves at all of them. Leave the option out.`,
    };
  const highest = ENCRYPTIONS.has(op) ? (operands[0]?.result.level ?? top) : top;
  if (level >= 0 && level <= highest) return null;
  const message = `There is no level ${level} here: the levels run from ${highest} down to 0. Each prime but the first and the last adds one.`;
  return { code: 'level-mismatch', cure: level > top ? 'parameters' : 'text', message };
};

/** A lower bound on the largest coefficient that CKKS makes of data, in bits, before the scale. */
export function leastCoefficientBits(data: Data, degree: number): number {
  if (data.kind === 'number') return Math.log2(Math.abs(Number(data.value)));
  const { largest, squares, total } = factsOf(data.values);
  return Math.log2(largest) + Math.log2(Math.max(Math.sqrt(2 * squares), 2 * Math.abs(total)) / degree);
}

const encodable: Check = ({ call, result, chain }) => {
  if (chain.scheme !== 'ckks' || (call.op !== 'encode' && call.op !== 'encrypt_zero')) return null;
  const { bits } = levelAt(chain, result.level);
  const scale = scaleOf({ result });
  const where = `level ${result.level} has ${bits} bits${chain.keySwitching ? ' (the last prime is not for data)' : ''}`;
  if (Math.trunc(Math.log2(scale)) + 1 >= bits) {
    return {
      code: 'scale-out-of-bounds',
      cure: 'parameters',
      message: `The scale ${shownScale(scale)} leaves no room for a value: ${where}. Use a smaller scale or a larger modulus.`,
      seal: 'scale out of bounds',
    };
  }
  const needed = call.data
    ? Math.ceil(leastCoefficientBits(call.data, chain.degree) + Math.log2(scale)) + 1
    : 0;
  if (needed < bits) return null;
  const message = `These values times the scale ${shownScale(scale)} need over ${needed} bits, and ${where}. Use smaller values, a smaller scale or a larger modulus.`;
  return { code: 'value-out-of-range', cure: 'parameters', message, seal: 'encoded values are too large' };
};

export const inputChecks: readonly Check[] = [room, integersFit, levelExists, encodable];
