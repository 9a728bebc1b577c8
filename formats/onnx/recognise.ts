// Apart from the reader, which is loaded only when a model comes.
import { createCache } from '../bytes/cache.ts';
import { hasPrefix } from '../bytes/views.ts';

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

const mentions = createCache<boolean>();

/** Whether a file may hold weights of a model, told by its name standing in the model, without reading that. */
export function mayHoldWeights(fileName: string, modelName: string, model: Uint8Array): boolean {
  const folder = modelName.replace(/[^/\\]*$/, '');
  if (!looksLikeOnnx(model) || !fileName.startsWith(folder)) return false;
  return mentions(model, fileName.slice(folder.length), () => {
    const [, ...locations] = new TextDecoder().decode(model).split('\x0a\x08location\x12');
    return locations.some((text) => text.slice(0, 1000).includes(fileName.slice(folder.length)));
  });
}
