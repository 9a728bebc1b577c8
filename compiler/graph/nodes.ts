import type { Span } from '../../formats/common/diagnostic.ts';
import type { Interval, Scalar } from '../../formats/common/values.ts';
import type { Encoding, ValueKind } from '../../formats/parameters/model.ts';
import { hull } from '../interval.ts';
import type { OperationName } from '../operations.ts';
import type { Data, NamedValue } from '../program.ts';
import type { Binding } from '../syntax/tree.ts';
import type { Curve } from './curves.ts';

type Bare = object;

interface FormulaDetails {
  add: Bare;
  subtract: Bare;
  multiply: Bare;
  negate: Bare;
  power: { exponent: bigint };
  sum: Bare;
  mean: Bare;
  variance: Bare;
  rotate: { steps: number };
  index: { index: number };
  matvec: { rows: Scalar[][] };
  polyval: { coefficients: Scalar[] };
  assume: { range: Interval; rangeSpan?: Span };
  curve: { curve: Curve };
  abs: Bare;
  relu: Bare;
  max: Bare;
  min: Bare;
  sign: Bare;
  less: Bare;
  equal: Bare;
}

export type FormulaOp = keyof FormulaDetails;
export type Formula<Op extends FormulaOp = FormulaOp> = {
  [Name in Op]: { op: Name } & FormulaDetails[Name];
}[Op];

/** One rule for each formula operator, so that the type checker lists what a new one lacks. */
export type FormulaRules<Input, Result> = {
  [Op in FormulaOp]: (input: Input, formula: Formula<Op>) => Result;
};

export function applyRule<Op extends FormulaOp, Input, Result>(
  rules: FormulaRules<Input, Result>,
  formula: Formula<Op>,
  input: Input,
): Result {
  return rules[formula.op](input, formula);
}

/** What the checker knows of a value, whatever the parameters turn out to be. */
export interface Shape {
  length: number;
  /** True for one value that stands in every slot, as a single number or a total does. */
  fills: boolean;
  /** Where its values lie: one interval for them all, or one each. */
  bounds: Interval[];
  /** Where the slots beyond its length lie. */
  pad: Interval;
}

interface NodeBase extends Shape {
  id: number;
  /** Equal for nodes that plainly compute the same. */
  identity: number;
  span: Span;
  /** The index of its line among the named values. */
  value: number;
  label: string;
  encoding: Encoding;
  operands: Node[];
  /** True where it comes from a `residue`, and so is meant modulo the plain modulus. */
  wraps: boolean;
  view: NamedValue['view'];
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
  range?: Interval;
  rangeSpan?: Span;
  decimal?: '.' | ',';
  missing?: 'skip';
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
  /** Where each operand, or the data, stands in the text of the call. */
  operandSpans: Span[];
  argumentSpan?: Span;
}

export interface FormulaNode extends NodeBase {
  type: 'formula';
  formula: Formula;
}

/** The syntax tree with its names resolved, its constants worked out, and its types and ranges checked. */
export type Node = DataNode | CallNode | FormulaNode;

export interface CheckedValue {
  binding: Binding | null;
  name: string;
  span: Span;
  kind: NamedValue['kind'];
  /** Null for a broken line, a matrix or a text. */
  node: Node | null;
  uses: number[];
}

export interface CheckedOutput {
  name: string;
  span: Span;
  value: number | null;
  node: Node | null;
  from: number;
  to: number;
}

export interface Checked {
  /** The calls and formulas, operands before what uses them. */
  nodes: Node[];
  values: CheckedValue[];
  outputs: CheckedOutput[];
}

export function rangeOf({ bounds }: Pick<Shape, 'bounds'>): Interval {
  return bounds.reduce(hull);
}

/** Over every slot. */
export function wholeRangeOf(shape: Shape): Interval {
  return hull(rangeOf(shape), shape.pad);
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

export function zipped<Item, Result>(
  a: readonly Item[],
  b: readonly Item[],
  combine: (a: Item, b: Item) => Result,
): Result[] {
  return (a.length >= b.length ? a : b).map((_, index) => combine(itemAt(a, index), itemAt(b, index)));
}

export function rotated<Item>(items: readonly Item[], steps: number): Item[] {
  return items.slice(steps % items.length).concat(items.slice(0, steps % items.length));
}

/** The first operand, and the second where there is one. */
export function pairOf<Item>(operands: readonly Item[]): [Item, Item] {
  return [itemAt(operands, 0), itemAt(operands, 1)];
}
