import type { Output, Program } from '../../compiler/program.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { counted, elementName, roughly, shown } from '../../formats/common/words.ts';
import type { OutputReport, OutputStatus } from '../report.ts';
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
  shape,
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
    `${elementName(name, shape, from + index)} should be ${shown(expected[index] ?? 0)} and is ${shown(values[index] ?? 0)}${others}. ` +
    `That misses the aim of ${roughly(aim)}, and passes only because no precision is set, so that ${roughly(tolerance)} is allowed.`
  );
}

export function unreadOutput(program: Program, output: Output, status: OutputStatus): OutputReport {
  const { name, step, shape, from, expected, tolerance, aim } = output;
  const revealed = output.revealed
    .flatMap((index) => program.revealed[index] ?? [])
    .map(({ label, shape: seen, closing }) => ({ label, shape: seen, closing }));
  const errors = { maxError: null, approximationError: null, encryptionError: null };
  return {
    name,
    step,
    shape,
    from,
    status,
    values: null,
    expected,
    ...errors,
    tolerance,
    aim,
    differing: [],
    wrongFromLine: null,
    revealed,
    batch: null,
  };
}

export function judgeOutput(program: Program, output: Output, values: Scalar[]): OutputReport {
  if (!output.expected) return { ...unreadOutput(program, output, 'unchecked'), values };
  const { expected, tolerance } = output;
  const { maxError, differing } = errorsOf(values, expected, output);
  const isBlurry = output.blurred.some((at) => distance(values[at] ?? NaN, expected[at] ?? NaN) > tolerance);
  const status = maxError > tolerance ? 'wrong' : isBlurry ? 'unchecked' : 'correct';
  return { ...unreadOutput(program, output, status), values, maxError, differing };
}

/** Splits a CKKS output's error at the twin: what the calls compute on cleartext. */
export function withShares(report: OutputReport, output: Output, computed: Scalar[] | null): OutputReport {
  if (!computed || !report.values || !output.expected) return report;
  return {
    ...report,
    approximationError: largestGap(output, computed, output.expected),
    encryptionError: largestGap(output, report.values, computed),
  };
}
