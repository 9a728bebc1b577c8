import { badFile, cutShort, damaged } from '../bytes/problems.ts';
import { hasPrefix, viewOf } from '../bytes/views.ts';
import { formatCount } from '../common/words.ts';
import type { Compression } from './model.ts';

export const HEADER_BYTES = 16;
export const MAGIC = [0x5e, 0xa1];

/** node-seal 7 is SEAL 4.1. */
export const NATIVE_MINOR = 1;

/** SEAL 4.0 to 4.4 lay every object out alike, so only between these may a version be rewritten. */
const LAST_MINOR = 4;

const COMPRESSIONS: readonly Compression[] = ['none', 'zlib', 'zstd'];

export interface Header {
  /** SEAL 3.6 and 3.7 differ from 4 only in that a ciphertext has no correction factor. */
  major: number;
  minor: number;
  compression: Compression;
  /** With the header itself. */
  size: number;
}

export function startsWithHeader(bytes: Uint8Array, offset = 0): boolean {
  return hasPrefix(bytes, MAGIC, offset);
}

function unknownVersion(version: string, older: boolean): Error {
  const cure = older ? 'Load it in SEAL 4 and save it again.' : 'Save it with one of those.';
  return badFile(`was written by SEAL ${version}. Ringside reads SEAL 3.6 to 4.${LAST_MINOR}. ${cure}`);
}

function isKnown(major: number, minor: number): boolean {
  return major === 3 ? minor === 6 || minor === 7 : major === 4 && minor <= LAST_MINOR;
}

export function readHeader(bytes: Uint8Array): Header {
  if (bytes.length < HEADER_BYTES) throw cutShort(`it ends after ${bytes.length} bytes of a SEAL header`);
  const [, , headerSize, major = 0, minor = 0, mode = 0] = bytes;
  // SEAL 3.4's header had a zero here, and no version.
  if (headerSize === 0) throw unknownVersion('3.4', true);
  if (headerSize !== HEADER_BYTES) throw damaged('its header has the wrong size');
  if (!isKnown(major, minor)) throw unknownVersion(`${major}.${minor}`, major < 4);
  const compression = COMPRESSIONS[mode];
  if (!compression) throw damaged(`its header names compression mode ${mode}, which SEAL does not have`);
  const view = viewOf(bytes);
  const size = view.getBigUint64(8, true);
  if (view.getUint16(6) !== 0 || size < HEADER_BYTES) throw damaged('its header is not one that SEAL writes');
  return { major, minor, compression, size: Number(size) };
}

/** The header of an object that must be all there. */
export function readWholeHeader(bytes: Uint8Array): Header {
  const header = readHeader(bytes);
  if (header.size > bytes.length)
    throw cutShort(
      `it has ${formatCount(bytes.length)} of the ${formatCount(header.size)} bytes that its header states`,
    );
  return header;
}

export function writeHeader({ minor, compression, size }: Omit<Header, 'major'>): Uint8Array {
  const bytes = new Uint8Array(HEADER_BYTES);
  bytes.set([...MAGIC, HEADER_BYTES, 4, minor, COMPRESSIONS.indexOf(compression)]);
  viewOf(bytes).setBigUint64(8, BigInt(size), true);
  return bytes;
}
