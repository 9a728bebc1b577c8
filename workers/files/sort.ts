import { parse } from '../../compiler/syntax/parser.ts';
import { archiveKind } from '../../formats/archive/archive.ts';
import { isLocked } from '../../formats/archive/lock.ts';
import { mayHoldSecret } from '../../formats/archive/secrets.ts';
import { decodeText } from '../../formats/bytes/text.ts';
import { looksLikeZip } from '../../formats/bytes/zip.ts';
import { Problem } from '../../formats/common/diagnostic.ts';
import { listed } from '../../formats/common/words.ts';
import { looksLikeNumpy } from '../../formats/numpy/array.ts';
import { looksLikeOnnx } from '../../formats/onnx/recognise.ts';
import { looksLikePng } from '../../formats/pictures/image.ts';
import { describeFile, looksLikeSeal } from '../../formats/seal/describe.ts';
import type { SealKind } from '../../formats/seal/model.ts';
import { KIND_NAMES } from '../../formats/seal/words.ts';
import type { FileFacts, Look } from './findings.ts';

export type Sort =
  | 'seal'
  | 'locked'
  | 'workspace'
  | 'request'
  | 'reply'
  | 'arrays'
  | 'model'
  | 'weights'
  | 'image'
  | 'script'
  | 'lesson'
  | 'table';

export const SNIFFED_BYTES = 16_384;

function readsAsScript(text: string): boolean {
  const { statements } = parse(text).script;
  const sound = statements.filter(({ kind }) => kind !== 'broken');
  return sound.some(({ kind }) => kind === 'binding') && 2 * sound.length >= statements.length;
}

/** A file of PyTorch's or Keras's own counts as a model, whose reader then says how to export one. */
function numericSort(name: string, bytes: Uint8Array): Sort | null {
  if (/\.onnx[._]data$/i.test(name)) return 'weights';
  if (looksLikeNumpy(bytes) && !/\.zip$/i.test(name)) return 'arrays';
  if (looksLikeOnnx(bytes) || /\.(?:onnx|pth?|pkl|joblib|h5|keras)$/i.test(name)) return 'model';
  return /\.np[yz]$/i.test(name) ? 'arrays' : null;
}

/** Content decides. The name only helps with text, and with files too damaged to tell. */
export function sortOf(name: string, bytes: Uint8Array): Sort {
  if (isLocked(bytes)) return 'locked';
  if (looksLikeSeal(bytes)) return 'seal';
  const numeric = numericSort(name, bytes);
  if (numeric) return numeric;
  if (looksLikeZip(bytes)) return archiveKind(bytes) ?? (/\.zip$/i.test(name) ? 'workspace' : 'table');
  if (looksLikePng(bytes) || /\.(?:png|jpe?g|gif|webp|heic)$/i.test(name)) return 'image';
  return sortOfText(name, decodeText(bytes.subarray(0, SNIFFED_BYTES)));
}

function sortOfText(name: string, opening: string): Sort {
  if (/\.(?:csv|tsv|xlsx?)$/i.test(name)) return 'table';
  if (/\.zip$/i.test(name)) return 'workspace';
  if (/\.(?:seal|bin|key)$/i.test(name) || opening === '' || /[^\P{Cc}\s]/u.test(opening)) return 'seal';
  if (/\.(?:md|markdown)$/i.test(name)) return 'lesson';
  if (/\.he$/i.test(name) || readsAsScript(opening)) return 'script';
  return /^\s*(?:-----BEGIN|[\w+/]{60})/.test(opening) ? 'seal' : 'table';
}

const PLAIN_FACTS: Readonly<Record<Exclude<Sort, 'seal'>, [Look, string]>> = {
  locked: ['key', 'a locked key'],
  workspace: ['archive', 'a zip file'],
  request: ['archive', 'a two-party request'],
  reply: ['archive', 'a two-party reply'],
  arrays: ['table', 'NumPy data'],
  model: ['model', 'an ONNX model'],
  weights: ['model', "a model's weights"],
  image: ['image', 'a picture'],
  script: ['script', 'a script'],
  lesson: ['other', 'a text'],
  table: ['table', 'a table'],
};

function lookOf(kinds: SealKind[]): Look {
  const [kind] = kinds.includes('secret') ? (['secret'] as const) : kinds.toReversed();
  return kind === 'public' || kind === 'relin' || kind === 'galois' ? 'key' : (kind ?? 'other');
}

export function facts(name: string, bytes: Uint8Array): FileFacts {
  const sort = sortOf(name, bytes);
  const secret = mayHoldSecret(bytes);
  if (sort !== 'seal') return { look: PLAIN_FACTS[sort][0], label: PLAIN_FACTS[sort][1], secret };
  try {
    const kinds = [...new Set(describeFile(name, bytes).objects.map((object) => object.kind))];
    return { look: lookOf(kinds), label: listed(kinds.map((kind) => KIND_NAMES[kind])), secret };
  } catch (error) {
    if (error instanceof Problem) return { look: 'other', label: 'not a file that Ringside reads', secret };
    throw error;
  }
}
