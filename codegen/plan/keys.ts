import type { Program } from '../../compiler/program.ts';
import { Problem } from '../../formats/common/diagnostic.ts';
import type { Files } from '../../formats/common/values.ts';
import { KEY_KINDS } from '../../formats/parameters/keys.ts';
import type { KeyKind } from '../../formats/parameters/model.ts';
import { readKey } from '../../formats/seal/read.ts';
import type { ProjectOptions } from '../project.ts';
import type { Attachment, ExportKeys, KeySource } from './model.ts';

export const KEY_FILES: Record<KeyKind, string> = {
  secret: 'secret_key.seal',
  public: 'public_key.seal',
  relin: 'relin_keys.seal',
  galois: 'galois_keys.seal',
};

function keyPath(kind: KeyKind): string {
  return `keys/${KEY_FILES[kind]}`;
}

function sourcesBy(source: (kind: KeyKind) => KeySource): Record<KeyKind, KeySource> {
  return {
    secret: source('secret'),
    public: source('public'),
    relin: source('relin'),
    galois: source('galois'),
  };
}

type UploadedKey = Attachment & Pick<ExportKeys, 'galoisElements'>;

/** Each key is taken out of its wrapper, so that a secret key cannot ride along in a TenSEAL context. */
function uploadedKeys(
  program: Program,
  files: Files,
  options: ProjectOptions,
  warnings: string[],
): Map<KeyKind, UploadedKey> {
  const uploaded = new Map<KeyKind, UploadedKey>();
  // Keys of the page's key set belong to another pair than the keys that the script names.
  const ofKeySet = (program.files.secret ?? program.files.public) !== undefined ? {} : (options.keys ?? {});
  for (const kind of KEY_KINDS) {
    const name = program.files[kind];
    const file = name === undefined ? ofKeySet[kind] : files.get(name);
    if (!file) continue;
    try {
      const { bytes, galoisElements } = readKey(name ?? KEY_FILES[kind], file, kind, program.parameters);
      uploaded.set(kind, { path: keyPath(kind), bytes, secret: kind === 'secret', galoisElements });
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      warnings.push(`A key is left out. ${error.message}`);
    }
  }
  return uploaded;
}

/** A public key alone can encrypt. Evaluation keys alone serve a script that only loads. */
function evaluatesOnly({ keys }: Program, uploaded: ReadonlyMap<KeyKind, UploadedKey>): boolean {
  if (uploaded.has('secret')) return false;
  return uploaded.has('public') || (uploaded.size > 0 && !keys.public && !keys.secret);
}

export function planKeys(program: Program, files: Files, options: ProjectOptions): ExportKeys {
  const warnings: string[] = [];
  const uploaded = uploadedKeys(program, files, options, warnings);
  const included = uploaded.has('secret') && options.includeSecretKey === true;
  const attachments = [...uploaded.values()].filter(({ secret }) => included || !secret);
  const plan = { galoisElements: uploaded.get('galois')?.galoisElements ?? null, attachments, warnings };
  const loadsCiphertexts = program.steps.some(
    (step) => step.op === 'load' && step.status === 'ready' && step.result.kind === 'ciphertext',
  );

  if (evaluatesOnly(program, uploaded)) {
    warnings.push('The uploaded keys include no secret key, so the program leaves its outputs encrypted.');
    return { ...plan, sources: sourcesBy((kind) => (uploaded.has(kind) ? 'file' : 'none')) };
  }
  if (!included && !loadsCiphertexts) {
    if (uploaded.has('secret')) warnings.push('The secret key is left out, so the program makes new keys.');
    return { galoisElements: null, attachments: [], warnings, sources: sourcesBy(() => 'generated') };
  }
  warnings.push(
    included
      ? `The project holds your secret key, in ${keyPath('secret')}. Whoever has it can decrypt your data.`
      : 'The secret key is left out, and the loaded ciphertexts cannot be decrypted without it. ' +
          `Export again with the secret key, or save it uncompressed as ${keyPath('secret')}.`,
  );
  const sources = sourcesBy((kind) => (kind === 'secret' || uploaded.has(kind) ? 'file' : 'generated'));
  return { ...plan, sources };
}
