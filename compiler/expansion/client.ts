// The client's part as lines of script. It is printed from the graph, as a library function or a model may have made it.
import {
  type ArrayOperation,
  elementCount,
  type GraphNode,
  type Shape,
  type SparseMatrix,
} from '../graph/model.ts';
import { itemAt, pairOf } from '../graph/nodes.ts';
import type { Output, Program } from '../program.ts';
import { printList, printNumber } from '../syntax/print.ts';
import { printArray, printPack } from './pieces.ts';
import { runsOfElements } from './positions.ts';

/** Text that needs no brackets around it, unless it is the whole of a line. */
interface Piece {
  text: string;
  shape: Shape;
}

type Of<Op> = ArrayOperation & { op: Op };

const OPERATORS: Readonly<Record<string, string>> = {
  add: '+',
  subtract: '-',
  multiply: '*',
  divide: '/',
  raise: '^',
  less: '<',
  equal: '==',
};

function reshaped({ text, shape: before }: Piece, shape: Shape): string {
  return before.join() === shape.join() ? text : `reshape(${text}, ${printList(shape)})`;
}

function flat(piece: Piece): string {
  return reshaped(piece, [elementCount(piece.shape)]);
}

function pointwise(operation: ArrayOperation, texts: string[]): string {
  const [a, b] = pairOf(texts);
  if (operation.op in OPERATORS) return `${a} ${OPERATORS[operation.op]} ${b}`;
  if (operation.op === 'negate') return `-${a}`;
  if (operation.op === 'assume' || operation.op === 'reveal') return a;
  if (operation.op === 'power') return `${a}^${operation.exponent}`;
  if (operation.op === 'polyval') return `polyval(${printList(operation.coefficients)}, ${a})`;
  if (operation.op !== 'curve') return `${operation.op}(${texts.join(', ')})`;
  const parameter = `(${printNumber(operation.parameter)})`;
  if (operation.name === 'power') return `${a}^${parameter}`;
  return operation.name === 'exponential' ? `${parameter}^${a}` : `${operation.name}(${a})`;
}

/** A shorter operand repeats, which broadcasting does where it stands for the last axes. */
function elementwise(operation: ArrayOperation, operands: Piece[], shape: Shape): Piece {
  const ends = ({ shape: own }: Piece): boolean =>
    own.join() === shape.slice(shape.length - own.length).join();
  if (operands.every(ends) && operands.some((each) => each.shape.length === shape.length))
    return {
      text: pointwise(
        operation,
        operands.map(({ text }) => text),
      ),
      shape,
    };
  const period = Math.min(...operands.map((each) => elementCount(each.shape)));
  const rows = (own: Shape): Shape => [elementCount(own) / period, period];
  return {
    text: pointwise(
      operation,
      operands.map((each) => reshaped(each, rows(each.shape))),
    ),
    shape: rows(shape),
  };
}

function gather({ index }: Of<'gather'>, operands: Piece[], shape: Shape): Piece {
  const length = elementCount(shape);
  const all =
    operands.length === 1
      ? itemAt(operands, 0)
      : { text: `concat([${operands.map(flat).join(', ')}])`, shape: [length] };
  return index ? { text: printPack(all.text, runsOfElements(index, shape), length), shape: [length] } : all;
}

function total({ of, count, inner }: Of<'total'>, operand: Piece): Piece {
  const { shape, text } = operand;
  const axis = shape.findIndex(
    (length, at) => length === count && elementCount(shape.slice(at + 1)) === inner,
  );
  if (axis >= 0) return { text: `${of}(${text}, axis: ${axis})`, shape: shape.toSpliced(axis, 1) };
  const outer = elementCount(shape) / count / inner;
  return { text: `${of}(${reshaped(operand, [outer, count, inner])}, axis: 1)`, shape: [outer, inner] };
}

function linear({ rows, columns, starts, indices, weights }: SparseMatrix, operand: Piece): Piece {
  const dense = Array.from({ length: rows * columns }, (): bigint | number => 0n);
  for (let row = 0; row < rows; row += 1)
    for (let entry = starts[row] ?? 0; entry < (starts[row + 1] ?? 0); entry += 1)
      dense[(indices[entry] ?? 0) * rows + row] = weights[entry] ?? 0n;
  const outer = elementCount(operand.shape) / columns;
  return {
    text: `${reshaped(operand, [outer, columns])} @ ${printArray(dense, [columns, rows])}`,
    shape: [outer, rows],
  };
}

function matmul({ rows, count, columns }: Of<'matmul'>, [a, b]: [Piece, Piece], shape: Shape): Piece {
  const stacked = (piece: Piece, height: number, width: number): string =>
    reshaped(piece, [elementCount(piece.shape) / height / width, height, width]);
  const text = `${stacked(a, rows, count)} @ ${stacked(b, count, columns)}`;
  return { text, shape: [elementCount(shape) / rows / columns, rows, columns] };
}

function pieceOf({ operation, shape }: GraphNode, operands: Piece[]): Piece {
  switch (operation.op) {
    case 'constant':
      return { text: printArray(operation.values, shape), shape };
    case 'gather':
      return gather(operation, operands, shape);
    case 'total':
      return total(operation, itemAt(operands, 0));
    case 'linear':
      return linear(operation.matrix, itemAt(operands, 0));
    case 'matmul':
      return matmul(operation, pairOf(operands), shape);
    case 'input':
    case 'opaque':
      throw new TypeError('The client computes on a value that is not revealed');
    default:
      return elementwise(operation, operands, shape);
  }
}

/**
 * The lines that compute these outputs, and for each node the name that it then has.
 * `revealed` names the revealed values, by their nodes.
 */
export function clientScript(
  { graph }: Program,
  outputs: readonly Output[],
  revealed: ReadonlyMap<number, string>,
  freshName: (stem: string) => string,
): { lines: string[]; names: Map<number, string> } {
  const needed = new Set(outputs.flatMap(({ node }) => node ?? []));
  for (const node of needed)
    if (!revealed.has(node)) for (const operand of itemAt(graph, node).operands) needed.add(operand);
  const [names, lines] = [new Map(revealed), [] as string[]];
  for (const [index, node] of graph.entries()) {
    if (!needed.has(index) || names.has(index)) continue;
    const operands = node.operands.map((at) => ({
      text: names.get(at) ?? '',
      shape: itemAt(graph, at).shape,
    }));
    const name = freshName('client');
    lines.push(`${name} = ${reshaped(pieceOf(node, operands), node.shape)}`);
    names.set(index, name);
  }
  return { lines, names };
}
