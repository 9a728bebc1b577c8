import { xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import { equalBytes } from '@noble/ciphers/utils.js';
import { scryptAsync } from '@noble/hashes/scrypt.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { randomBytes } from '@noble/hashes/utils.js';
import { about, badFile, damaged, guarded } from '../bytes/problems.ts';
import { encodeText } from '../bytes/text.ts';
import { concatBytes, hasPrefix } from '../bytes/views.ts';
import { Problem } from '../common/diagnostic.ts';
import { FILE_LIMITS } from '../common/file-limits.ts';
import { formatLimit } from '../common/words.ts';
import { checkVersion, FORMAT_VERSION } from './versions.ts';

/** scrypt's N (as a power of two), r and p. */
export interface ScryptCost {
  logN: number;
  r: number;
  p: number;
}

/** 128 MiB: what a phone can spare, and OWASP's advice for scrypt. */
const DEFAULT_COST: ScryptCost = { logN: 17, r: 8, p: 1 };
const MAX_PASSES = 4;

const MAGIC = encodeText('RSLK');
const SALT_AT = 8;
const NONCE_AT = SALT_AT + 16;
const HEADER_BYTES = NONCE_AT + 24;
const TAG_BYTES = 16;
const CHECKSUM_BYTES = 8;

export function isLocked(bytes: Uint8Array): boolean {
  return hasPrefix(bytes, MAGIC);
}

/** It adds no security. It tells a damaged file from a wrong passphrase, which the cipher's tag cannot. */
function checksum(bytes: Uint8Array): Uint8Array {
  return sha256(bytes).subarray(0, CHECKSUM_BYTES);
}

async function cipherFor(
  header: Uint8Array,
  passphrase: string,
): Promise<ReturnType<typeof xchacha20poly1305>> {
  const [logN = 0, r = 0, p = 0] = header.subarray(MAGIC.length + 1);
  // Keyboards and systems compose accented letters in different ways.
  const secret = encodeText(passphrase.normalize('NFKC'));
  const key = await scryptAsync(secret, header.slice(SALT_AT, NONCE_AT), { N: 2 ** logN, r, p, dkLen: 32 });
  return xchacha20poly1305(key, header.slice(NONCE_AT), header);
}

export async function lock(bytes: Uint8Array, passphrase: string, cost = DEFAULT_COST): Promise<Uint8Array> {
  if (passphrase === '') throw new Problem('bad-data', 'An empty passphrase would lock nothing. Type one.');
  const fields = Uint8Array.of(FORMAT_VERSION, cost.logN, cost.r, cost.p);
  const header = concatBytes([MAGIC, fields, randomBytes(HEADER_BYTES - SALT_AT)]);
  const sealed = concatBytes([header, (await cipherFor(header, passphrase)).encrypt(bytes)]);
  return concatBytes([sealed, checksum(sealed)]);
}

function checkLocked(bytes: Uint8Array): void {
  if (!isLocked(bytes)) throw badFile('is not locked with a passphrase.');
  const [version = 0, logN = 0, r = 0, p = 0] = bytes.subarray(MAGIC.length);
  checkVersion(version);
  const whole = bytes.length >= HEADER_BYTES + TAG_BYTES + CHECKSUM_BYTES;
  if (!whole || !equalBytes(checksum(bytes.subarray(0, -CHECKSUM_BYTES)), bytes.subarray(-CHECKSUM_BYTES)))
    throw damaged('it was cut short or changed after it was locked');
  if (logN * r * p === 0) throw damaged('it gives zero as the cost of its passphrase');
  const limit = FILE_LIMITS.passphraseMemoryBytes;
  if (128 * r * 2 ** logN > limit || p > MAX_PASSES)
    throw new Problem(
      'limit',
      `asks for more than ${formatLimit(limit)} of memory or ${MAX_PASSES} passes to check its passphrase.`,
    );
}

export async function unlock(name: string, bytes: Uint8Array, passphrase: string): Promise<Uint8Array> {
  about(name, () => checkLocked(bytes));
  const cipher = await cipherFor(bytes.slice(0, HEADER_BYTES), passphrase);
  return guarded(
    () => cipher.decrypt(bytes.subarray(HEADER_BYTES, -CHECKSUM_BYTES)),
    () =>
      new Problem(
        'wrong-key',
        `That is not the passphrase of "${name}". Check the capitals and the keyboard layout.`,
      ),
  );
}
