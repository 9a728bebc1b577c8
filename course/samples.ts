import { referencedFiles } from '../compiler/references.ts';
import { encodeText } from '../formats/bytes/text.ts';
import type { Files } from '../formats/common/values.ts';

// Imported, not fetched: a page that was opened from file:// cannot fetch.
const SAMPLES = import.meta.glob<string>('../public/data/*.{csv,png,seal}', {
  query: '?url&inline',
  import: 'default',
});

async function sampleFile(name: string): Promise<Uint8Array | null> {
  const address = await SAMPLES[`../public/data/${name}`]?.();
  if (address === undefined) return null;
  return Uint8Array.from(atob(address.slice(address.indexOf(',') + 1)), (byte) => byte.charCodeAt(0));
}

/** The files that the scripts name: a lesson's own, or else the samples. The compiler reports any other. */
export async function filesFor(
  scripts: readonly string[],
  own: ReadonlyMap<string, string> = new Map(),
): Promise<Files> {
  const files = new Map<string, Uint8Array>();
  for (const name of new Set(scripts.flatMap(referencedFiles))) {
    const text = own.get(name);
    const bytes = text === undefined ? await sampleFile(name) : encodeText(text);
    if (bytes) files.set(name, bytes);
  }
  return files;
}
