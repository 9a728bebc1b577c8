import { Problem } from '../common/diagnostic.ts';
import { FILE_LIMITS } from '../common/file-limits.ts';
import { formatCount } from '../common/words.ts';
import { crc32 } from './checksums.ts';
import { inflateRaw } from './decompress.ts';
import { badFile, cutShort, damaged, guarded } from './problems.ts';
import { decodeText } from './text.ts';
import { hasPrefix, plainBytes, viewOf } from './views.ts';

/* fflate's own unzip checks no checksum and believes the stated sizes, so only its inflater is used. */

export interface ZipEntry {
  name: string;
  /** Unpacked, as stated. Reading holds the entry to it, so a caller can bound its work before it reads. */
  size: number;
  read: () => Uint8Array;
  /** Its first bytes, with no check of the rest. */
  peek: (count: number) => Uint8Array;
}

const END = [0x50, 0x4b, 5, 6];
const END_BYTES = 22;
const ZIP64_LOCATOR = [0x50, 0x4b, 6, 7];
const CENTRAL = [0x50, 0x4b, 1, 2];
const LOCAL = [0x50, 0x4b, 3, 4];
const IN_ZIP64 = 0xffffffff;

export function looksLikeZip(bytes: Uint8Array): boolean {
  return hasPrefix(bytes, LOCAL) || hasPrefix(bytes, END);
}

function findDirectory(bytes: Uint8Array): { count: number; offset: number } {
  const view = viewOf(bytes);
  const earliest = Math.max(0, bytes.length - END_BYTES - 0xffff);
  let end = bytes.length - END_BYTES;
  while (end >= earliest && !(bytes[end] === 0x50 && hasPrefix(bytes, END, end))) end -= 1;
  if (end < earliest) throw cutShort('the list of contents at the end of the zip is missing');
  if (!hasPrefix(bytes, ZIP64_LOCATOR, end - 20))
    return { count: view.getUint16(end + 10, true), offset: view.getUint32(end + 16, true) };
  const end64 = Number(view.getBigUint64(end - 12, true));
  return {
    count: Number(view.getBigUint64(end64 + 32, true)),
    offset: Number(view.getBigUint64(end64 + 48, true)),
  };
}

/** Numbers that are too large for their field follow in the extra field with the tag 1, in the same order. */
function widen(numbers: number[], extra: DataView): number[] {
  if (!numbers.includes(IN_ZIP64)) return numbers;
  let offset = 0;
  while (extra.getUint16(offset, true) !== 1) offset += 4 + extra.getUint16(offset + 2, true);
  offset -= 4;
  return numbers.map((value) =>
    value === IN_ZIP64 ? Number(extra.getBigUint64((offset += 8), true)) : value,
  );
}

function readEntry(bytes: Uint8Array, at: number): { entry: ZipEntry; next: number } {
  const view = viewOf(bytes);
  if (!hasPrefix(bytes, CENTRAL, at)) throw new Error('not a directory entry');
  const [flags = 0, method, nameLength = 0, extraLength = 0, commentLength = 0] = [8, 10, 28, 30, 32].map(
    (field) => view.getUint16(at + field, true),
  );
  const extraAt = at + 46 + nameLength;
  const storedName = bytes.subarray(at + 46, extraAt);
  const name = decodeText(storedName);
  const [size = 0, packedSize = 0, local = 0] = widen(
    [24, 20, 42].map((field) => view.getUint32(at + field, true)),
    viewOf(bytes.subarray(extraAt, extraAt + extraLength)),
  );
  // No checksum covers a name, but it is stored twice.
  if (!hasPrefix(bytes, storedName, local + 30) || view.getUint16(local + 26, true) !== nameLength)
    throw new Error('the names differ');
  const unpack = (count: number): Uint8Array => {
    if (flags & 1) throw badFile('is a zip with a password. Zip it again without one.');
    if (method !== 0 && method !== 8)
      throw badFile('is a zip with a rare compression method. Zip it again with Deflate.');
    const start = local + 30 + nameLength + view.getUint16(local + 28, true);
    const packed = bytes.subarray(start, start + packedSize);
    return method === 0 ? packed.slice(0, count + 1) : inflateRaw(packed, count).bytes;
  };
  const whole = (): Uint8Array => {
    const content = unpack(size);
    if (content.length !== size || crc32(content) !== view.getUint32(at + 16, true))
      throw new Error('wrong checksum');
    return content;
  };
  const broken = (): Problem => damaged(`"${name}" inside it fails its checksum`);
  const read = (): Uint8Array => guarded(whole, broken);
  const peek = (count: number): Uint8Array => guarded(() => unpack(count).subarray(0, count), broken);
  return { entry: { name, size, read, peek }, next: extraAt + extraLength + commentLength };
}

function readDirectory(bytes: Uint8Array): ZipEntry[] {
  const { count, offset } = findDirectory(bytes);
  if (count > FILE_LIMITS.zipEntries)
    throw new Problem('limit', `holds more than ${formatCount(FILE_LIMITS.zipEntries)} files.`);
  const entries: ZipEntry[] = [];
  let at = offset;
  while (entries.length < count) {
    const { entry, next } = readEntry(bytes, at);
    entries.push(entry);
    at = next;
  }
  if (hasPrefix(bytes, CENTRAL, at)) throw new Error('more entries than stated');
  return entries;
}

/** Lists a zip without unpacking anything. The names are as stored, and may be unsafe as paths. */
export function listZip(bytes: Uint8Array): ZipEntry[] {
  return guarded(
    () => readDirectory(plainBytes(bytes)),
    () => damaged("the zip's list of contents cannot be read"),
  );
}
