import { fromByteArray, toByteArray } from 'base64-js';

export const toBase64 = fromByteArray;

export function toBase64Url(bytes: Uint8Array): string {
  return toBase64(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Either alphabet, with or without padding and white space. Null where the text holds anything else. */
export function fromBase64(text: string): Uint8Array | null {
  const digits = text.replace(/\s+/g, '').replace(/={1,2}$/, '');
  if (/[^\w+/-]/.test(digits)) return null;
  // One digit left over is no byte. The text was cut there, which the reader of the bytes can say better.
  const whole = digits.length % 4 === 1 ? digits.slice(0, -1) : digits;
  return toByteArray(whole.padEnd(4 * Math.ceil(whole.length / 4), '='));
}
