import type { OutputReport } from '../../engine/report.ts';
import { download } from '../ui/download.ts';

export async function downloadArrays(outputs: OutputReport[]): Promise<void> {
  const { writeNpz } = await import('../../formats/numpy/write.ts');
  const arrays = outputs.flatMap(({ name, shape, values }) => (values ? { name, shape, values } : []));
  download('results.npz', writeNpz(arrays), 'application/octet-stream');
}
