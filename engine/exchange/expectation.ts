import type { Output } from '../../compiler/program.ts';
import type { OutputReport } from '../report.ts';

export type Expected = Pick<Output, 'name' | 'expected' | 'tolerance' | 'blurred'>;

/** What the reply to one request should hold. It is cleartext, and stays with the owner. */
export interface Expectation {
  requestId: string;
  outputs: Expected[];
}

function errorOf({ expected, blurred }: Expected, { values }: OutputReport): number | null {
  if (!expected || !values) return null;
  const gaps = expected.map((value, index) => {
    const found = values[index] ?? NaN;
    if (blurred.includes(index) || found === value) return 0;
    return typeof value === 'bigint'
      ? Math.max(1, Math.abs(Number(found) - Number(value)))
      : Math.abs(Number(found) - value);
  });
  return gaps.reduce((most, gap) => Math.max(most, gap), 0);
}

/** Decrypted outputs, held against the cleartext that the evaluator's script knows nothing of. */
export function judged(reports: readonly OutputReport[], outputs: readonly Expected[]): OutputReport[] {
  return reports.map((report) => {
    const output = outputs.find(({ name }) => name === report.name);
    const maxError = output ? errorOf(output, report) : null;
    if (!output || maxError === null) return { ...report, expected: output?.expected ?? null };
    const { expected, tolerance } = output;
    return { ...report, expected, tolerance, maxError, status: maxError <= tolerance ? 'correct' : 'wrong' };
  });
}
