import { sliceSlots, type Slots } from '../../compiler/clear/slots.ts';
import type { Output } from '../../compiler/program.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { counted, roughly, shown } from '../../formats/common/words.ts';
import { present } from '../../formats/parameters/integers.ts';
import type { Parameters } from '../../formats/parameters/model.ts';
import type { OutputReport, OutputStatus } from '../report.ts';
import type { Decoded } from '../seal/encoding.ts';
import { differs } from './accuracy.ts';
import { distance } from './reading.ts';

/** The distance at each position, and zero at those that are not judged. */
function gapsOf(output: Pick<Output, 'blurred'>, a: readonly Scalar[], b: readonly Scalar[]): number[] {
  const gaps = b.map((value, index) => distance(a[index] ?? NaN, value));
  for (const index of output.blurred) gaps[index] = 0;
  return gaps;
}

function largestGap(output: Output, a: readonly Scalar[], b: readonly Scalar[]): number {
  return gapsOf(output, a, b).reduce((largest, gap) => Math.max(largest, gap), 0);
}

export function errorsOf(
  values: readonly Scalar[],
  expected: readonly Scalar[],
  output: Pick<Output, 'aim' | 'tolerance' | 'blurred'>,
): { maxError: number; differing: number[] } {
  const gaps = gapsOf(output, values, expected);
  const differing: number[] = [];
  for (const [index, gap] of gaps.entries())
    if (differs(gap, expected[index] ?? 0, output)) differing.push(index);
  return { maxError: gaps.reduce((largest, gap) => Math.max(largest, gap), 0), differing };
}

/** For an output within its limit: the first value that misses the aim, in words. Null where none does. */
export function missedAim({
  name,
  from,
  values,
  expected,
  tolerance,
  aim,
  differing,
}: OutputReport): string | null {
  const [index] = differing;
  if (index === undefined || !values || !expected) return null;
  const others = differing.length > 1 ? `, and ${counted(differing.length - 1, 'more value')} like it` : '';
  return (
    `${name}[${from + index}] should be ${shown(expected[index] ?? 0)} and is ${shown(values[index] ?? 0)}${others}. ` +
    `That misses the aim of ${roughly(aim)}, and passes only because no precision is set, so that ${roughly(tolerance)} is allowed.`
  );
}

export function unreadOutput(output: Output, status: OutputStatus): OutputReport {
  const { name, step, from, expected, tolerance, aim } = output;
  const errors = { maxError: null, approximationError: null, encryptionError: null };
  return {
    name,
    step,
    from,
    status,
    values: null,
    expected,
    ...errors,
    tolerance,
    aim,
    differing: [],
    wrongFromLine: null,
  };
}

export function judgeOutput(output: Output, slots: Decoded, parameters: Parameters): OutputReport {
  const values = [...slots.subarray(output.from, output.to)].map((value) => present(value, parameters));
  if (!output.expected) return { ...unreadOutput(output, 'unchecked'), values };
  const { expected, tolerance } = output;
  const { maxError, differing } = errorsOf(values, expected, output);
  const isBlurry = output.blurred.some((at) => distance(values[at] ?? NaN, expected[at] ?? NaN) > tolerance);
  const status = maxError > tolerance ? 'wrong' : isBlurry ? 'unchecked' : 'correct';
  return { ...unreadOutput(output, status), values, maxError, differing };
}

/** Splits a CKKS output's error at the twin: what the calls compute on cleartext. */
export function withShares(report: OutputReport, output: Output, twin: Slots | null): OutputReport {
  if (!twin || !report.values || !output.expected) return report;
  const computed = sliceSlots(twin, output.from, output.to);
  return {
    ...report,
    approximationError: largestGap(output, computed, output.expected),
    encryptionError: largestGap(output, report.values, computed),
  };
}
