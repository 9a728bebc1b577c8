// A product of two secret matrices whose shared axis is long, as in X.T @ X: that axis runs along the slots.
import { hull } from '../../interval.ts';
import { folded, powerOfTwoFrom } from '../leading.ts';
import { times } from '../terms/algebra.ts';

import { zeroPadded } from '../terms/masks.ts';
import type { Term } from '../terms/term.ts';
import { allRound, elementsBy, holdsAny, type Placed, type Tile } from '../tiles.ts';
import { added } from './total.ts';
import { type FormulaNode, type FormulaOf, itemAt, type Node, pairOf, rangeOf } from '../../graph/nodes.ts';
import { COSTS, refuseTooMany } from '../cost.ts';
import type { Planner } from '../planner.ts';

type Matmul = FormulaOf<'matmul'>;

/** A ciphertext has `width` rows of the left matrix, or columns of the right, and `run` values of each. */
interface Blocking {
  width: number;
  run: number;
  cost: number;
}

function blocking({ rows, count, columns }: Matmul, width: number, row: number): Blocking {
  const run = Math.min(row / width, powerOfTwoFrom(count));
  const [down, across, along] = [rows / width, columns / width, count / run].map(Math.ceil) as [
    number,
    number,
    number,
  ];
  const results = down * across * width;
  const rotations = across * along * (width - 1) + results * Math.log2(run);
  const others = (down + across) * along * COSTS.input + results * (along * COSTS.product + COSTS.tile);
  return { width, run, cost: rotations * COSTS.rotation + others };
}

export function bestBlocking(operation: Matmul, row: number): Blocking {
  const most = Math.min(row, powerOfTwoFrom(Math.max(operation.rows, operation.columns)));
  return Array.from({ length: Math.log2(most) + 1 }, (_, bits) => blocking(operation, 2 ** bits, row)).reduce(
    (best, each) => (each.cost < best.cost ? each : best),
  );
}

/** Each turn of the right matrix by one column gives a diagonal of the result. */
export function byDots(
  planner: Planner,
  node: FormulaNode,
  operation: Matmul,
  { width, run }: Blocking,
): Placed {
  const { store, pool } = planner;
  const { rows, count, columns } = operation;
  const [a, b] = pairOf(node.operands);
  const starts = (size: number, each: number): number[] =>
    Array.from({ length: Math.ceil(size / each) }, (_, block) => block * each);
  refuseTooMany(
    starts(rows, width).length * starts(columns, width).length * width * starts(count, run).length,
    'ciphertexts',
  );
  const tilesOf = (operand: Node, at: (lane: number, part: number) => number): Term[] =>
    starts(count, run).map((first) => {
      const own = elementsBy(width * run, (slot) =>
        first + (slot % run) < count ? at(Math.floor(slot / run), first + (slot % run)) : -1,
      );
      const elements = width > 1 ? allRound(own, width * run, store.row) : own;
      return store.fix(zeroPadded(store, planner.fetch(operand, elements), pool.usedBy(elements)));
    });
  const block = (top: number, left: number): Tile[] => {
    const lefts = tilesOf(a, (lane, part) => (top + lane < rows ? (top + lane) * count + part : -1));
    let rights = tilesOf(b, (lane, part) => (left + lane < columns ? part * columns + left + lane : -1));
    return starts(width, 1).flatMap((shift) => {
      if (shift > 0)
        rights = rights.map((term) => store.turn(term, run, 'moves the right matrix one column on'));
      const elements = elementsBy(width * run, (slot) => {
        const [i, j] = [top + slot / run, left + ((slot / run + shift) % width)];
        return slot % run === 0 && i < rows && j < columns ? i * columns + j : -1;
      });
      const products = added(
        store,
        lefts.map((term, index) => times(store, term, itemAt(rights, index))),
      );
      const total = folded(store, products, 1, run, `adds up the ${run} slots of each total`);
      const pad = hull(total.range, total.pad);
      return holdsAny(elements)
        ? [{ elements, term: store.fix(total, { used: pool.usedBy(elements), range: rangeOf(node), pad }) }]
        : [];
    });
  };
  return {
    tiles: starts(rows, width).flatMap((top) => starts(columns, width).flatMap((left) => block(top, left))),
    why: `The ${count} products of each result lie side by side, and rotations add them up.`,
  };
}
