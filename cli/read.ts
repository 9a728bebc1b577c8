import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { concatBytes } from '../formats/bytes/views.ts';
import { Problem } from '../formats/common/diagnostic.ts';
import { FILE_LIMITS } from '../formats/common/file-limits.ts';
import { formatLimit } from '../formats/common/words.ts';
import { reasonOf, UsageError } from './errors.ts';

const MOST_BYTES = FILE_LIMITS.archiveUnpackedBytes + 2 ** 20;

function checkSize(path: string, size: number): void {
  if (size > MOST_BYTES) throw new Problem('limit', `"${path}" has more than ${formatLimit(MOST_BYTES)}.`);
}

/** A SEAL file or an archive. It is read as a stream, because it may be a pipe. `-` is standard input. */
export async function readWhole(path: string): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    if (path !== '-') checkSize(path, (await stat(path)).size);
    const stream: AsyncIterable<Uint8Array> =
      path === '-' ? process.stdin : createReadStream(path, { highWaterMark: 2 ** 20 });
    for await (const chunk of stream) {
      chunks.push(chunk);
      checkSize(path, (size += chunk.length));
    }
  } catch (error) {
    throw error instanceof Problem ? error : new UsageError(`Cannot open ${path}: ${reasonOf(error)}.`);
  }
  return concatBytes(chunks);
}
