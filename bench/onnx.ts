// Writes the benchmark's models. The numbers of the fields are those of onnx.proto.
import { PbfWriter } from 'pbf';
import type { Tensor } from './tensors.ts';

type Attribute = { floats: number[] } | { integers: number[] } | { integer: number } | { text: string };

export interface Layer {
  operator: string;
  inputs: string[];
  outputs: string[];
  attributes?: Record<string, Attribute>;
}

/** A message, as its fields: whole numbers, text, and bytes or other messages. */
function message(...fields: [number, number | string | Uint8Array][]): Uint8Array {
  const writer = new PbfWriter();
  for (const [field, value] of fields) {
    if (typeof value === 'number') writer.writeVarintField(field, value);
    else if (typeof value === 'string') writer.writeStringField(field, value);
    else writer.writeBytesField(field, value);
  }
  return writer.finish();
}

const FLOAT = 1;
const floats = (values: number[]): Uint8Array => new Uint8Array(Float32Array.from(values).buffer);
const repeated = <T>(field: number, values: T[]): [number, T][] => values.map((value) => [field, value]);

function attribute([name, value]: [string, Attribute]): Uint8Array {
  if ('floats' in value) return message([1, name], [7, floats(value.floats)], [20, 6]);
  if ('integers' in value) return message([1, name], ...repeated(8, value.integers), [20, 7]);
  return 'text' in value
    ? message([1, name], [4, value.text], [20, 3])
    : message([1, name], [3, value.integer], [20, 2]);
}

function node({ operator, inputs, outputs, attributes = {} }: Layer): Uint8Array {
  const names = operator.split('.');
  const kind = repeated(4, names.splice(-1));
  return message(
    ...repeated(1, inputs),
    ...repeated(2, outputs),
    ...kind,
    ...repeated(5, Object.entries(attributes).map(attribute)),
    [7, names.join('.')],
  );
}

/** With a free first axis. */
function port(name: string, shape: number[]): Uint8Array {
  const axes = [message([2, 'batch']), ...shape.map((size) => message([1, size]))];
  return message([1, name], [2, message([1, message([1, FLOAT], [2, message(...repeated(1, axes))])])]);
}

/** From the input `x` to the output `y`. */
export function writeModel(
  shapes: { x: number[]; y: number[] },
  layers: Layer[],
  weights: Record<string, Tensor> = {},
): Uint8Array {
  const constants = Object.entries(weights).map(([name, { shape, values }]) =>
    message(...repeated(1, shape), [2, FLOAT], [8, name], [9, floats(values)]),
  );
  const graph = message(
    ...repeated(1, layers.map(node)),
    ...repeated(5, constants),
    [11, port('x', shapes.x)],
    [12, port('y', shapes.y)],
  );
  return message([1, 8], [7, graph], ...repeated(8, [message([2, 17]), message([1, 'ai.onnx.ml'], [2, 1])]));
}
