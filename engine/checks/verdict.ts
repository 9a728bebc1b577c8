import { sliceSlots, type Slots } from '../../compiler/clear/slots.ts';
import type { Output } from '../../compiler/program.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { present } from '../../formats/parameters/integers.ts';
import type { Parameters } from '../../formats/parameters/model.ts';
import type { OutputReport, OutputStatus } from '../report.ts';
import type { Decoded } from '../seal/encoding.ts';
import { differs } from './accuracy.ts';
import { distance } from './reading.ts';

/** The distance at each position, and zero at those that are not judged. */
function gapsOf(output: Output, a: readonly Scalar[], b: readonly Scalar[]): number[] {
  const gaps = b.map((value, index) => distance(a[index] ?? NaN, value));
  for (const index of output.blurred) gaps[index] = 0;
  return gaps;
}

function largestGap(output: Output, a: readonly Scalar[], b: readonly Scalar[]): number {
  return gapsOf(output, a, b).reduce((largest, gap) => Math.max(largest, gap), 0);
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
  const gaps = gapsOf(output, values, expected);
  const maxError = gaps.reduce((largest, gap) => Math.max(largest, gap), 0);
  const differing = gaps.flatMap((gap, index) => (differs(gap, expected[index] ?? 0, output) ? index : []));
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
