import { decodeText } from '../bytes/text.ts';
import { hasPrefix } from '../bytes/views.ts';
import { looksLikeZip } from '../bytes/zip.ts';
import { Problem } from '../common/diagnostic.ts';
import { LIMITS } from '../common/limits.ts';
import { describeFile, looksLikeSeal } from '../seal/describe.ts';
import { identify } from '../seal/identify.ts';
import { type OpenedObject, openObject } from '../seal/object.ts';
import { unwrap } from '../seal/unwrap.ts';
import { listEntries } from './archive.ts';
import { isLocked } from './lock.ts';

/* These look at content, never at names. Where they cannot tell, they say that there is a key. */

const HEADER_START = [0x5e, 0xa1, 0x10];
const GZIP = [0x1f, 0x8b, 8];

/** A SEAL header in base64, at each of its three alignments, or in hex; or a private key in PEM. */
const WRITTEN_KEY =
  /(?:XqEQ[AB]|[F1lV]6hE[AB]|eoRA[DE])[\w+/-]{200}|5ea1100[34][\da-f]{200}|5EA1100[34][\dA-F]{200}|PRIVATEKEY-----/;

/** Text with a SEAL object pasted into it, perhaps wrapped over comment lines. */
export function textHoldsKey(text: string): boolean {
  return WRITTEN_KEY.test(text.replace(/\\[rn]|[\s#>]+/g, ''));
}

function holdsHeader(bytes: Uint8Array): boolean {
  for (let at = bytes.indexOf(0x5e); at >= 0; at = bytes.indexOf(0x5e, at + 1))
    if (
      bytes[at + 1] === 0xa1 &&
      hasPrefix(bytes, HEADER_START, at) &&
      (bytes[at + 3] === 3 || bytes[at + 3] === 4) &&
      bytes[at + 6] === 0
    )
      return true;
  return false;
}

function unlessUnreadable(holds: () => boolean): boolean {
  try {
    return holds();
  } catch (error) {
    if (error instanceof Problem) return true;
    throw error;
  }
}

function couldBeSecret(object: OpenedObject): boolean {
  if (object.shape !== 'plaintext' || object.first.id === null || object.first.scale !== 1) return false;
  // A damaged secret key fails the test for one. Only a level below the keys' shows a plaintext for sure.
  const { origin } = identify(object, null);
  return origin === null || object.first.count >= origin.degree * origin.primes.length;
}

function isSecret(bytes: Uint8Array): boolean {
  return unwrap(bytes).parts.map(openObject).some(couldBeSecret);
}

function isKey(bytes: Uint8Array): boolean {
  const kinds = describeFile('', bytes).objects.flatMap(({ kind, alternative }) => [
    kind,
    alternative ?? kind,
  ]);
  return (
    isSecret(bytes) ||
    kinds.some((kind) => kind !== 'parameters' && kind !== 'plaintext' && kind !== 'ciphertext')
  );
}

function search(bytes: Uint8Array, test: (sealFile: Uint8Array) => boolean, nested: boolean): boolean {
  if (looksLikeSeal(bytes)) return test(bytes);
  if (looksLikeZip(bytes))
    return (
      nested ||
      listEntries(bytes)
        .values()
        .some((entry) => search(entry.read(), test, true))
    );
  if (hasPrefix(bytes, GZIP) || bytes.length > 2 * LIMITS.dataFileBytes) return true;
  return holdsHeader(bytes) || textHoldsKey(decodeText(bytes));
}

/** Whether a secret key could be had from the file without a passphrase. */
export function mayHoldSecret(bytes: Uint8Array): boolean {
  return unlessUnreadable(() => search(bytes, isSecret, false));
}

/** Whether it could hold a key of any kind, locked or not. */
export function mayHoldKey(bytes: Uint8Array): boolean {
  return isLocked(bytes) || unlessUnreadable(() => search(bytes, isKey, false));
}
