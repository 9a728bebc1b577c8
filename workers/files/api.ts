import { transfer } from 'comlink';
import { hasSecretKey } from '../../engine/exchange/decrypt.ts';
import { readLink } from '../../formats/archive/link.ts';
import { lock, unlock } from '../../formats/archive/lock.ts';
import {
  type OpenedWorkspace,
  readWorkspace,
  unlockWorkspace,
  writeWorkspace,
} from '../../formats/archive/workspace.ts';
import { toBase64 } from '../../formats/bytes/base64.ts';
import { summarize } from '../messages.ts';
import { examine } from './examine.ts';
import type { Finding, Surroundings } from './findings.ts';
import { resultsFile } from './results.ts';
import { shareScript } from './share.ts';
import { facts } from './sort.ts';

/** A multiple of three, so that the pieces join without padding. */
const BASE64_PIECE = 3 * 2 ** 20;

/** Moves the bytes to the page. A copy of a large file would stall it. */
function moved<Result>(result: Result, arrays: Uint8Array[]): Result {
  return transfer(result, [...new Set(arrays.map((array) => array.buffer))]);
}

export const api = {
  facts,
  shareScript,
  readLink,
  summarize,
  hasSecretKey,
  unlock,
  resultsFile,

  async examine(files: File[], surroundings: Surroundings): Promise<Finding[]> {
    const findings = await examine(files, surroundings);
    const keys = findings.flatMap((found) =>
      found.kind === 'seal' ? found.keys.map(([, bytes]) => bytes) : [],
    );
    return moved(findings, [...findings.map((found) => found.bytes), ...keys]);
  },

  lock: (bytes: Uint8Array, passphrase: string): Promise<Uint8Array> => lock(bytes, passphrase),

  /** In pieces, as the largest keys outgrow a JavaScript string. */
  base64(bytes: Uint8Array): Blob {
    const pieces: Blob[] = [];
    for (let start = 0; start < bytes.length; start += BASE64_PIECE)
      pieces.push(new Blob([toBase64(bytes.subarray(start, start + BASE64_PIECE))]));
    return new Blob(pieces);
  },

  async writeWorkspace(...request: Parameters<typeof writeWorkspace>): ReturnType<typeof writeWorkspace> {
    const written = await writeWorkspace(...request);
    return moved(written, [written.bytes]);
  },

  /** Without a passphrase, what is locked is left out. */
  readWorkspace(
    name: string,
    bytes: Uint8Array,
    passphrase: string | null,
  ): OpenedWorkspace | Promise<OpenedWorkspace> {
    return passphrase === null ? readWorkspace(name, bytes) : unlockWorkspace(name, bytes, passphrase);
  },
};

export type FilesApi = typeof api;
