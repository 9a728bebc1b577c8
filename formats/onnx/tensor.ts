import {
  elementBytes,
  type ElementType,
  fromBfloat16,
  fromFloat16,
  readElements,
} from '../bytes/elements.ts';
import { damaged } from '../bytes/problems.ts';
import type { ProtoMessage } from '../bytes/protobuf.ts';
import { Problem } from '../common/diagnostic.ts';
import { FILE_LIMITS } from '../common/file-limits.ts';
import { excerpt, formatCount } from '../common/words.ts';
import { type ExternalData, type OnnxTensor, onnxType, valueCount } from './model.ts';

/** The fields of `TensorProto`. */
const FIELD = {
  dims: 1,
  type: 2,
  floats: 4,
  int32s: 5,
  strings: 6,
  int64s: 7,
  name: 8,
  raw: 9,
  doubles: 10,
  uint64s: 11,
  external: 13,
  location: 14,
} as const;

export function floatsOf(bytes: Uint8Array, type: ElementType): Float64Array {
  const values = readElements(bytes, type);
  return Array.isArray(values) ? Float64Array.from(values, Number) : values;
}

function listedValues(message: ProtoMessage, type: ElementType): number[] {
  if (type === 'float32') return message.floats(FIELD.floats);
  if (type === 'float64') return message.doubles(FIELD.doubles);
  if (type === 'int64') return message.integers(FIELD.int64s);
  if (type === 'uint32' || type === 'uint64') return message.integers(FIELD.uint64s);
  const narrow = message.integers(FIELD.int32s);
  return type.includes('float') ? narrow.map(type === 'float16' ? fromFloat16 : fromBfloat16) : narrow;
}

function readExternal(message: ProtoMessage, bytes: number): ExternalData | null {
  const entries = new Map(
    message.messages(FIELD.external).map((entry) => [entry.string(1), entry.string(2)]),
  );
  const [location, offset] = [entries.get('location'), Number(entries.get('offset') ?? 0)];
  const fits =
    Number.isSafeInteger(offset) && offset >= 0 && Number(entries.get('length') ?? bytes) === bytes;
  return location && fits ? { location, offset } : null;
}

function readNumbers(
  message: ProtoMessage,
  type: ElementType,
  count: number,
): Pick<OnnxTensor, 'values' | 'external'> | null {
  const bytes = count * elementBytes(type);
  if (message.integer(FIELD.location) === 1) {
    const external = readExternal(message, bytes);
    return external && { values: new Float64Array(), external };
  }
  const raw = message.blobs(FIELD.raw).at(-1);
  if (raw) return raw.length === bytes ? { values: floatsOf(raw, type), external: null } : null;
  const values = listedValues(message, type);
  return values.length === count ? { values: Float64Array.from(values), external: null } : null;
}

/** Reads the tensors of one model, and holds them to one limit. */
export class TensorReader {
  #values = 0;

  read(message: ProtoMessage): OnnxTensor {
    const [shape, type] = [message.integers(FIELD.dims), onnxType(message.integer(FIELD.type))];
    const wrong = (): Problem =>
      damaged(`its tensor ${excerpt(tensorName(message))} does not have its stated size`);
    if (shape.some((size) => size < 0)) throw wrong();
    this.count(valueCount(shape));
    if (type === 'string' || type === 'other')
      return {
        type,
        shape,
        values: new Float64Array(),
        texts: message.strings(FIELD.strings),
        external: null,
      };
    const numbers = readNumbers(message, type, valueCount(shape));
    if (!numbers) throw wrong();
    return { type, shape, texts: [], ...numbers };
  }

  count(values: number): void {
    if (!((this.#values += values) <= FILE_LIMITS.modelWeights))
      throw new Problem('limit', `has more than ${formatCount(FILE_LIMITS.modelWeights)} weights.`);
  }
}

export function tensorName(message: ProtoMessage): string {
  return message.string(FIELD.name);
}
