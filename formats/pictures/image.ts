import { decode, type DecodedPng } from 'fast-png';
import { createCache } from '../bytes/cache.ts';
import { crc32 } from '../bytes/checksums.ts';
import { inflateZlib } from '../bytes/decompress.ts';
import { about, cutShort, damaged, guarded } from '../bytes/problems.ts';
import { concatBytes, hasPrefix, viewOf } from '../bytes/views.ts';
import { Problem } from '../common/diagnostic.ts';
import { FILE_LIMITS } from '../common/file-limits.ts';
import { formatCount } from '../common/words.ts';
import { badData } from '../tables/sheet.ts';
import { checkDataSize } from '../tables/sheets.ts';

export interface Image {
  width: number;
  height: number;
  /** Grey levels from 0 to 255, row by row. */
  values: number[];
}

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];

/** The others hold no pixels, and some hold compressed data that the decoder would unpack without a bound. */
const NEEDED_CHUNKS = new Set(['IHDR', 'PLTE', 'tRNS', 'IDAT', 'IEND']);

/** Samples in a pixel, by PNG's colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];

export function looksLikePng(bytes: Uint8Array): boolean {
  return hasPrefix(bytes, SIGNATURE);
}

function chunksOf(bytes: Uint8Array): { type: string; whole: Uint8Array }[] {
  const chunks = [];
  for (let offset = SIGNATURE.length, type = ''; type !== 'IEND';) {
    const end = offset + 12 + (offset + 12 > bytes.length ? 0 : viewOf(bytes).getUint32(offset));
    if (end > bytes.length) throw cutShort('the picture has no end', 'bad-data');
    if (crc32(bytes.subarray(offset + 4, end - 4)) !== viewOf(bytes).getUint32(end - 4))
      throw new Error('wrong checksum');
    type = String.fromCharCode(...bytes.subarray(offset + 4, offset + 8));
    if (NEEDED_CHUNKS.has(type)) chunks.push({ type, whole: bytes.subarray(offset, end) });
    offset = end;
  }
  return chunks;
}

/** Checks the dimensions, and returns how many bytes the pixels unpack to: exactly, or at most where interlaced. */
function pixelBytes(header: Uint8Array): { size: number; interlaced: boolean } {
  const [width, height] = [viewOf(header).getUint32(8), viewOf(header).getUint32(12)];
  const [depth = 0, colour = 0, , , interlaced] = header.subarray(16);
  if (width * height > FILE_LIMITS.imagePixels)
    throw new Problem(
      'limit',
      `has ${width} by ${height} pixels, and a picture may have ${formatCount(FILE_LIMITS.imagePixels)}.`,
    );
  if (width * height === 0) throw new Error('no pixels');
  if (interlaced && depth < 8)
    throw badData('is an interlaced PNG of under 8 bits a pixel. Save it without interlacing.');
  const row = Math.ceil((width * depth * (CHANNELS[colour] ?? 0)) / 8);
  return { size: height * (row + 1) + (interlaced ? height + 7 : 0), interlaced: interlaced === 1 };
}

function decodeChecked(bytes: Uint8Array): DecodedPng {
  const chunks = chunksOf(bytes);
  const [header] = chunks;
  if (!header || chunks.findLastIndex(({ type }) => type === 'IHDR') !== 0)
    throw new Error('no single header');
  const { size, interlaced } = pixelBytes(header.whole);
  const packed = chunks.filter(({ type }) => type === 'IDAT').map(({ whole }) => whole.subarray(8, -4));
  const pixels = inflateZlib(concatBytes(packed), size);
  if (!pixels.complete || (!interlaced && pixels.bytes.length < size))
    throw new Error('wrong amount of pixels');
  return decode(concatBytes([Uint8Array.from(SIGNATURE), ...chunks.map(({ whole }) => whole)]));
}

/** Samples of under 8 bits are packed, and each row begins a new byte. */
function samplesAt({ data, depth, width, channels }: DecodedPng, pixel: number): number[] {
  if (depth >= 8) return Array.from(data.subarray(pixel * channels, (pixel + 1) * channels));
  const bit = Math.floor(pixel / width) * Math.ceil((width * depth) / 8) * 8 + (pixel % width) * depth;
  return [((data[bit >> 3] ?? 0) >> (8 - depth - (bit & 7))) & (2 ** depth - 1)];
}

/** ITU-R BT.601's luma, as the picture looks on white. */
function greyAt(png: DecodedPng, pixel: number): number {
  const samples = samplesAt(png, pixel);
  if (png.transparency?.every((sample, index) => sample === samples[index])) return 255;
  const indexed = png.channels === 1 && png.palette;
  const colour = indexed
    ? indexed[samples[0] ?? 0]
    : samples.map((sample) => (255 * sample) / (2 ** png.depth - 1));
  if (!colour) throw new Error('not in the palette');
  const [red = 0, green = 0, blue = 0] = colour;
  const grey = colour.length < 3 ? red : 0.299 * red + 0.587 * green + 0.114 * blue;
  const opacity = colour.length % 2 === 0 ? Number(colour.at(-1)) / 255 : 1;
  return Math.round(grey * opacity + 255 * (1 - opacity));
}

function readPng(bytes: Uint8Array): Image {
  const png = decodeChecked(bytes);
  const { width, height } = png;
  return { width, height, values: Array.from({ length: width * height }, (_, pixel) => greyAt(png, pixel)) };
}

const cache = createCache<Image>();

export function readImage(name: string, bytes: Uint8Array): Image {
  const read = (): Image => {
    checkDataSize(bytes);
    if (!looksLikePng(bytes))
      throw badData(`is ${hasPrefix(bytes, [0xff, 0xd8]) ? 'a JPEG, ' : ''}not a PNG file. Save it as PNG.`);
    return guarded(
      () => readPng(bytes),
      () => damaged('its pixels cannot be read', 'bad-data'),
    );
  };
  const image = about(name, () => cache(bytes, '', read));
  return { ...image, values: [...image.values] };
}
