import { printArray, printUnpack } from '../../compiler/expansion/pieces.ts';
import { elementCount } from '../../compiler/graph/model.ts';
import { parse } from '../../compiler/syntax/parser.ts';
import { printList, printScale, quote } from '../../compiler/syntax/print.ts';
import { setSettings, type SettingChanges } from '../../compiler/syntax/setting-edits.ts';
import { applyEdits } from '../../formats/common/diagnostic.ts';
import {
  type Conventions,
  KEY_FILES,
  PARAMETERS_FILE,
  type SentInput,
  type SentValue,
  type SharedKey,
} from './message.ts';

/* The pieces of script that a request or reply stands for. */

type Loadable = SentValue & Partial<Pick<SentInput, 'range' | 'ranges'>>;

function rangeOption({ range, ranges, array }: Loadable): string[] {
  if (!ranges || !array) return range ? [`range: ${printList(range)}`] : [];
  const axis = array.shape.findLastIndex((_, at) => elementCount(array.shape.slice(at)) === ranges[0].length);
  return [`range: [${ranges.map((ends) => printArray(ends, array.shape.slice(axis))).join(', ')}]`];
}

/** What stands for a sent value: a `load`, or an `unpack` of several. */
export function loadCall(value: Loadable, more: readonly string[] = []): string {
  const { file, length, holds, array } = value;
  if (array) {
    const tiles = array.files.map((each) => `load(${quote(each)})`);
    const padding = holds === 'list' ? ['padding: 0'] : [];
    return printUnpack(tiles, array.shape, array.runs, [...rangeOption(value), ...padding, ...more]);
  }
  const options = [`length: ${length}`, ...rangeOption(value), ...(holds ? [`holds: ${quote(holds)}`] : [])];
  return `load(${[quote(file), ...options].join(', ')})`;
}

/** Leaves out what is the default anyway. */
export function conventionSettings({ security, integers, scale }: Conventions): SettingChanges {
  return {
    security: security === 128 ? null : String(security),
    integers: integers === 'signed' ? null : integers,
    scale: scale === null ? null : printScale(scale),
  };
}

/** Ties a script to the parameters and keys that were sent, whatever it said before. */
export function pinned(text: string, keys: readonly SharedKey[], others: SettingChanges = {}): string {
  const file = (kind: SharedKey): string | null => (keys.includes(kind) ? quote(KEY_FILES[kind]) : null);
  const changes: SettingChanges = {
    scheme: null,
    degree: null,
    coeff_modulus: null,
    plain_modulus: null,
    parameters: quote(PARAMETERS_FILE),
    secret_key: null,
    public_key: file('public'),
    relin_keys: file('relin'),
    galois_keys: file('galois'),
    ...others,
  };
  return applyEdits(text, setSettings(parse(text).script, changes));
}
