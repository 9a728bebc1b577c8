import { zipSync } from 'fflate';
import type { Scalar } from '../common/values.ts';

export interface ShapedValues {
  shape: readonly number[];
  /** Row by row. */
  values: readonly Scalar[] | Float64Array;
}

/** The magic string and version 1.0. Two bytes for the header's length follow. */
const OPENING = [0x93, 0x4e, 0x55, 0x4d, 0x50, 0x59, 1, 0];

function isInt64(value: Scalar): boolean {
  return typeof value === 'bigint' && BigInt.asIntN(64, value) === value;
}

/** As `np.save` writes it: int64 where all values are exact integers that fit, and else float64. */
export function writeNpy({ shape, values }: ShapedValues): Uint8Array {
  const isWhole = values.every(isInt64);
  const axes = `(${shape.join(', ')}${shape.length === 1 ? ',' : ''})`;
  const facts = `{'descr': '${isWhole ? '<i8' : '<f8'}', 'fortran_order': False, 'shape': ${axes}, }`;
  const start = 64 * Math.ceil((facts.length + 11) / 64);
  const bytes = new Uint8Array(start + 8 * values.length);
  bytes.set([...OPENING, (start - 10) & 255, (start - 10) >> 8]);
  bytes.set(new TextEncoder().encode(`${facts.padEnd(start - 11)}\n`), 10);
  const view = new DataView(bytes.buffer, start);
  values.forEach((value, index) =>
    isWhole
      ? view.setBigInt64(8 * index, BigInt(value), true)
      : view.setFloat64(8 * index, Number(value), true),
  );
  return bytes;
}

/** As `np.savez` writes it. */
export function writeNpz(arrays: readonly (ShapedValues & { name: string })[]): Uint8Array {
  return zipSync(Object.fromEntries(arrays.map((each) => [`${each.name}.npy`, writeNpy(each)])), {
    level: 0,
  });
}
