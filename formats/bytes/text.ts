const SNIFFED_BYTES = 1024;

/** Without a byte order mark, UTF-16 shows by the zero beside each Latin letter. */
function utf16Order(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const opening = bytes.subarray(0, SNIFFED_BYTES);
  const [even = 0, odd = 0] = [0, 1].map(
    (side) => opening.filter((byte, index) => byte === 0 && index % 2 === side).length,
  );
  if (Math.abs(even - odd) <= opening.length / 5) return null;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

/** Text as people's programs save it: UTF-8 or UTF-16, with or without a byte order mark, or else Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  const order = utf16Order(bytes);
  if (order) return new TextDecoder(order).decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    const marked = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
    return new TextDecoder(marked ? 'utf-8' : 'windows-1252').decode(bytes);
  }
}

export function encodeText(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}
