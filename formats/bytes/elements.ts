import type { NumberArray } from '../common/values.ts';
import { viewOf } from './views.ts';

export type ElementType = keyof typeof ELEMENTS;

type ReadElement = (view: DataView, offset: number, littleEndian: boolean) => number | bigint;

/** `DataView.getFloat16` is too new for the browsers that a classroom has. */
export function fromFloat16(bits: number): number {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, bits & 1023];
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24);
}

/** The upper half of a float32. */
export function fromBfloat16(bits: number): number {
  return new Float32Array(Uint32Array.of(bits << 16).buffer)[0] ?? NaN;
}

const ELEMENTS = {
  bool: [1, (view, at) => Math.min(1, view.getUint8(at))],
  int8: [1, (view, at) => view.getInt8(at)],
  int16: [2, (view, at, little) => view.getInt16(at, little)],
  int32: [4, (view, at, little) => view.getInt32(at, little)],
  int64: [8, (view, at, little) => view.getBigInt64(at, little)],
  uint8: [1, (view, at) => view.getUint8(at)],
  uint16: [2, (view, at, little) => view.getUint16(at, little)],
  uint32: [4, (view, at, little) => view.getUint32(at, little)],
  uint64: [8, (view, at, little) => view.getBigUint64(at, little)],
  float16: [2, (view, at, little) => fromFloat16(view.getUint16(at, little))],
  bfloat16: [2, (view, at, little) => fromBfloat16(view.getUint16(at, little))],
  float32: [4, (view, at, little) => view.getFloat32(at, little)],
  float64: [8, (view, at, little) => view.getFloat64(at, little)],
} satisfies Record<string, [bytes: number, read: ReadElement]>;

export function isElementType(name: string): name is ElementType {
  return Object.hasOwn(ELEMENTS, name);
}

export function elementBytes(type: ElementType): number {
  return ELEMENTS[type][0];
}

export function isWholeType(type: ElementType): boolean {
  return !type.includes('float');
}

/** Numbers of one type that lie one after the other. */
export function readElements(
  bytes: Uint8Array,
  type: ElementType,
  littleEndian = true,
): NumberArray['values'] {
  const [size, read]: [number, ReadElement] = ELEMENTS[type];
  const view = viewOf(bytes);
  const values = new Float64Array(bytes.length / size);
  for (let index = 0; index < values.length; index += 1)
    values[index] = Number(read(view, index * size, littleEndian));
  if (size < 8 || !isWholeType(type) || values.every(Number.isSafeInteger)) return values;
  return Array.from(values, (_, index) => BigInt(read(view, index * size, littleEndian)));
}
