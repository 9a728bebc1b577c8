import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Shape, Values } from '../../compiler/graph/model.ts';

export interface NamedTensor {
  name: string;
  shape: Shape;
  values: Values;
}

function isInt64(value: unknown): boolean {
  return typeof value === 'bigint' && BigInt.asIntN(64, value) === value;
}

/** The safetensors format: the length of a JSON header, that header, and the arrays. NumPy and PyTorch users know it. */
export function tensorFile(tensors: readonly NamedTensor[]): Uint8Array {
  let offset = 0;
  const arrays: Uint8Array[] = [];
  const entries = tensors.map(({ name, shape, values }) => {
    const whole = Array.isArray(values) && values.every(isInt64);
    // With a mapping function, a typed array's `from` takes many times as long.
    const array = whole
      ? new BigInt64Array(values.map(BigInt))
      : new Float64Array(values instanceof Float64Array ? values : values.map(Number));
    arrays.push(new Uint8Array(array.buffer));
    return [
      name,
      { dtype: whole ? 'I64' : 'F64', shape, data_offsets: [offset, (offset += array.byteLength)] },
    ];
  });
  const json = utf8ToBytes(JSON.stringify(Object.fromEntries(entries)));
  const header = new Uint8Array(8 * Math.ceil(json.length / 8)).fill(0x20);
  header.set(json);
  return concatBytes(new Uint8Array(BigUint64Array.of(BigInt(header.length)).buffer), header, ...arrays);
}
