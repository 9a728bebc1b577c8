import { peekField, ProtoMessage } from '../bytes/protobuf.ts';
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

const WRAPPER = 'TenSEAL wrapper';

/** Looks at the beginning only, so that a file that is cut short is still known for what it is. */
export function tensealKind(bytes: Uint8Array): 'tenseal-context' | 'tenseal-vector' | null {
  const first = peekField(bytes, 0, 1);
  if (first && startsWithHeader(bytes, first[0])) return 'tenseal-context';
  // A batch of single numbers has no shape before its ciphertext.
  const second = peekField(bytes, first?.[1] ?? 0, 2);
  return second && startsWithHeader(bytes, second[0]) ? 'tenseal-vector' : null;
}

export function readTensealContext(bytes: Uint8Array): StoredObject[] {
  const context = new ProtoMessage(bytes, WRAPPER);
  const open = context.message(2);
  const [scale] = open.doubles(3);
  const fields: [SealKind, Uint8Array[]][] = [
    ['parameters', context.blobs(1)],
    ['secret', context.message(3).blobs(1)],
    ['public', open.blobs(1)],
    ['relin', open.blobs(4)],
    ['galois', open.blobs(5)],
  ];
  return fields.flatMap(([label, values]) =>
    values.filter((value) => value.length > 0).map((value) => ({ bytes: value, label, scale })),
  );
}

export function readTensealVector(bytes: Uint8Array): StoredObject[] {
  const vector = new ProtoMessage(bytes, WRAPPER);
  const ciphertexts = vector.blobs(2);
  // A vector has its lengths in field 1, and a tensor its shape. A batched tensor has the batch along the slots, and its
  // size in field 3 under BFV. Under CKKS that is the scale, and the size follows.
  const sizes = vector.integers(1);
  const batch = vector.integer(vector.isVarint(3) ? 3 : 4);
  const lengths = sizes.length === ciphertexts.length ? sizes : [];
  return ciphertexts.map((value, index) => ({
    bytes: value,
    label: 'ciphertext',
    length: batch || lengths[index],
  }));
}
