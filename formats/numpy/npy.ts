import { isWholeType, readElements } from '../bytes/elements.ts';
import { badFile, cutShort, damaged } from '../bytes/problems.ts';
import { viewOf } from '../bytes/views.ts';
import { Problem } from '../common/diagnostic.ts';
import { FILE_LIMITS } from '../common/file-limits.ts';
import type { NumberArray } from '../common/values.ts';
import { formatCount } from '../common/words.ts';
import { looksLikeNpy, type NpyHeader, readNpyHeader } from './header.ts';

/** How many bytes of numbers the header announces. */
export function announcedBytes({ shape, elementBytes }: NpyHeader): number {
  const count = shape.includes(0) ? 0 : shape.reduce((product, length) => product * length, 1);
  if (count <= FILE_LIMITS.arrayValues) return count * elementBytes;
  throw new Problem(
    'limit',
    `holds ${formatCount(count)} values, and an array may have ${formatCount(FILE_LIMITS.arrayValues)}. Save a part of it.`,
  );
}

/** x86's 80 bits. ARM keeps another format under the same name, which does not pass for this one. */
function readLongDoubles(bytes: Uint8Array): Float64Array {
  const view = viewOf(bytes);
  const values = new Float64Array(bytes.length / 16).map((_, index) => {
    const [digits, top] = [view.getBigUint64(16 * index, true), view.getUint16(16 * index + 8, true)];
    const exponent = (top & 0x7fff) - 16383;
    if (digits === 0n && exponent === -16383) return 0;
    if (digits >> 63n === 0n || Math.abs(exponent) > 1022) return NaN;
    return (top >> 15 ? -1 : 1) * (Number(digits) / 2 ** 63) * 2 ** exponent;
  });
  if (values.some(Number.isNaN) || (values.every((value) => value === 0) && bytes.some((byte) => byte > 0)))
    throw badFile('holds long doubles that cannot be read as float64. Save x.astype(float).');
  return values;
}

function rowByRow<Values extends NumberArray['values']>(stored: Values, shape: number[]): Values {
  const values = stored.slice() as Values;
  const strides = shape.map((_, axis) =>
    shape.slice(0, axis).reduce((product, length) => product * length, 1),
  );
  for (let index = 0; index < values.length; index += 1) {
    let from = 0;
    for (let axis = shape.length - 1, rest = index; axis >= 0; axis -= 1) {
      const length = shape[axis] ?? 1;
      from += (rest % length) * (strides[axis] ?? 0);
      rest = Math.floor(rest / length);
    }
    values[index] = stored[from] ?? 0;
  }
  return values;
}

export function checkLength(header: NpyHeader, fileBytes: number): number {
  const end = header.offset + announcedBytes(header);
  if (fileBytes < end)
    throw cutShort(
      `it has ${formatCount(fileBytes)} of the ${formatCount(end)} bytes that its header states`,
    );
  return end;
}

export function readNpy(bytes: Uint8Array): NumberArray {
  const header = readNpyHeader(bytes);
  const { type, shape } = header;
  const end = checkLength(header, bytes.length);
  // Of several arrays that were saved to one file, np.load too gives the first.
  if (end < bytes.length && !looksLikeNpy(bytes, end)) throw damaged('it is longer than its header states');
  const data = bytes.subarray(header.offset, end);
  const stored =
    type === 'longdouble' ? readLongDoubles(data) : readElements(data, type, header.littleEndian);
  return {
    shape,
    values: header.fortranOrder ? rowByRow(stored, shape) : stored,
    whole: type !== 'longdouble' && isWholeType(type),
  };
}
