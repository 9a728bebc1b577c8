import type { SettingName } from '../../compiler/compilation.ts';
import type { Program } from '../../compiler/program.ts';
import type { Files } from '../../formats/common/values.ts';
import { fingerprint } from '../../formats/parameters/facts.ts';
import { KEY_KINDS, type KeySet } from '../../formats/parameters/keys.ts';
import type { KeyKind } from '../../formats/parameters/model.ts';
import { sameBytes } from '../bytes.ts';

export const KEY_NAMES: Readonly<Record<KeyKind, string>> = {
  secret: 'secret key',
  public: 'public key',
  relin: 'relinearization keys',
  galois: 'Galois keys',
};

export const KEY_SETTINGS: Readonly<Record<KeyKind, SettingName>> = {
  secret: 'secret_key',
  public: 'public_key',
  relin: 'relin_keys',
  galois: 'galois_keys',
};

export interface KeyFile {
  /** For messages. */
  name: string;
  bytes: Uint8Array;
  origin: 'key-set' | 'script-file' | 'generated';
}

/** Where a run's keys come from. What is neither here nor removed is made from the secret key. */
export interface KeySources {
  files: Partial<Record<KeyKind, KeyFile>>;
  removed: KeyKind[];
  /** True where a new secret key is called for. */
  generate: boolean;
  /** The key set that takes part, if one does. */
  keySet: KeySet | null;
}

export function namesKeyPair(program: Program): boolean {
  return program.files.secret !== undefined || program.files.public !== undefined;
}

function keyFiles(program: Program, files: Files, keySet: KeySet | null): KeySources['files'] {
  const found: KeySources['files'] = {};
  for (const kind of KEY_KINDS) {
    const [name, stored] = [program.files[kind], keySet?.bytes[kind]];
    if (name !== undefined)
      found[kind] = { name, bytes: files.get(name) ?? new Uint8Array(), origin: 'script-file' };
    else if (stored)
      found[kind] = { name: `The key set's ${KEY_NAMES[kind]}`, bytes: stored, origin: 'key-set' };
  }
  return found;
}

/** Evaluation keys alone are a server's: it needs a pair of its own only to encrypt. */
function lacksPair({ keys }: Program, found: KeySources['files']): boolean {
  if (found.secret || found.public) return false;
  return !(found.relin ?? found.galois) || keys.public || keys.secret;
}

/** A file that the script names comes first. Where it names half of a pair, the key set plays no part. */
export function keySources(program: Program, files: Files, offered: KeySet | null): KeySources {
  const fits = offered?.fingerprint === fingerprint(program.parameters) && !namesKeyPair(program);
  const keySet = fits ? offered : null;
  const found = keyFiles(program, files, keySet);
  const removed = keySet?.removed.filter((kind) => program.files[kind] === undefined) ?? [];
  return {
    files: found,
    removed,
    generate: lacksPair(program, found) && !removed.includes('secret'),
    keySet,
  };
}

export function sameSources(a: KeySources, b: KeySources): boolean {
  return KEY_KINDS.every(
    (kind) =>
      a.removed.includes(kind) === b.removed.includes(kind) &&
      sameBytes(a.files[kind]?.bytes, b.files[kind]?.bytes),
  );
}
