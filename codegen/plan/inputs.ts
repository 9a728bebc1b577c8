import type { Data, Input } from '../../compiler/program.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { integerBounds, mod } from '../../formats/parameters/integers.ts';
import type { Parameters } from '../../formats/parameters/model.ts';
import type { InputRule } from './model.ts';

const INT64_MAX = 2n ** 63n - 1n;

export function valuesOf(data: Data): Scalar[] {
  return data.kind === 'number' ? [data.value] : data.values;
}

function mapData(data: Data, change: (value: Scalar) => Scalar): Data {
  return data.kind === 'number'
    ? { ...data, value: change(data.value) }
    : { ...data, values: data.values.map(change) };
}

function least<T extends Scalar>(a: T, b: T): T {
  return a < b ? a : b;
}

function greatest<T extends Scalar>(a: T, b: T): T {
  return a > b ? a : b;
}

function toInteger(bound: number): bigint {
  return BigInt(Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, bound)));
}

/** A constant as 64-bit code can hold it: one that does not fit is replaced by its residue. */
export function reduced(data: Data, { plainModulus }: Parameters): Data {
  if (plainModulus === null) return data;
  return mapData(data, (value) =>
    value > -plainModulus && value < plainModulus ? value : mod(BigInt(value), plainModulus),
  );
}

export function inputRule(input: Input, data: Data, parameters: Parameters): InputRule {
  const values = valuesOf(data);
  const rule = { name: input.name, data, length: values.length, inferred: input.rangeInferred };
  const [from, to] = input.range;
  const { plainModulus, integers } = parameters;
  if (plainModulus === null) return { ...rule, low: from, high: to };

  // A range is a pair of doubles, so beyond 2^53 it can fall just short of the data that it was made for.
  const sample = values.map(BigInt);
  const low = sample.reduce(least, toInteger(Math.ceil(from)));
  const high = sample.reduce(greatest, toInteger(Math.floor(to)));
  if (integers !== 'modular') {
    const [lowest, highest] = integerBounds(plainModulus, integers);
    return { ...rule, low: greatest(low, lowest), high: least(high, highest) };
  }
  if (low >= -INT64_MAX && high <= INT64_MAX) return { ...rule, low, high };
  const residues = mapData(data, (value) => mod(BigInt(value), plainModulus));
  return { ...rule, data: residues, low: 0n, high: plainModulus - 1n };
}
