// A product of two secret matrices.
import { hull } from '../../interval.ts';
import { derived } from '../../graph/derived.ts';
import { type FormulaNode, type FormulaOf, itemAt, pairOf, rangeOf } from '../../graph/nodes.ts';
import { factorsOf } from '../../graph/operations/matmul.ts';
import { uniform } from '../../graph/ranges.ts';
import { refuseTooMany } from '../cost.ts';
import type { Planner } from '../planner.ts';
import { sum, times } from '../terms/algebra.ts';
import type { Part } from '../terms/term.ts';
import { elementsBy, type Placed, type Tile } from '../tiles.ts';
import { layoutBothWays } from './both-ways.ts';
import { bestBlocking, byDots } from './dots.ts';
import { placeTotal, totalIn } from './total.ts';

type Matmul = FormulaOf<'matmul'>;

/** A slot for each product makes the request grow with the cube of the size, so it may fill only this many ciphertexts. */
const MOST_TILES = 4;

/** A slot for each product of two values, and then totals. It takes few rotations, and many ciphertexts. */
function productByProduct(planner: Planner, node: FormulaNode, operation: Matmul): Placed {
  const { count } = operation;
  const shape = [node.length, count];
  const factors = node.operands.map((operand, side) => {
    const index = elementsBy(node.length * count, (product) =>
      itemAt(factorsOf(operation, Math.floor(product / count), product % count), side),
    );
    return derived(node, { op: 'gather', index }, [operand], shape, { ranges: uniform(rangeOf(operand)) });
  });
  const [products, total] = [derived(node, { op: 'multiply' }, factors, shape), { count, inner: 1 }];
  const layout = layoutBothWays(planner, node, operation);
  const inTurn = layout && totalIn(planner, node, products, total, layout);
  if (inTurn)
    return {
      ...inTurn,
      why: 'The matrix is multiplied from both sides in turn, so each product leaves its result where the next one needs it.',
    };
  const placed = placeTotal(planner, node, products, total);
  return {
    ...placed,
    why: 'Each product of two values has a slot of its own, and rotations add up those of each result.',
  };
}

/** The first and the number of each block along an axis, as even as they can be. */
function blocksOf(size: number, most: number): [number, number][] {
  const each = Math.ceil(size / Math.ceil(size / most));
  return Array.from({ length: Math.ceil(size / each) }, (_, block) => [
    block * each,
    Math.min(each, size - block * each),
  ]);
}

/**
 * The method of Jiang, Kim, Lauter and Song (2018). Row i of the left matrix is shifted by i, and column j of the right by
 * j. Then d products, with a turn of each side between them, give the result. Both are written out beyond their edges here,
 * so a turn needs no mask, and two keys serve all.
 */
function skewed(planner: Planner, node: FormulaNode, { rows, count, columns }: Matmul): Placed {
  const { store, pool } = planner;
  const [a, b] = pairOf(node.operands);
  const most = Math.floor((Math.sqrt(store.row) + 1) / 2);
  const [down, along, across] = [blocksOf(rows, most), blocksOf(count, most), blocksOf(columns, most)];
  refuseTooMany((node.length / rows / columns) * down.length * across.length * count, 'ciphertexts');
  const stride = itemAt(across, 0)[1] + itemAt(along, 0)[1] - 1;
  const grid = (height: number, width: number, at: (i: number, j: number) => number): Int32Array =>
    elementsBy(height * stride, (slot) =>
      slot % stride < width ? at(Math.floor(slot / stride), slot % stride) : -1,
    );
  const block = (stack: number, [top, height]: [number, number], [left, width]: [number, number]): Tile => {
    const parts = along.flatMap(([first, depth]) => {
      let x = store.fix(
        planner.fetch(
          a,
          grid(height, stride, (i, j) => (stack * rows + top + i) * count + first + ((i + j) % depth)),
        ),
      );
      let y = store.fix(
        planner.fetch(
          b,
          grid(
            itemAt(down, 0)[1] + depth - 1,
            width,
            (i, j) => (stack * count + first + ((i + j) % depth)) * columns + left + j,
          ),
        ),
      );
      return Array.from({ length: depth }, (_, step): Part => {
        if (step > 0)
          [x, y] = [
            store.turn(x, 1, 'moves the left matrix one column on'),
            store.turn(y, stride, 'moves the right matrix one row on'),
          ];
        return { term: times(store, x, y), factor: 1n };
      });
    });
    const elements = grid(height, width, (i, j) => (stack * rows + top + i) * columns + left + j);
    const total = sum(store, parts);
    return {
      elements,
      term: store.fix(total, {
        used: pool.usedBy(elements),
        range: rangeOf(node),
        pad: hull(total.range, total.pad),
      }),
    };
  };
  const stacks = Array.from({ length: node.length / rows / columns }, (_, stack) => stack);
  const tiles = stacks.flatMap((stack) =>
    down.flatMap((vertical) => across.map((horizontal) => block(stack, vertical, horizontal))),
  );
  return {
    tiles,
    why: `Both matrices lie skewed, with rows ${stride} slots apart, so that ${count} products and two keys give the result.`,
  };
}

export function placeMatmul(planner: Planner, node: FormulaNode, operation: Matmul): Placed {
  const { rows, count, columns } = operation;
  const isSquarish =
    Math.min(rows, count, columns) > 1 &&
    node.operands.every(({ type }) => type !== 'data') &&
    node.length / rows / columns <= 64;
  const dots =
    isSquarish && node.length === rows * columns && count >= 2 * Math.max(rows, columns)
      ? bestBlocking(operation, planner.store.row)
      : null;
  const choices = [
    () => dots && byDots(planner, node, operation, dots),
    () =>
      isSquarish && (!dots || count <= 8 * Math.max(rows, columns)) ? skewed(planner, node, operation) : null,
    () =>
      !isSquarish || node.length * count <= MOST_TILES * planner.store.slots
        ? productByProduct(planner, node, operation)
        : null,
  ];
  return planner.ledger.cheapest(choices) ?? productByProduct(planner, node, operation);
}
