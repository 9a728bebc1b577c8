import type { Program } from '../../compiler/program.ts';
import type { KeyState } from '../../engine/report.ts';
import { hasKeySwitching, keyBytes } from '../../formats/parameters/facts.ts';
import type { KeyKind } from '../../formats/parameters/model.ts';
import { parametersOfFingerprint } from '../parameters/actions.ts';
import type { NamedKeySet } from '../storage/model.ts';

export const KEY_NAMES: Readonly<Record<KeyKind, string>> = {
  secret: 'secret key',
  public: 'public key',
  relin: 'relinearization keys',
  galois: 'Galois keys',
};

/** As the script's settings and the command line's files are called. */
export const KEY_FILES = {
  secret: 'secret_key',
  public: 'public_key',
  relin: 'relin_keys',
  galois: 'galois_keys',
} as const satisfies Record<KeyKind, string>;

export interface KeyRow {
  kind: KeyKind;
  present: boolean;
  /** Uncompressed. For a key that is not there, what it would take. Null where there can be none. */
  bytes: number | null;
  /** Where it comes from, or why it is not there. */
  note: string;
  galoisSteps: number[];
  /** The file that the script names for it. */
  file: string | null;
  canGenerate: boolean;
  /** False where the script names a key pair: the key set then plays no part. */
  inKeySet: boolean;
}

export function namesKeyPair({ files }: Program): boolean {
  return files.secret !== undefined || files.public !== undefined;
}

function isNeeded({ keys }: Program, kind: KeyKind): boolean {
  return kind === 'galois' ? keys.galoisSteps.length > 0 : kind !== 'relin' || keys.relin;
}

export function hasSecret(program: Program, set: NamedKeySet | undefined): boolean {
  if (namesKeyPair(program)) return program.files.secret !== undefined;
  return !set || set.bytes.secret !== undefined || !(set.bytes.public ?? set.removed.includes('secret'));
}

function whyAbsent(kind: KeyKind, program: Program, set: NamedKeySet | undefined): string {
  if (set?.removed.includes(kind)) return 'removed';
  if (!isNeeded(program, kind)) return 'not needed';
  return hasSecret(program, set) ? 'not made yet' : 'not here';
}

function whence(kind: KeyKind, set: NamedKeySet | undefined, steps: number): string {
  if (steps > 0) return steps === 1 ? '1 step' : `${steps} steps`;
  return set?.uploaded.includes(kind) ? 'uploaded' : '';
}

/** `state` is the last run's word on the key, where that run had these parameters. */
export function keyRow(
  kind: KeyKind,
  program: Program,
  active: NamedKeySet | undefined,
  state?: KeyState,
): KeyRow {
  const file = program.files[kind] ?? null;
  const inKeySet = !namesKeyPair(program) && file === null;
  const set = inKeySet ? active : undefined;
  const row = { kind, file, inKeySet, galoisSteps: state?.galoisSteps ?? [] };
  if ((kind === 'relin' || kind === 'galois') && !hasKeySwitching(program.parameters))
    return { ...row, present: false, bytes: null, note: 'needs two primes', canGenerate: false };
  return { ...row, ...presence(row, program, set, state) };
}

function presence(
  { kind, file, inKeySet, galoisSteps }: Pick<KeyRow, 'kind' | 'file' | 'inKeySet' | 'galoisSteps'>,
  program: Program,
  set: NamedKeySet | undefined,
  state: KeyState | undefined,
): Pick<KeyRow, 'present' | 'bytes' | 'note' | 'canGenerate'> {
  const present = !set?.removed.includes(kind) && (state ? state.present : set?.bytes[kind] !== undefined);
  const count = kind === 'galois' ? galoisSteps.length || program.keys.galoisSteps.length : 1;
  return {
    present,
    bytes: keyBytes(program.parameters, kind, Math.max(1, count)),
    note: file ?? (present ? whence(kind, set, galoisSteps.length) : whyAbsent(kind, program, set)),
    canGenerate: inKeySet && (kind === 'secret' || hasSecret(program, set)),
  };
}

export function describeSet({ fingerprint, bytes }: NamedKeySet): string {
  const { scheme, degree, primes } = parametersOfFingerprint(fingerprint);
  const chain = primes.length === 1 ? '1 prime' : `${primes.length} primes`;
  return `${scheme.toUpperCase()}, degree ${degree}, ${chain}${bytes.secret || !bytes.public ? '' : ', no secret key'}`;
}
