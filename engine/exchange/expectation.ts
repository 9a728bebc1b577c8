import type { Output } from '../../compiler/program.ts';
import { errorsOf } from '../checks/verdict.ts';
import type { OutputReport } from '../report.ts';

export type Expected = Pick<Output, 'name' | 'expected' | 'tolerance' | 'blurred'> &
  Partial<Pick<Output, 'aim'>>;

/** What the reply to one request should hold. It is cleartext, and stays with the owner. */
export interface Expectation {
  requestId: string;
  outputs: Expected[];
}

/** Decrypted outputs, held against the cleartext that the evaluator's script knows nothing of. */
export function judged(reports: readonly OutputReport[], outputs: readonly Expected[]): OutputReport[] {
  return reports.map((report) => {
    const output = outputs.find(({ name }) => name === report.name);
    if (!output?.expected || !report.values) return { ...report, expected: output?.expected ?? null };
    const { expected, tolerance, aim = tolerance, blurred } = output;
    const errors = errorsOf(report.values, expected, { aim, tolerance, blurred });
    return {
      ...report,
      ...errors,
      expected,
      tolerance,
      aim,
      status: errors.maxError <= tolerance ? 'correct' : 'wrong',
    };
  });
}
