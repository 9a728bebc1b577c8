import { Inflate } from 'fflate';
import { Decompress } from 'fzstd';
import { adler32 } from './checksums.ts';
import { concatBytes, hasPrefix, viewOf } from './views.ts';

/** Deflate expands by at most 1032 times, so one piece overshoots a cap by at most 16 MiB. */
const PIECE = 16_384;

/** fzstd allocates the window that a frame asks for. SEAL's is 2 MiB, and the format advises at most 8. */
const MAX_WINDOW = 8 * 2 ** 20;

/** fzstd moves its whole window for each block, so a run of tiny blocks would take minutes. SEAL's are 128 KiB. */
const MIN_AVERAGE_BLOCK = 4096;

const ZSTD_MAGIC = [0x28, 0xb5, 0x2f, 0xfd];

/** Where `complete` is false, the data goes on past the cap and `bytes` is its beginning. Bad data throws. */
export interface Unpacked {
  bytes: Uint8Array;
  complete: boolean;
}

export function inflateRaw(packed: Uint8Array, cap: number): Unpacked {
  const parts: Uint8Array[] = [];
  let size = 0;
  const stream = new Inflate((part) => {
    parts.push(part);
    size += part.length;
  });
  if (packed.length === 0) throw new Error('no deflate data');
  for (let start = 0; start < packed.length; start += PIECE) {
    stream.push(packed.subarray(start, start + PIECE), start + PIECE >= packed.length);
    if (size > cap) break;
  }
  return { bytes: concatBytes(parts), complete: size <= cap };
}

/** fflate's own zlib reader skips the checksum. */
export function inflateZlib(packed: Uint8Array, cap: number): Unpacked {
  const view = viewOf(packed);
  if (view.getUint16(0) % 31 !== 0 || (view.getUint8(0) & 15) !== 8) throw new Error('not zlib data');
  const unpacked = inflateRaw(packed.subarray(2, -4), cap);
  if (unpacked.complete && adler32(unpacked.bytes) !== view.getUint32(packed.length - 4))
    throw new Error('wrong checksum');
  return unpacked;
}

/** The window that a frame asks for, and where its blocks begin (RFC 8878, 3.1.1.1). */
function readFrameHeader(frame: Uint8Array): { window: number; blocks: number; checksum: number } {
  const [, , , , flags = 0, descriptor = 0] = frame;
  const single = (flags >> 5) & 1;
  const sizeBytes = flags >> 6 ? 1 << (flags >> 6) : single;
  const sizeAt = 6 - single;
  if (!hasPrefix(frame, ZSTD_MAGIC) || flags & 3) throw new Error('not a plain zstd frame');
  const contentSize = frame
    .subarray(sizeAt, sizeAt + sizeBytes)
    .reduceRight((size, byte) => size * 256 + byte, 0);
  const window = single ? contentSize : 2 ** (10 + (descriptor >> 3)) * (1 + (descriptor & 7) / 8);
  return { window, blocks: sizeAt + sizeBytes, checksum: flags & 4 };
}

/** SEAL writes one frame. fzstd would go on to another, whose window nobody has checked. */
function checkOneFrame(frame: Uint8Array): void {
  const { window, blocks, checksum } = readFrameHeader(frame);
  if (window > MAX_WINDOW) throw new Error('window too large');
  const view = viewOf(frame);
  let offset = blocks;
  for (let last = 0; !last;) {
    const header = view.getUint16(offset, true) + view.getUint8(offset + 2) * 65536;
    if (header >> 3 > 2 ** 17) throw new Error('block too large');
    last = header & 1;
    offset += 3 + (((header >> 1) & 3) === 1 ? 1 : header >> 3);
  }
  if (offset + checksum !== frame.length) throw new Error('not one whole frame');
}

export function inflateZstd(packed: Uint8Array, cap: number): Unpacked {
  checkOneFrame(packed);
  const parts: Uint8Array[] = [];
  let size = 0;
  const stream = new Decompress((part) => {
    parts.push(part);
    size += part.length;
    // Throwing is the only way to stop fzstd.
    if (size > cap || parts.length > 64 + size / MIN_AVERAGE_BLOCK) throw new Error('stopped');
  });
  try {
    stream.push(packed, true);
  } catch (error) {
    if (size <= cap) throw error;
  }
  return { bytes: concatBytes(parts), complete: size <= cap };
}
