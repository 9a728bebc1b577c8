import { modelInputs, modelTitle } from '../../compiler/front/models/summary.ts';
import { counted, listed, shownScale } from '../../formats/common/words.ts';
import type { FileDescription, ObjectDescription } from '../../formats/seal/model.ts';
import { describeParameters, KIND_NAMES } from '../../formats/seal/words.ts';
import type { Finding, Look, SealContents } from '../../workers/files/findings.ts';

export interface Account {
  look: Look;
  /** What it is, in a few words. */
  title: string;
  details: string[];
}

const WRAPPERS = {
  none: null,
  'pyfhel-context': 'a Pyfhel context',
  'tenseal-context': 'a TenSEAL context',
  'tenseal-vector': 'a TenSEAL vector',
};

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function storage({ encoding, wrapper, objects: [first] }: FileDescription): string {
  const packing = first?.compression === 'none' ? 'uncompressed' : first?.compression;
  const form = encoding === 'armoured' ? 'armoured base64' : encoding;
  return capitalised(
    [WRAPPERS[wrapper], `SEAL ${first?.version}`, form, packing, first?.seeded && 'seeded']
      .filter(Boolean)
      .join(', '),
  );
}

function particulars({ kind, level, size, scale, length, galoisSteps }: ObjectDescription): string[] {
  if (kind === 'galois') return [`steps ${galoisSteps.join(', ')}`];
  const facts = [
    level !== null && `level ${level}`,
    kind === 'ciphertext' && size !== null && counted(size, 'part'),
    scale !== null && `scale ${shownScale(scale)}`,
    length !== null && counted(length, 'value'),
  ];
  return facts.filter((fact) => fact !== false);
}

function sealAccount({ description, under, keys, value }: SealContents): Account {
  const { objects } = description;
  const kinds = [...new Set(objects.map((object) => object.kind))];
  const parameters = under ?? objects[0]?.parameters;
  const facts = [...new Set(objects.flatMap(particulars))].join(', ');
  const isKey = keys.length > 0 || !kinds.every((kind) => kind === 'parameters');
  return {
    look: kinds.includes('secret')
      ? 'secret'
      : (value?.kind ??
        kinds.find((kind) => kind === 'ciphertext' || kind === 'plaintext') ??
        (isKey ? 'key' : 'parameters')),
    title: capitalised(listed(kinds.map((kind) => KIND_NAMES[kind]))) + (facts && `: ${facts}`),
    details: [...(parameters ? [describeParameters(parameters)] : []), storage(description)],
  };
}

function plain(look: Look, title: string): Account {
  return { look, title, details: [] };
}

export function accountOf(found: Finding): Account {
  switch (found.kind) {
    case 'seal':
      return sealAccount(found);
    case 'table':
      return plain(
        'table',
        `A table of ${counted(
          found.sheets.reduce((rows, sheet) => rows + sheet.rowCount, 0),
          'row',
        )}. Add a column, or all of them, as an encrypted input.`,
      );
    case 'arrays':
      return plain(
        'table',
        found.arrays.length === 1 ? 'A NumPy array' : `${found.arrays.length} NumPy arrays`,
      );
    case 'model':
      return {
        look: 'model',
        title: capitalised(modelTitle(found.model)),
        details: [`It takes ${modelInputs(found.model)}.`],
      };
    case 'weights':
      return plain('model', "A model's weights");
    case 'image':
      return plain('image', `A picture of ${found.width} × ${found.height} pixels, read as grey levels`);
    case 'numbers':
      return {
        ...plain('table', counted(found.count, 'number')),
        details: found.list === null ? [] : [found.list.replace(/^(.{100}[^,]*),.*/s, '$1, …]')],
      };
    case 'script':
      return plain('script', `A script of ${counted(found.text.trimEnd().split('\n').length, 'line')}`);
    case 'lesson':
      return plain('script', 'A lesson in Markdown');
    case 'workspace':
      return plain(
        'archive',
        `The workspace “${found.title}”: a script, ${counted(found.files, 'file')} and ${counted(found.keySets, 'key set')}`,
      );
    case 'locked':
      return plain('secret', 'A secret key, locked with a passphrase');
    case 'bad':
      return plain('bad', '');
    default:
      return plain('archive', `A ${found.kind} between two parties`);
  }
}
