// Apart from the reader, which is loaded only when a model comes.
import { createCache } from '../bytes/cache.ts';
import { hasPrefix } from '../bytes/views.ts';
import type { Files } from '../common/values.ts';

/** The tags of the fields that may follow the version: the producer and its version, the domain, a version, a text, the graph, an opset. */
const NEXT_TAGS = [0x12, 0x1a, 0x22, 0x28, 0x32, 0x3a, 0x42];

/** ONNX has no magic number, but every writer begins with the version of the format. */
export function looksLikeOnnx([tag, version = 0, next = 0]: Uint8Array): boolean {
  return tag === 0x08 && version > 0 && version < 32 && NEXT_TAGS.includes(next);
}

const LOOKALIKES: readonly [prefix: string, what: string][] = [
  [
    'PK',
    'It is a zip file, as torch.save and Keras write. Export the model with torch.onnx.export or model.export(…, format="onnx").',
  ],
  [
    '\x80',
    'It is a Python pickle, which is never opened. Convert the model with skl2onnx.to_onnx or torch.onnx.export.',
  ],
  ['\x89HDF', 'It is an HDF5 file. Export the model as ONNX.'],
  ['version https:', 'It is the pointer that Git LFS leaves in the place of a file. Run `git lfs pull`.'],
];

export function whyNotOnnx(bytes: Uint8Array): string {
  if (bytes.length === 0) return 'is empty.';
  const what = LOOKALIKES.find(([prefix]) =>
    hasPrefix(
      bytes,
      Array.from(prefix, (letter) => letter.charCodeAt(0)),
    ),
  )?.[1];
  return `is not an ONNX model. ${what ?? 'Export one with torch.onnx.export or skl2onnx.to_onnx.'}`;
}

/** What a script would call a file that a model names. */
export function besideModel(modelName: string, location: string): string {
  return modelName.replace(/[^/\\]*$/, '') + location.replace(/^\.\//, '');
}

/** The key "location", and the tag of its value. */
const LOCATION = new TextEncoder().encode('\x0a\x08location\x12');
const locations = createCache<string[]>();

function locationsIn(model: Uint8Array): string[] {
  const found = new Set<string>();
  for (let at = model.indexOf(0x0a); at >= 0; at = model.indexOf(0x0a, at + 1)) {
    if (model[at + 1] !== 0x08 || !hasPrefix(model, LOCATION, at)) continue;
    const [low = 0, high = 0] = model.subarray(at + LOCATION.length);
    const [start, length] = low < 128 ? [1, low] : [2, low - 128 + 128 * high];
    found.add(new TextDecoder().decode(model.subarray(at + LOCATION.length + start).subarray(0, length)));
  }
  return [...found];
}

/** These names, and the files that the models among them name for their weights. That is told without reading a model. */
export function withWeightFiles(names: readonly string[], files: Files): string[] {
  const beside = names.flatMap((name) => {
    const bytes = files.get(name);
    const named = bytes && looksLikeOnnx(bytes) ? locations(bytes, '', () => locationsIn(bytes)) : [];
    return named.map((location) => besideModel(name, location)).filter((file) => files.has(file));
  });
  return [...new Set([...names, ...beside])];
}
