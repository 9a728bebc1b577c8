// What the page and the command line both say of an output.
import { elementCount } from '../compiler/graph/model.ts';
import { counted, formatCount, listed, roughly } from '../formats/common/words.ts';
import type { BatchReport, OutputReport } from './report.ts';

/** What the client decrypts for an output, and what it does in the compiler's stead. */
export function byClient(revealed: OutputReport['revealed']): string {
  const seen = revealed.map(({ label, shape }) => `${label} (${counted(elementCount(shape), 'value')})`);
  const closings = [...new Set(revealed.flatMap(({ closing }) => closing ?? []))];
  const closes = closings.length > 0 ? `, and does the model's closing ${listed(closings)}` : '';
  return `by the client, which sees ${listed(seen, 'and', 8)}${closes}`;
}

export function batchSummary({ rows, equalLabels, msPerRow }: BatchReport): string {
  const share = Math.floor((1000 * (equalLabels ?? 0)) / rows) / 10;
  const labels =
    equalLabels === null ? '' : `; ${formatCount(equalLabels)} (${share}%) with the cleartext model's label`;
  return `${counted(rows, 'row')} at ${roughly(msPerRow)} ms each${labels}`;
}
