/** Puts other data into a script's inputs, so that an answer that was typed in stops being right. */
import { applyEdits } from '../formats/common/diagnostic.ts';
import type { Interval, Scalar } from '../formats/common/values.ts';
import type { Data, Program } from '../compiler/program.ts';
import { printExpression, printList, printNumber } from '../compiler/syntax/print.ts';
import type { CallExpression, Script } from '../compiler/syntax/tree.ts';

export interface Sample {
  name: string;
  data: Data;
  range: Interval;
}

/** Gives a number from 0 up to 1. */
export type Random = () => number;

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
): Sample[] {
  return solution.inputs.flatMap(({ name, encodeStep, range }) => {
    const data = solution.steps[encodeStep]?.data;
    const given = !fixed.includes(name) && scripts.every((script) => inputCall(script, name));
    return data && given ? [{ name, data, range }] : [];
  });
}

function pick(like: Scalar, [low, high]: Interval, share: number): Scalar {
  const value = low + share * (high - low);
  if (typeof like === 'bigint') return BigInt(Math.round(value));
  return Math.min(high, Math.max(low, Number(value.toPrecision(4))));
}

/** `share` says where in its range each value lies, from 0 to 1. */
function resample(sample: Sample, share: Random): Sample {
  const { data, range } = sample;
  const other = (value: Scalar): Scalar => pick(value, range, share());
  if (data.kind === 'number') return { ...sample, data: { kind: 'number', value: other(data.value) } };
  return { ...sample, data: { kind: data.kind, values: data.values.map(other) } };
}

/** The given data; random data; and each range's far end, where too small a modulus shows. */
export function trials(samples: readonly Sample[], random: Random): Sample[][] {
  if (samples.length === 0) return [[]];
  const farEnd = ({ range: [low, high] }: Sample): number => (Math.abs(low) > Math.abs(high) ? 0 : 1);
  return [
    [...samples],
    samples.map((sample) => resample(sample, random)),
    samples.map((sample) => resample(sample, () => farEnd(sample))),
  ];
}

/** A whole number among reals is written as a real, lest the script's scheme change with its data. */
function printScalar(value: Scalar): string {
  const text = printNumber(value);
  return typeof value === 'number' && /^-?\d+$/.test(text) ? `${text}.0` : text;
}

function printSample({ data }: Sample): string {
  if (data.kind === 'number') return printScalar(data.value);
  const list = `[${data.values.map(printScalar).join(', ')}]`;
  return data.kind === 'polynomial' ? `polynomial(${list})` : list;
}

/** The range is replaced too, so that narrowing it wins nothing. Lines keep their numbers. */
export function withSamples(script: Script, samples: readonly Sample[]): string {
  const edits = samples.flatMap((sample) => {
    const call = inputCall(script, sample.name);
    if (!call) return [];
    const { start, end } = call.span;
    const options = call.options
      .filter(({ name }) => name !== 'range')
      .map(({ name, value }) => `, ${name}: ${printExpression(value)}`);
    const breaks = script.text.slice(start, end).replace(/[^\n]/g, '');
    const text = `${call.name}(${printSample(sample)}, range: ${printList(sample.range)}${options.join('')}${breaks})`;
    return [{ start, end, text }];
  });
  return applyEdits(script.text, edits);
}
