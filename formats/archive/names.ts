const MAX_NAME_BYTES = 200;
const MAX_PATH_CHARACTERS = 1000;

/** Windows treats these as devices in every folder, whatever follows the dot. */
const DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;

/** True for a relative path with `/` that stays inside the folder that it is joined to, on every system. */
export function isSafePath(path: string): boolean {
  if (path.length > MAX_PATH_CHARACTERS || /[\\\p{Cc}]|^[a-z]:/iu.test(path)) return false;
  // Windows drops dots and spaces from the end of a name, so ".. " is ".." there.
  return path.split('/').every((part) => !/^[. ]*$/.test(part));
}

/** One file name that every system accepts, as near to the text as it can be. */
export function safeFileName(text: string, fallback = 'file'): string {
  const cleaned = text
    .toWellFormed()
    .normalize('NFC')
    .replace(/[<>:"/\\|?*\p{Cc}\p{Bidi_Control}]+/gu, '_');
  const { read } = new TextEncoder().encodeInto(cleaned, new Uint8Array(MAX_NAME_BYTES));
  const name = cleaned.slice(0, read).replace(/^[. -]+|[. ]+$/g, '');
  if (name === '') return fallback;
  return DEVICE.test(name) ? `_${name}` : name;
}
