import type { Saveable, SaveOptions } from '../engine/report.ts';
import { safeFileName } from '../formats/archive/names.ts';
import { ciphertextBytes, fingerprint, keyBytes, valueBytes } from '../formats/parameters/facts.ts';
import { protectKeys } from './key-sets.ts';
import type { RunState } from './run.ts';
import type { State } from './state.ts';

export interface DownloadOptions extends SaveOptions {
  format: 'binary' | 'base64';
  passphrase: string | null;
}

export interface DownloadFacts {
  /** Without compression and seed. */
  bytes: number | null;
  /** A seeded object is made afresh, which takes the secret key. */
  seedable: boolean;
  isCiphertext: boolean;
}

export function downloadFacts(what: Saveable, { report }: Pick<RunState, 'report'>): DownloadFacts {
  const plain = { bytes: null, seedable: false, isCiphertext: false };
  if (!report?.program || what.kind === 'parameters') return plain;
  const { parameters, steps } = report.program;
  const hasSecret = report.keys.secret.present;
  if (what.kind === 'key')
    return {
      ...plain,
      bytes: report.keys[what.key].bytes || keyBytes(parameters, what.key),
      seedable: hasSecret && what.key !== 'secret',
    };
  const step = steps[what.step];
  return {
    bytes: step ? valueBytes(parameters, step.result) : ciphertextBytes(parameters),
    seedable: hasSecret && step?.op === 'encrypt_symmetric',
    isCiphertext: step?.result.kind === 'ciphertext',
  };
}

export function downloadName(
  stem: string,
  { format, passphrase }: Pick<DownloadOptions, 'format' | 'passphrase'>,
): string {
  return `${safeFileName(stem)}.seal${passphrase !== null ? '.locked' : format === 'base64' ? '.txt' : ''}`;
}

export async function prepareDownload(
  state: State,
  what: Saveable,
  { format, passphrase, ...options }: DownloadOptions,
): Promise<Uint8Array | Blob> {
  const bytes = await state.runner.save(what, options);
  const parameters = state.run.getState().report?.program?.parameters;
  if (parameters && what.kind !== 'parameters') protectKeys(state, fingerprint(parameters));
  if (passphrase !== null) return state.workers.files((worker) => worker.lock(bytes, passphrase));
  return format === 'base64' ? state.workers.files((worker) => worker.base64(bytes)) : bytes;
}
