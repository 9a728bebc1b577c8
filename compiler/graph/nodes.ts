// The array graph as the compiler holds it: the script with names resolved, blocks unrolled and constants worked out.
import type { Span } from '../../formats/common/diagnostic.ts';
import type { Interval, Scalar } from '../../formats/common/values.ts';
import type { Encoding, ValueKind } from '../../formats/parameters/model.ts';
import { hull } from '../interval.ts';
import type { OperationName } from '../operations.ts';
import type { Data, Frame, LayerFrame, ModelTask, NamedValue } from '../program.ts';
import type { Binding } from '../syntax/tree.ts';
import type { ArrayOperation, Layout, Ranges, Shape } from './model.ts';
import { hullOfRanges } from './ranges.ts';
import type { SampledRecord } from './sampled.ts';

/** Polynomials in the place of a function, one for each range. The operand has been brought to [-1, 1]. */
export interface Fitted {
  op: 'fitted';
  name: string;

  /** They repeat, as ranges do. */
  fits: { range: Interval; coefficients: number[]; error: number; exact: (x: number) => number }[];
}

export type Formula = ArrayOperation | Fitted;
export type FormulaOf<Op extends Formula['op']> = Formula & { op: Op };

/** What is known of a value, whatever the parameters turn out to be. */
export interface Extent {
  /** A single number or a total has no axes, and stands in every slot. */
  shape: Shape;
  /** The number of its elements. */
  length: number;
  ranges: Ranges;
  /** Where the slots beyond its length lie, as a call sees it. */
  pad: Interval;
}

/** The rows of a file that `missing: "skip"` left out of a column. */
export interface SkippedRows {
  file: string;
  rows: readonly number[];
}

interface NodeBase extends Extent {
  id: number;
  /** Equal for nodes that plainly compute the same. */
  identity: number;
  span: Span;
  /** The index of its line among the named values. */
  value: number;
  label: string;
  within: Frame[];
  encoding: Encoding;
  operands: Node[];
  /** True where it comes from a `residue`, and so is meant modulo the plain modulus. */
  wraps: boolean;
  view: NamedValue['view'];
  skipped: SkippedRows | null;
  /** Set where it is computed from inputs with `samples`, and from data, alone: its key in a `SampledRecord`. */
  sampled: string | null;
  /** Ranges that are promised, or were seen on samples, and that each run checks. */
  assumed?: Assumed;
}

export interface Assumed {
  ranges: Ranges;
  from: 'assume' | 'samples';
  /** Where the script gives them. */
  span?: Span;
}

export type Numbers = Exclude<Data, { kind: 'polynomial' }>;

export interface DataNode extends NodeBase {
  type: 'data';
  data: Numbers;
}

export const ENCODINGS: Readonly<Record<Data['kind'], Encoding>> = {
  number: 'constant',
  list: 'slots',
  polynomial: 'coefficients',
};

export interface CallOptions {
  scale?: number;
  level?: number;
  length?: number;
  range?: Ranges;
  rangeSpan?: Span;
  holds?: Data['kind'];
}

export interface CallNode extends NodeBase {
  type: 'call';
  op: OperationName;
  kind: ValueKind;
  argument?: number;
  data?: Data;
  file?: string;
  options: CallOptions;
  /** Set on a plaintext whose data a formula has taken. */
  readAsData?: boolean;
}

/** What the arrays stage allows an approximation. */
export interface Allowance {
  tolerance: number;
  /** The error that earlier approximations may have left in its operands. */
  slack: number;
  resolution: number;
}

export interface FormulaNode extends NodeBase {
  type: 'formula';
  formula: Formula;
  /** True for a `reveal`, and for what the client computes from it. */
  client: boolean;
  /** On a `reveal` that the script does not write: the model's closing function that follows it. */
  closing?: string;
  /** On the `gather` of an `unpack`, which reads all slots of its operands. `padded`: the others hold zero. */
  stored?: { layout: Layout; padded: boolean };
  allowance?: Allowance;
}

export type Node = DataNode | CallNode | FormulaNode;

export interface CheckedValue {
  /** Null for a broken line, and for a formula in an `output`. */
  binding: Binding | null;
  name: string;
  span: Span;
  /** The text of its expression. */
  sourceSpan: Span | null;
  within: Frame[];
  kind: NamedValue['kind'];
  /** Null for a broken line or a text. */
  node: Node | null;
  uses: number[];
}

export interface CheckedLayer {
  frame: LayerFrame;
  task: ModelTask | null;
  /** Outermost first, down to its own. */
  within: Frame[];
  /** The index of the next line to end. */
  value: number;
  node: Node;
}

export interface CheckedOutput {
  name: string;
  span: Span;
  value: number | null;
  node: Node | null;
  /** A slice of a list reads slots, also past its length. */
  from: number;
  to: number;
  shape: Shape;
}

export interface Checked {
  /** The calls and formulas, operands before what uses them. */
  nodes: Node[];
  values: CheckedValue[];
  outputs: CheckedOutput[];
  layers: CheckedLayer[];
  /** Each input with `samples`, as it would be in one run after another. */
  samples: ReadonlyMap<Node, Scalar[][]>;
  /** What stands in for the samples, where the script has only their ranges. */
  record: SampledRecord | null;
}

export function fills({ shape }: Pick<Extent, 'shape'>): boolean {
  return shape.length === 0;
}

export function rangeOf({ ranges }: Pick<Extent, 'ranges'>): Interval {
  return hullOfRanges(ranges);
}

/** Over every slot. */
export function wholeRangeOf(extent: Extent): Interval {
  return hull(rangeOf(extent), extent.pad);
}

export function isClient(node: Node): node is FormulaNode & { client: true } {
  return node.type === 'formula' && node.client;
}

export function isOp<Op extends Formula['op']>(
  node: Node,
  op: Op,
): node is FormulaNode & { formula: FormulaOf<Op> } {
  return node.type === 'formula' && node.formula.op === op;
}

/** The data that a node encrypts, if it is an input. */
export function inputData(node: Node): Data | null {
  if (node.type !== 'call' || (node.op !== 'encrypt' && node.op !== 'encrypt_symmetric')) return null;
  const [plain] = node.operands;
  return (plain?.type === 'call' && plain.data) || null;
}

/** The view that a result takes from its operands. The names of groups would not follow elements that move. */
export function viewFrom(operands: readonly Node[], length: number, keepsPlaces: boolean): Node['view'] {
  const from = operands.find(
    ({ view, length: own }) => view && own === length && (keepsPlaces || view.kind !== 'groups'),
  );
  return from?.view ?? null;
}

export function valuesOf(data: Data): Scalar[] {
  return data.kind === 'number' ? [data.value] : data.values;
}

/** Item `index` of a list in which a single item stands for all. */
export function itemAt<Item>(items: readonly Item[], index: number): Item {
  const item = items[items.length === 1 ? 0 : index];
  if (item === undefined) throw new RangeError(`No item ${index} among ${items.length}`);
  return item;
}

/** The first operand, and the second where there is one. */
export function pairOf<Item>(operands: readonly Item[]): [Item, Item] {
  return [itemAt(operands, 0), itemAt(operands, 1)];
}
