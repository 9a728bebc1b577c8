// One node of a model, as its operator sees it.
import type { Problem, Span } from '../../../formats/common/diagnostic.ts';
import type { OnnxNode, OnnxTensor } from '../../../formats/onnx/model.ts';
import type { Shape } from '../../graph/model.ts';
import { type Node, valuesOf } from '../../graph/nodes.ts';
import { constant, knownData, number } from '../apply.ts';
import { closing } from '../builders/arithmetic.ts';
import { problem } from '../problems.ts';
import type { Scope, Site } from '../scope.ts';

/** A constant stays as the file has it until it is computed with: it may be empty, which no array can be. */
export type Tensor = Node | OnnxTensor;

export function isStored(tensor: Tensor): tensor is OnnxTensor {
  return 'texts' in tensor;
}

export function stored(values: ArrayLike<number>, shape: Shape = [values.length]): OnnxTensor {
  return { type: 'float64', shape: [...shape], values: Float64Array.from(values), texts: [], external: null };
}

export function nodeOf(site: Site, tensor: Tensor): Node {
  if (!isStored(tensor)) return tensor;
  if (tensor.type === 'string' || tensor.type === 'other')
    throw problem(
      'unsupported-model',
      site.span,
      'The model computes with texts, or with a kind of number that is not read. Export it with 32-bit floats.',
    );
  return constant(site, Array.from(tensor.values), tensor.shape);
}

export function numberOf({ attributes }: OnnxNode, name: string, usual: number): number {
  return attributes.get(name)?.numbers[0] ?? usual;
}

export function textOf({ attributes }: OnnxNode, name: string, usual: string): string {
  return attributes.get(name)?.texts[0] ?? usual;
}

/** The file was written for `from` rows, and gets `to`. */
export interface Stretch {
  from: number;
  to: number;
}

export interface Circumstances extends ValueKinds {
  opset: number;
  /** Whether the client does the function that the node ends in. */
  closes: boolean;
  stretch: Stretch | null;
}

/** A model's values, by their names. */
export interface ValueKinds {
  /** Those that something reads. */
  needed: ReadonlySet<string>;
  /** Those that hang on the values of the model's inputs. */
  varying: ReadonlySet<string>;
  /** Those that hold integers or truth values. */
  whole: ReadonlySet<string>;
  /** Those that are computed from the shape of another. */
  measured: ReadonlySet<string>;
}

export class Layer implements Site {
  readonly scope: Scope;
  readonly span: Span;
  readonly node: OnnxNode;
  readonly circumstances: Circumstances;
  /** Those that are left out are undefined. */
  readonly tensors: readonly (Tensor | undefined)[];

  constructor(site: Site, node: OnnxNode, tensors: Layer['tensors'], circumstances: Circumstances) {
    this.scope = site.scope;
    this.span = site.span;
    this.node = node;
    this.tensors = tensors;
    this.circumstances = circumstances;
  }

  damaged(what: string): Problem {
    return problem('bad-file', this.span, `The model breaks ONNX's rules: ${what}.`);
  }

  /** `why` is the rest of a sentence. */
  refused(why: string): Problem {
    return problem('unsupported-model', this.span, `${this.node.operator} ${why}.`);
  }

  has(index: number): boolean {
    return this.tensors[index] !== undefined;
  }

  tensor(index: number): Tensor {
    const tensor = this.tensors[index];
    if (!tensor) throw this.damaged(`input ${index + 1} is missing`);
    return tensor;
  }

  input(index: number): Node {
    return nodeOf(this, this.tensor(index));
  }

  isWhole(index: number): boolean {
    return this.circumstances.whole.has(this.node.inputs[index] ?? '');
  }

  wants(output: number): boolean {
    return this.circumstances.needed.has(this.node.outputs[output] ?? '');
  }

  /** Null where the input hangs on the model's own. */
  known(index: number): number[] | null {
    const tensor = this.tensor(index);
    if (isStored(tensor)) return Array.from(tensor.values);
    const data = knownData(this.scope, tensor);
    return data && valuesOf(data.data).map(Number);
  }

  numbers(index: number): number[] {
    const values = this.known(index);
    if (!values) throw this.damaged(`input ${index + 1} is no constant`);
    return values;
  }

  number(name: string, usual: number): number {
    return numberOf(this.node, name, usual);
  }

  text(name: string, usual: string): string {
    return textOf(this.node, name, usual);
  }

  /** An attribute, or the input that later opsets have in its place. */
  list(name: string, index = -1): number[] | undefined {
    return this.node.attributes.get(name)?.numbers ?? (this.has(index) ? this.numbers(index) : undefined);
  }

  /** The same, where it must be there and hold integers. */
  integers(name: string, index = -1): number[] {
    const values = this.list(name, index);
    if (!values?.every(Number.isInteger)) throw this.damaged(`"${name}" is missing, or holds a fraction`);
    return values;
  }

  scalar(value: number): Node {
    return number(this, value);
  }

  array(values: number[], shape: Shape = [values.length]): Node {
    return constant(this, values, shape);
  }

  /** What a closing function works on. */
  closing(name: string, x: Node): Node {
    return this.circumstances.closes ? closing(this, name, x) : x;
  }
}
