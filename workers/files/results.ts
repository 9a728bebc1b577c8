import type { OutputReport } from '../../engine/report.ts';
import { writeNpz } from '../../formats/numpy/write.ts';
import { resultsToCsv, resultsToJson } from '../../formats/tables/results.ts';
import { type Packed, unpack } from '../long-lists.ts';

export type ResultsFormat = 'csv' | 'json' | 'npz';

/** A million values take seconds to print. */
export function resultsFile(packed: Packed<OutputReport[]>, format: ResultsFormat): Blob {
  const outputs = unpack(packed);
  if (format === 'csv') return new Blob([resultsToCsv(outputs)], { type: 'text/csv' });
  if (format === 'json') return new Blob([resultsToJson(outputs)], { type: 'application/json' });
  const arrays = outputs.flatMap(({ name, shape, values }) => (values ? { name, shape, values } : []));
  // A Blob takes no shared memory, and ours is never shared.
  return new Blob([writeNpz(arrays) as BlobPart], { type: 'application/octet-stream' });
}
