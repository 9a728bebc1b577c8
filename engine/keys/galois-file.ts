import { galoisElement } from '../../formats/parameters/galois.ts';

/** The header, the parameters' id and the number of entries. Each entry is then a count and that many keys. */
const PREFIX = 56;
const SIZE_FIELD = 8;

/**
 * One uncompressed Galois key file from those of single steps. It is put together out here because SEAL's
 * own `save` needs several copies of the whole set inside its 4 GiB.
 */
export function joinGaloisFiles(
  degree: number,
  steps: readonly number[],
  fileOf: (step: number) => Uint8Array,
): Uint8Array {
  const entries = steps
    .map((step) => ({ step, index: (galoisElement(degree, step) - 1) / 2 }))
    .toSorted((a, b) => a.index - b.index);
  const empty = PREFIX + 8 * degree;
  let joined = new Uint8Array();
  entries.forEach(({ step, index }, done) => {
    const file = fileOf(step);
    const keyLength = file.length - empty;
    if (done === 0) {
      joined = new Uint8Array(empty + entries.length * keyLength);
      joined.set(file.subarray(0, PREFIX));
      new DataView(joined.buffer).setBigUint64(SIZE_FIELD, BigInt(joined.length), true);
    }
    const start = PREFIX + 8 * index;
    joined.set(file.subarray(start, start + 8 + keyLength), start + done * keyLength);
  });
  return joined;
}
