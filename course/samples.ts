import { referencedFiles } from '../compiler/references.ts';
import { encodeText } from '../formats/bytes/text.ts';
import type { Files } from '../formats/common/values.ts';
import { inventSalaries } from './invented/salaries.ts';
import { inventVoices } from './invented/voices.ts';

// Imported, not fetched: a page that was opened from file:// cannot fetch.
const SAMPLES = import.meta.glob<string>('../public/data/*.{csv,npz,onnx,png,seal}', {
  query: '?url&inline',
  import: 'default',
});

/** Quicker to make than to download. */
const INVENTED = new Map<string, () => Uint8Array>([
  ['salaries-100k.csv', () => encodeText(inventSalaries(100_000))],
  ['voices.npz', inventVoices],
]);

export async function sampleFile(name: string): Promise<Uint8Array | undefined> {
  const address = await SAMPLES[`../public/data/${name}`]?.();
  if (address === undefined) return INVENTED.get(name)?.();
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
