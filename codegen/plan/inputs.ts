import type { Shape } from '../../compiler/graph/model.ts';
import type { Data, Input, Program } from '../../compiler/program.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { integerBounds, mod } from '../../formats/parameters/integers.ts';
import type { Parameters } from '../../formats/parameters/model.ts';

const INT64_MAX = 2n ** 63n - 1n;

export function valuesOf(data: Data): Scalar[] {
  return data.kind === 'number' ? [data.value] : data.values;
}

export function mapData(data: Data, change: (value: Scalar) => Scalar): Data {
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

/** An input as the exported program checks it. The bounds repeat, as those of `Ranges` do. */
export interface InputRule {
  name: string;
  shape: Shape;
  low: Scalar[];
  high: Scalar[];
  inferred: boolean;
  /** What `inputs.json` starts with. */
  sample: Scalar[];
}

function isResidue(input: Input, { graph, inputs, parameters }: Program): boolean {
  const node = graph.find(({ operation }) => operation.op === 'input' && inputs[operation.input] === input);
  return parameters.integers === 'modular' || node?.wraps === true;
}

export function inputRule(input: Input, program: Program): InputRule {
  const { plainModulus, integers } = program.parameters;
  const { name, shape, ranges } = input;
  const rule = { name, shape, inferred: input.rangeInferred, sample: Array.from(input.values) };
  if (plainModulus === null) return { ...rule, low: [...ranges.low], high: [...ranges.high] };

  const low = Array.from(ranges.low, (bound) => toInteger(Math.ceil(bound)));
  const high = Array.from(ranges.high, (bound) => toInteger(Math.floor(bound)));
  // A range is a pair of doubles, so beyond 2^53 it can fall just short of the data that it was made for.
  for (const [index, value] of rule.sample.map(BigInt).entries()) {
    if (Number.isSafeInteger(Number(value))) continue;
    const at = index % low.length;
    [low[at], high[at]] = [least(low[at] ?? value, value), greatest(high[at] ?? value, value)];
  }
  if (!isResidue(input, program)) {
    const [lowest, highest] = integerBounds(plainModulus, integers);
    return {
      ...rule,
      low: low.map((each) => greatest(each, lowest)),
      high: high.map((each) => least(each, highest)),
    };
  }
  if ([...low, ...high].every((bound) => bound >= -INT64_MAX && bound <= INT64_MAX))
    return { ...rule, low, high };
  const sample = rule.sample.map((value) => mod(BigInt(value), plainModulus));
  return { ...rule, sample, low: [0n], high: [plainModulus - 1n] };
}

/** The lowest and the highest bound of any element. */
export function hullOf({ low, high }: Pick<InputRule, 'low' | 'high'>): [Scalar, Scalar] {
  return [low.reduce(least), high.reduce(greatest)];
}
