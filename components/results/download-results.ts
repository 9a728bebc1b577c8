import type { OutputReport } from '../../engine/report.ts';
import { app } from '../../state/app.ts';
import { notifyError } from '../../state/notices.ts';
import type { ResultsFormat } from '../../workers/files/results.ts';
import { pack } from '../../workers/long-lists.ts';
import { download } from '../ui/download.ts';

export function downloadResults(outputs: OutputReport[], format: ResultsFormat): void {
  app.workers
    .files((worker) => worker.resultsFile(pack(outputs), format))
    .then((file) => download(`results.${format}`, file, file.type))
    .catch((error: unknown) => notifyError(app, error));
}
