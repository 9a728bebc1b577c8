import { analyse } from 'chardet';
import { hasPrefix } from './views.ts';

const UTF8_MARK = [0xef, 0xbb, 0xbf];
const SAMPLE_BYTES = 4096;
const DECODABLE = /^(?:UTF-16|windows-|ISO-8859-|KOI8|Shift_JIS|EUC-|GB18030|Big5)/;

/** A table has few words to judge a language by. Below this, chardet's guess is no better than Windows-1252. */
const SURE = 60;

function encodingOf(bytes: Uint8Array): string {
  // chardet knows UTF-16 by its byte order mark alone.
  const zero = bytes.subarray(0, 64).indexOf(0);
  if (zero >= 0 && (bytes[0] ?? 0) < 0xfe && bytes[zero + 1] !== 0 && bytes[zero + 2] === 0)
    return zero % 2 ? 'utf-16le' : 'utf-16be';
  const start = bytes.findIndex((byte) => byte > 127);
  if (start < 0 || hasPrefix(bytes, UTF8_MARK)) return 'utf-8';
  const guesses = analyse(bytes.subarray(start, start + SAMPLE_BYTES));
  // English with one "µ" in it ranks higher as Latin-1 than as the valid UTF-8 that it is.
  if (guesses.some(({ name, confidence }) => name === 'UTF-8' && confidence >= SURE)) return 'utf-8';
  return (
    guesses.find(({ name, confidence }) => confidence >= SURE && DECODABLE.test(name))?.name ?? 'windows-1252'
  );
}

/** Text as people's programs save it. What only Ringside writes is UTF-8, and needs just a `TextDecoder`. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

export function encodeText(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}
