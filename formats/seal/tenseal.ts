import { cutShort, damaged } from '../bytes/problems.ts';
import { viewOf } from '../bytes/views.ts';
import { startsWithHeader } from './header.ts';
import type { SealKind } from './model.ts';

/** A SEAL object as it lies in a file, with what its wrapper says about it. */
export interface StoredObject {
  bytes: Uint8Array;
  label: SealKind | null;
  /** The number of values of a TenSEAL vector. */
  length?: number;
  /** The CKKS scale of a context. */
  scale?: number;
}

type Message = Map<number, Uint8Array[]>;

const FIXED_SIZES: Readonly<Record<number, number>> = { 1: 8, 5: 4 };
const MAX_FIELDS = 100_000;

function readVarint(bytes: Uint8Array, offset: number): [value: number, end: number] {
  let value = 0;
  for (let index = 0; index < 10; index += 1) {
    const byte = bytes[offset + index];
    if (byte === undefined) throw cutShort('it ends inside its TenSEAL wrapper');
    value += (byte & 127) * 128 ** index;
    if (byte < 128) return [value, offset + index + 1];
  }
  throw damaged('its TenSEAL wrapper holds a number that does not end');
}

function fieldExtent(bytes: Uint8Array, offset: number, type: number): [start: number, end: number] {
  const fixed = FIXED_SIZES[type];
  if (fixed) return [offset, offset + fixed];
  if (type !== 0 && type !== 2) throw damaged('its TenSEAL wrapper is not valid protobuf');
  const [value, end] = readVarint(bytes, offset);
  return type === 0 ? [offset, end] : [end, end + value];
}

/** The raw fields of a protobuf message, by number. */
function readMessage(bytes: Uint8Array = new Uint8Array()): Message {
  const message: Message = new Map();
  for (let offset = 0, count = 0; offset < bytes.length; count += 1) {
    const [tag, next] = readVarint(bytes, offset);
    const [start, end] = fieldExtent(bytes, next, tag % 8);
    if (end > bytes.length) throw cutShort('it ends inside its TenSEAL wrapper');
    if (tag < 8 || count > MAX_FIELDS) throw damaged('its TenSEAL wrapper is not valid protobuf');
    const fields = message.get(Math.floor(tag / 8)) ?? [];
    message.set(Math.floor(tag / 8), fields);
    fields.push(bytes.subarray(start, end));
    offset = end;
  }
  return message;
}

/** Where field 1 (tag 0x0a) or 2 (tag 0x12) begins and ends, if it is at `offset`. */
function peekField(bytes: Uint8Array, offset: number, tag: number): [start: number, end: number] | null {
  const lengthEnds = bytes.subarray(offset + 1, offset + 6).some((byte) => byte < 128);
  return bytes[offset] === tag && lengthEnds ? fieldExtent(bytes, offset + 1, 2) : null;
}

/** Looks at the beginning only, so that a file that is cut short is still known for what it is. */
export function tensealKind(bytes: Uint8Array): 'tenseal-context' | 'tenseal-vector' | null {
  const first = peekField(bytes, 0, 0x0a);
  if (first && startsWithHeader(bytes, first[0])) return 'tenseal-context';
  const second = first && peekField(bytes, first[1], 0x12);
  return second && startsWithHeader(bytes, second[0]) ? 'tenseal-vector' : null;
}

export function readTensealContext(bytes: Uint8Array): StoredObject[] {
  const context = readMessage(bytes);
  const open = readMessage(context.get(2)?.[0]);
  const secret = readMessage(context.get(3)?.[0]);
  const scale = open.get(3)?.find((field) => field.length === 8);
  const fields: [SealKind, Uint8Array[] | undefined][] = [
    ['parameters', context.get(1)],
    ['secret', secret.get(1)],
    ['public', open.get(1)],
    ['relin', open.get(4)],
    ['galois', open.get(5)],
  ];
  return fields.flatMap(([label, values = []]) =>
    values
      .filter((value) => value.length > 0)
      .map((value) => ({ bytes: value, label, scale: scale && viewOf(scale).getFloat64(0, true) })),
  );
}

export function readTensealVector(bytes: Uint8Array): StoredObject[] {
  const vector = readMessage(bytes);
  const packed = vector.get(1)?.[0] ?? new Uint8Array();
  const ciphertexts = vector.get(2) ?? [];
  const sizes: number[] = [];
  for (let offset = 0; offset < packed.length && sizes.length <= ciphertexts.length;) {
    const [size, end] = readVarint(packed, offset);
    sizes.push(size);
    offset = end;
  }
  // A tensor has a shape in this field, and perhaps a batch size in field 4. Neither is a length.
  const lengths = sizes.length === ciphertexts.length && !vector.has(4) ? sizes : [];
  return ciphertexts.map((value, index) => ({ bytes: value, label: 'ciphertext', length: lengths[index] }));
}
