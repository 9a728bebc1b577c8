import { elementBytes, type ElementType, isElementType } from '../bytes/elements.ts';
import { badFile, cutShort, damaged } from '../bytes/problems.ts';
import { hasPrefix, viewOf } from '../bytes/views.ts';
import type { Problem } from '../common/diagnostic.ts';
import { excerpt } from '../common/words.ts';

/** What a .npy file says about its array: see `numpy.lib.format`. */
export interface NpyHeader {
  type: ElementType | 'longdouble';
  elementBytes: number;
  littleEndian: boolean;
  /** The first axis changes fastest. */
  fortranOrder: boolean;
  shape: number[];
  /** Where the numbers begin. */
  offset: number;
}

/** NumPy itself refuses a header of more than 10,000 bytes. */
export const MAX_HEADER_BYTES = 2 ** 14;

const MAGIC = [0x93, 0x4e, 0x55, 0x4d, 0x50, 0x59];
const KINDS: Readonly<Record<string, string>> = { i: 'int', u: 'uint', f: 'float' };

const NOT_NUMBERS: readonly [kinds: string, why: string][] = [
  [
    'O',
    'holds pickled Python objects, which are never opened. Save an array of numbers: np.asarray(x, float).',
  ],
  ['c', 'holds complex numbers, and values here are real. Save x.real and x.imag as two arrays.'],
  ['SUa', 'holds text, not numbers. Save x.astype(float).'],
  ['Mm', 'holds dates or times, not numbers. Save x.astype("int64").'],
];

export function looksLikeNpy(bytes: Uint8Array, offset = 0): boolean {
  return hasPrefix(bytes, MAGIC, offset);
}

function notNpy(bytes: Uint8Array): Problem {
  if (bytes.length === 0) return badFile('is empty.');
  if (bytes[0] === 0x80)
    return badFile('is a Python pickle, which is never opened. Save the array with np.save.');
  return badFile('is not a NumPy file. Save the array with np.save, or read a CSV file with table(…).');
}

function readType(descr: string): Pick<NpyHeader, 'type' | 'elementBytes' | 'littleEndian'> {
  const [, order, kind = '?', size] = /^([<>|=]?)(\w)(\d*)/.exec(descr) ?? [];
  const littleEndian = order !== '>';
  const type = descr.endsWith('b1') ? 'bool' : `${KINDS[kind]}${8 * Number(size)}`;
  if (isElementType(type)) return { type, elementBytes: elementBytes(type), littleEndian };
  if (descr === '<f16') return { type: 'longdouble', elementBytes: 16, littleEndian };
  const why = NOT_NUMBERS.find(([kinds]) => kinds.includes(kind))?.[1];
  throw badFile(why ?? `has the dtype ${excerpt(descr)}, which is not read. Save x.astype(float).`);
}

function headerText(bytes: Uint8Array): { text: string; offset: number } {
  if (!looksLikeNpy(bytes)) throw notNpy(bytes);
  if (bytes.length < 12) throw cutShort('it ends inside its header');
  const version = bytes[6] ?? 0;
  if (version < 1 || version > 3)
    throw badFile(`has version ${version} of NumPy's format. Versions 1 to 3 are read.`);
  const start = version === 1 ? 10 : 12;
  const offset =
    start + (version === 1 ? viewOf(bytes).getUint16(8, true) : viewOf(bytes).getUint32(8, true));
  if (offset > MAX_HEADER_BYTES) throw damaged('its header is far too long');
  if (offset > bytes.length) throw cutShort('it ends inside its header');
  return { text: new TextDecoder().decode(bytes.subarray(start, offset)), offset };
}

export function readNpyHeader(bytes: Uint8Array): NpyHeader {
  const { text, offset } = headerText(bytes);
  if (/['"]descr['"]: *\[/.test(text))
    throw badFile('holds records with named fields. Save one field, or np.column_stack of several.');
  const descr = /['"]descr['"]: *['"]([^'"]*)['"]/.exec(text)?.[1];
  const order = /['"]fortran_order['"]: *(True|False)/.exec(text)?.[1];
  // Python 2 wrote an L after a long integer.
  const axes = /['"]shape['"]: *\(((?: *\d{1,19}L? *,)*(?: *\d{1,19}L?)?) *\)/.exec(text)?.[1];
  if (descr === undefined || order === undefined || axes === undefined)
    throw damaged('its header cannot be read');
  const shape = (axes.match(/\d+/g) ?? []).map(Number);
  return { ...readType(descr), fortranOrder: order === 'True', shape, offset };
}
