import { sha256 } from '@noble/hashes/sha2.js';
import { safeFileName } from '../../formats/archive/names.ts';
import { encodeText } from '../../formats/bytes/text.ts';
import { concatBytes, toHex } from '../../formats/bytes/views.ts';
import { Problem } from '../../formats/common/diagnostic.ts';
import type { SealParameters } from '../../formats/parameters/model.ts';
import { readKey } from '../../formats/seal/read.ts';
import type { Engine, Report, RunEvent, RunRequest, SaveOptions } from '../report.ts';

export type Listener = (event: RunEvent) => void;

export const SENT_FORM: SaveOptions = { consumer: 'node-seal', compression: 'zstd', seeded: false };

export async function runToEnd(engine: Engine, request: RunRequest, listen?: Listener): Promise<Report> {
  const report = await engine.run(request, listen);
  if (!report) throw new Problem('limit', 'Another run took the place of this one. Try again.');
  return report;
}

/**
 * Names a key without giving it away. It is taken from the secret key where the owner has it, because one secret
 * key has many public keys, and a seeded one is new each time that it is saved.
 */
export function keyIdOf(bytes: Uint8Array, kind: 'secret' | 'public', parameters: SealParameters): string {
  const key = readKey(`${kind} key`, bytes, kind, parameters).bytes;
  return toHex(sha256(concatBytes([encodeText('ringside key id 1\n'), key])).subarray(0, 16));
}

/** Gives each name a file in a folder. `x` and `X` are two names, but one file on most systems. */
export function fileNamer(folder: string): (name: string) => string {
  const taken = new Set<string>();
  return (name) => {
    const stem = safeFileName(name);
    const unique = taken.has(stem.toLowerCase()) ? `${stem}-${taken.size + 1}` : stem;
    taken.add(unique.toLowerCase());
    return `${folder}/${unique}.seal`;
  };
}
