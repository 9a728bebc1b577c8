// An ONNX file as plain data.
import type { ElementType } from '../bytes/elements.ts';

/** `other` is any type that is not read, such as complex numbers and floats of 8 bits. */
export type OnnxType = ElementType | 'string' | 'other';

/** Where a tensor's numbers lie in a file beside the model. */
export interface ExternalData {
  location: string;
  offset: number;
}

export interface OnnxTensor {
  type: OnnxType;
  shape: number[];
  /** Row by row, and rounded beyond 2^53. Empty for text, for other types, and until external data is read. */
  values: Float64Array;
  texts: string[];
  external: ExternalData | null;
}

/** A single number or text is a list of one. */
export interface OnnxAttribute {
  numbers: number[];
  texts: string[];
  tensor: OnnxTensor | null;
}

export interface OnnxNode {
  /** Fit to be shown. A node with no name has that of its first output. */
  name: string;
  /** With its domain in front, where that is not one of ONNX's own. */
  operator: string;
  /** An optional one that is left out is ''. */
  inputs: string[];
  outputs: string[];
  attributes: Map<string, OnnxAttribute>;
}

export interface OnnxPort {
  name: string;
  /** `other` for a sequence or a map, too. */
  type: OnnxType;
  /** Null stands for a free axis, or for no stated shape at all. */
  shape: (number | null)[] | null;
}

export interface OnnxModel {
  producer: string;
  /** The version of ONNX's own operators. */
  opset: number;
  inputs: OnnxPort[];
  outputs: OnnxPort[];
  /** Each comes after the nodes that it reads. */
  nodes: OnnxNode[];
  /** The initializers, and the results of Constant nodes. */
  constants: Map<string, OnnxTensor>;
}

/** By their numbers in `TensorProto.DataType`. */
const TYPES: Readonly<Record<number, OnnxType>> = {
  1: 'float32',
  2: 'uint8',
  3: 'int8',
  4: 'uint16',
  5: 'int16',
  6: 'int32',
  7: 'int64',
  8: 'string',
  9: 'bool',
  10: 'float16',
  11: 'float64',
  12: 'uint32',
  13: 'uint64',
  16: 'bfloat16',
};

export function onnxType(code: number): OnnxType {
  return TYPES[code] ?? 'other';
}

/** Integers, truth values and text: what a label is, and no score. */
export function isDiscrete(type: OnnxType): boolean {
  return type !== 'other' && !type.includes('float');
}

export function valueCount(shape: readonly number[]): number {
  return shape.reduce((count, size) => count * size, 1);
}

export function shownPortShape({ shape }: OnnxPort): string {
  return shape ? `[${shape.map((size) => size ?? 'any').join(', ')}]` : 'any shape';
}

/** skl2onnx names the inputs after a data frame's columns, with "_" for what is no letter or digit. */
export function isColumnFor(input: string, header: string): boolean {
  const [a, b] = [input, header].map((name) => name.replace(/[^\p{L}\p{N}]+/gu, ''));
  return a === b;
}
