// The pass that writes every total but the sum with sums, products and comparisons.
import { derived, derivedData } from '../graph/derived.ts';
import type { Elementwise } from '../graph/model.ts';
import { type FormulaNode, type FormulaOf, itemAt, type Node, rangeOf } from '../graph/nodes.ts';
import { memberOf } from '../graph/operations/total.ts';
import { uniform } from '../graph/ranges.ts';

type Total = FormulaOf<'total'>;

function paired(
  node: FormulaNode,
  op: Exclude<Elementwise['op'], 'power' | 'polyval' | 'curve'>,
  a: Node,
  b: Node,
  traits?: Partial<FormulaNode>,
): Node {
  return derived(node, { op }, [a, b], (a.length >= b.length && a.type !== 'data' ? a : b).shape, traits);
}

/** The mean of the squares less the square of the mean: two levels, and no copy of the mean in each slot. */
function variance(node: FormulaNode, total: Total): Node {
  const x = itemAt(node.operands, 0);
  const mean = (values: Node): Node =>
    paired(
      node,
      'multiply',
      derived(node, { ...total, of: 'sum' }, [values], node.shape),
      derivedData(node, [1 / total.count]),
    );
  const square = (values: Node): Node => derived(node, { op: 'power', exponent: 2n }, [values], values.shape);
  return paired(node, 'subtract', mean(square(x)), square(mean(x)), { ranges: node.ranges });
}

function view(node: FormulaNode, x: Node, length: number, at: (element: number) => number): Node {
  return derived(
    node,
    { op: 'gather', index: new Int32Array(length).map((_, element) => at(element)) },
    [x],
    [1, length],
  );
}

/** 1 for the value that beats all its rivals, and 0 for the others. Each round of the array meets one rival. */
function winners(node: FormulaNode, total: Total, tolerance: number): Node {
  const { count, of } = total;
  const x = itemAt(node.operands, 0);
  const [low, high] = rangeOf(x);
  const rounds = 2 ** Math.ceil(Math.log2(count - 1));
  const roundOf = (element: number): number => Math.floor(element / x.length);
  const rival = (ahead: (element: number) => number): Node =>
    view(node, x, rounds * x.length, (element) =>
      memberOf(total, Math.floor((element % x.length) / count), (element + ahead(element)) % count),
    );
  const [own, other] = [
    rival(() => 0),
    rival((element) => (roundOf(element) < count - 1 ? roundOf(element) + 1 : 0)),
  ];
  // The rounds that only fill up a power of two are won outright.
  const bye = Array.from({ length: own.length }, (_, element) =>
    roundOf(element) < count - 1 ? 0 : high - low,
  );
  const gap =
    of === 'max' || of === 'argmax'
      ? paired(node, 'subtract', own, other)
      : paired(node, 'subtract', other, own);
  const lead = paired(node, 'add', gap, derivedData(node, bye), {
    ranges: uniform([low - high, high - low]),
  });
  const allowance = node.allowance && { ...node.allowance, tolerance, slack: 2 * node.allowance.slack };
  let wins = paired(node, 'less', derivedData(node, [0]), lead, { allowance });
  for (let half = wins.length / 2; half >= x.length; half /= 2) {
    const [first, second] = [0, half].map((start) => view(node, wins, half, (element) => start + element));
    wins = paired(node, 'multiply', first ?? wins, second ?? wins);
  }
  return wins;
}

function extreme(node: FormulaNode, total: Total): Node {
  const { count, of } = total;
  const x = itemAt(node.operands, 0);
  const isPlace = of === 'argmax' || of === 'argmin';
  if (count === 1)
    return derived(node, { op: 'multiply' }, [x, derivedData(node, [Number(!isPlace)])], node.shape);
  // Measured from the middle, a small error in the winner's 1 does the least harm.
  const [low, high] = rangeOf(node);
  const middle = derivedData(node, [(low + high) / 2]);
  const prize = isPlace
    ? derivedData(
        node,
        Array.from({ length: count }, (_, place) => place - (count - 1) / 2),
      )
    : paired(
        node,
        'subtract',
        view(node, x, x.length, (element) => memberOf(total, Math.floor(element / count), element % count)),
        middle,
      );
  const reach = Math.max(...rangeOf(prize).map(Math.abs));
  const won = paired(
    node,
    'multiply',
    winners(node, total, (node.allowance?.tolerance ?? 0) / (2 * count * reach)),
    prize,
  );
  const sum = derived(node, { op: 'total', of: 'sum', count, inner: 1 }, [won], node.shape, {
    ranges: uniform([-reach, reach]),
  });
  return paired(node, 'add', sum, middle, { ranges: node.ranges });
}

export function withSumsOnly(node: FormulaNode): Node {
  const { formula } = node;
  if (formula.op !== 'total' || formula.of === 'sum') return node;
  return formula.of === 'variance' ? variance(node, formula) : extreme(node, formula);
}
