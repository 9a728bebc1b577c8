/** Puts other data into a script's inputs, so that an answer that was typed in stops being right. */
import { applyEdits } from '../formats/common/diagnostic.ts';
import type { Interval, Scalar } from '../formats/common/values.ts';
import { elementCount, type Ranges, type Shape } from '../compiler/graph/model.ts';
import { rangeAt } from '../compiler/graph/ranges.ts';
import type { Program } from '../compiler/program.ts';
import { printExpression, printNumber } from '../compiler/syntax/print.ts';
import type { CallExpression, Script } from '../compiler/syntax/tree.ts';

export interface InputData {
  name: string;
  shape: Shape;
  /** Row by row. */
  values: Scalar[];
  ranges: Ranges;
  isPolynomial: boolean;
}

/** One set of data for all the inputs. */
export interface InputRound {
  samples: InputData[];
  /** Too small a modulus or scale shows at the ends of the ranges. Between them, the cleartext tells enough. */
  needsRun: boolean;
}

const SCATTERED_ROUNDS = 4;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** The `encrypt(…)` that a name is first bound to. */
export function inputCall(script: Script, name: string): CallExpression | null {
  const first = script.statements
    .filter((item) => item.kind === 'binding')
    .find((item) => item.name === name);
  const call = first?.value;
  return call?.kind === 'call' && /^encrypt(_symmetric)?$/.test(call.name) && call.args.length === 1
    ? call
    : null;
}

/** The solution's inputs that the learner was given too. */
export function givenSamples(
  solution: Program,
  scripts: readonly Script[],
  fixed: readonly string[],
): InputData[] {
  return solution.inputs.flatMap(({ name, shape, values, ranges, encodeStep }) => {
    const data = solution.steps[encodeStep]?.data;
    const given = !fixed.includes(name) && scripts.every((script) => inputCall(script, name));
    return data && given
      ? [{ name, shape, values: [...values], ranges, isPolynomial: data.kind === 'polynomial' }]
      : [];
  });
}

function pick(like: Scalar, [low, high]: Interval, share: number): Scalar {
  const value = low + share * (high - low);
  if (typeof like === 'bigint') return BigInt(Math.round(value));
  return Math.min(high, Math.max(low, Number(value.toPrecision(4))));
}

/** `share` says where in its range each value lies, from 0 to 1. */
function resample(sample: InputData, share: () => number): InputData {
  const values = sample.values.map((value, element) => pick(value, rangeAt(sample.ranges, element), share()));
  return { ...sample, values };
}

/** Ends of the ranges, 0 or 1 for each input, in which any two inputs meet in all four ways. */
function corners(inputs: number): ((input: number) => number)[] {
  const bits = Array.from({ length: Math.ceil(Math.log2(inputs)) }, (_, bit) => bit);
  return [
    () => 1,
    () => 0,
    ...bits.flatMap((bit) => [0, 1].map((flip) => (input: number) => ((input >> bit) & 1) ^ flip)),
  ];
}

/** The given data, the ends of the ranges, and values between them: always the same, so that the verdict is. */
export function roundsFor(given: readonly InputData[]): InputRound[] {
  const first = { samples: [...given], needsRun: true };
  if (given.length === 0) return [first];
  let count = 0;
  // Squares times an irrational number spread evenly, and neighbours do not follow each other.
  const scatter = (): number => ((count += 1) ** 2 * GOLDEN_RATIO) % 1;
  return [
    first,
    ...corners(given.length).map((end) => ({
      samples: given.map((sample, input) => resample(sample, () => end(input))),
      needsRun: true,
    })),
    ...Array.from({ length: SCATTERED_ROUNDS }, () => ({
      samples: given.map((sample) => resample(sample, scatter)),
      needsRun: false,
    })),
  ];
}

/** A whole number among reals is written as a real, lest the script's scheme change with its data. */
function printScalar(value: Scalar): string {
  const text = printNumber(value);
  return typeof value === 'number' && /^-?\d+$/.test(text) ? `${text}.0` : text;
}

function nested(items: readonly string[], [length, ...inner]: Shape): string {
  if (length === undefined) return items.join();
  const size = elementCount(inner);
  const rows = Array.from({ length }, (_, row) => nested(items.slice(row * size, (row + 1) * size), inner));
  return `[${rows.join(', ')}]`;
}

function printSample({ values, shape, isPolynomial }: InputData): string {
  const array = nested(values.map(printScalar), shape);
  return isPolynomial ? `polynomial(${array})` : array;
}

/** Each end repeats over the leading axes, as it does when it is broadcast. */
function printRanges({ ranges: { low, high }, shape }: InputData): string {
  const tails = [...shape.keys(), shape.length].map((axis) => shape.slice(axis));
  const tail = tails.findLast((axes) => elementCount(axes) === low.length) ?? shape;
  return `[${[low, high].map((end) => nested(Array.from(end, printNumber), tail)).join(', ')}]`;
}

/** The range is replaced too, so that narrowing it wins nothing. Lines keep their numbers. */
export function withSamples(script: Script, samples: readonly InputData[]): string {
  const edits = samples.flatMap((sample) => {
    const call = inputCall(script, sample.name);
    if (!call) return [];
    const { start, end } = call.span;
    const options = call.options
      .filter(({ name }) => name !== 'range')
      .map(({ name, value }) => `, ${name}: ${printExpression(value)}`);
    const breaks = script.text.slice(start, end).replace(/[^\n]/g, '');
    const text = `${call.name}(${printSample(sample)}, range: ${printRanges(sample)}${options.join('')}${breaks})`;
    return [{ start, end, text }];
  });
  return applyEdits(script.text, edits);
}
