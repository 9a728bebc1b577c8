import { fromBase64 } from '../bytes/base64.ts';
import { createCache } from '../bytes/cache.ts';
import { badFile, cutShort, damaged } from '../bytes/problems.ts';
import { decodeText } from '../bytes/text.ts';
import { hasPrefix, plainBytes, viewOf } from '../bytes/views.ts';
import { Problem } from '../common/diagnostic.ts';
import { FILE_LIMITS } from '../common/file-limits.ts';
import { LIMITS } from '../common/limits.ts';
import { formatCount, formatLimit } from '../common/words.ts';
import { MAX_PRIMES } from '../parameters/tables.ts';
import { readWholeHeader, startsWithHeader } from './header.ts';
import type { FileEncoding, SealKind, Wrapper } from './model.ts';
import { readTensealContext, readTensealVector, type StoredObject, tensealKind } from './tenseal.ts';

export interface Unwrapped {
  encoding: FileEncoding;
  wrapper: Wrapper;
  parts: StoredObject[];
}

const SNIFFED_BYTES = 2048;

/** The first line of an armoured file, with its `Name: value` lines. */
const ARMOUR = /^-----BEGIN ([A-Z ]{1,60})-----\s*(?:[\w-]{1,40}: ?\S*\s+){0,8}/;

/** What is copied along with a string out of a console or a JSON file. */
const QUOTING = /^(?:data:[\w/+.-]*;base64,|b?["'`])/;

const ARMOUR_LABELS: readonly [RegExp, SealKind][] = [
  [/PUBLIC/, 'public'],
  [/CIPHER/, 'ciphertext'],
];

const LOOKALIKES: readonly [prefix: number[], what: string][] = [
  [
    [0x50, 0x4b],
    'It is a zip file: open it as a workspace, or unpack it first. A model must be exported as ONNX.',
  ],
  [[0x1f, 0x8b], 'It is a gzip file: unpack it first.'],
  [
    [0x5e, 0xef, 0xbf, 0xbd],
    'It was one, but was saved as text, which destroys it. Save it as binary or base64.',
  ],
  [[0x5e, 0xc2, 0xa1], 'It was one, but was saved as text. Save it as binary or base64.'],
  [
    [0x80, 0x04],
    'It is a Python pickle. Write the object with its own save() or serialize(), and a model as ONNX.',
  ],
  [
    [0x80, 0x05],
    'It is a Python pickle. Write the object with its own save() or serialize(), and a model as ONNX.',
  ],
  [[0x52, 0x53, 0x4c, 0x4b], 'It is locked with a passphrase: unlock it first.'],
];

/** Pyfhel puts `int32 security, u64 k, k int32 sizes, f64 scale` before the parameters. */
function pyfhelPrefix(bytes: Uint8Array): number | null {
  const count = bytes.length < 12 ? Infinity : Number(viewOf(bytes).getBigUint64(4, true));
  return count <= MAX_PRIMES && startsWithHeader(bytes, 20 + 4 * count) ? 20 + 4 * count : null;
}

function wrapperOf(bytes: Uint8Array): Wrapper | null {
  if (startsWithHeader(bytes)) return 'none';
  return tensealKind(bytes) ?? (pyfhelPrefix(bytes) === null ? null : 'pyfhel-context');
}

/** Native programs often save several objects to one stream. */
function splitObjects(bytes: Uint8Array, label: SealKind | null): StoredObject[] {
  const parts: StoredObject[] = [];
  for (let rest = bytes; rest.length > 0 && parts.length <= FILE_LIMITS.objectsInSealFile;) {
    if (!startsWithHeader(rest))
      throw badFile(
        `has ${formatCount(rest.length)} stray ${rest.length === 1 ? 'byte' : 'bytes'} after its SEAL object. It may have been copied as text, or saved from a buffer that was too long.`,
      );
    const { size } = readWholeHeader(rest);
    parts.push({ bytes: rest.subarray(0, size), label });
    rest = rest.subarray(size);
  }
  return parts;
}

function partsOf(bytes: Uint8Array, wrapper: Wrapper, label: SealKind | null): StoredObject[] {
  if (wrapper === 'tenseal-context') return readTensealContext(bytes);
  if (wrapper === 'tenseal-vector') return readTensealVector(bytes);
  if (wrapper === 'none') return splitObjects(bytes, label);
  const start = pyfhelPrefix(bytes) ?? 0;
  const scale = viewOf(bytes).getFloat64(start - 8, true);
  return splitObjects(bytes.subarray(start), 'parameters').map((part) => ({ ...part, scale }));
}

function withoutOpening(text: string): string {
  return text.trimStart().replace(ARMOUR, '').replace(QUOTING, '');
}

function isBase64OfSeal(bytes: Uint8Array): boolean {
  const opening = /^[\w+/\s-]*/.exec(withoutOpening(decodeText(bytes.subarray(0, SNIFFED_BYTES))))?.[0];
  return wrapperOf(fromBase64(opening ?? '') ?? new Uint8Array()) !== null;
}

/** Whether the file begins as a SEAL file does, in any wrapper. It may still be damaged. */
export function looksLikeSeal(bytes: Uint8Array): boolean {
  return wrapperOf(bytes) !== null || isBase64OfSeal(bytes);
}

function tooLarge(size: number, limit: number, what: string): Problem {
  return new Problem('limit', `has ${formatCount(size)} bytes, and ${what} may have ${formatLimit(limit)}.`);
}

function decodeBase64(bytes: Uint8Array): { binary: Uint8Array; armour: string | null } {
  if (bytes.length > FILE_LIMITS.base64Bytes)
    throw tooLarge(bytes.length, FILE_LIMITS.base64Bytes, 'a base64 file');
  const text = decodeText(bytes).trim();
  const armour = ARMOUR.exec(text)?.[1] ?? null;
  const inner = withoutOpening(text);
  const end = armour === null ? inner.search(/["'`]?$/) : inner.indexOf('-----END ');
  if (end < 0) throw cutShort('its "-----END" line is missing');
  const digits = inner.slice(0, end);
  const binary = fromBase64(digits);
  if (binary) return { binary, armour };
  const stray = /[^\w\s+/=-]/u.exec(digits)?.[0];
  throw damaged(
    stray ? `its base64 holds the character "${stray}"` : 'its base64 goes on after the final "="',
  );
}

function notSeal(bytes: Uint8Array): Problem {
  if (bytes.length === 0) return badFile('is empty.');
  const known = LOOKALIKES.find(([prefix]) => hasPrefix(bytes, prefix))?.[1];
  return badFile(
    `is not a SEAL file. ${known ?? 'Those begin with the bytes 5e a1, or with "XqE" in base64.'}`,
  );
}

function unwrapOnce(bytes: Uint8Array): Unwrapped {
  if (bytes.length > LIMITS.sealFileBytes) throw tooLarge(bytes.length, LIMITS.sealFileBytes, 'a SEAL file');
  const isText = wrapperOf(bytes) === null && isBase64OfSeal(bytes);
  const { binary, armour } = isText ? decodeBase64(bytes) : { binary: plainBytes(bytes), armour: null };
  const wrapper = wrapperOf(binary);
  if (wrapper === null) throw notSeal(bytes);
  const label = ARMOUR_LABELS.find(([pattern]) => pattern.test(armour ?? ''))?.[1] ?? null;
  const parts = partsOf(binary, wrapper, label);
  if (parts.length > FILE_LIMITS.objectsInSealFile)
    throw new Problem('limit', `holds more than ${formatCount(FILE_LIMITS.objectsInSealFile)} SEAL objects.`);
  return { encoding: armour === null ? (isText ? 'base64' : 'binary') : 'armoured', wrapper, parts };
}

const cache = createCache<Unwrapped>();

/** The SEAL objects of a file, still as they were stored. */
export function unwrap(bytes: Uint8Array): Unwrapped {
  return cache(bytes, '', () => unwrapOnce(bytes));
}
