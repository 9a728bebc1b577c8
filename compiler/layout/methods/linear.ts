// A cleartext linear map on each row of a batch. Rows lie side by side in lanes, and the diagonal method moves whole lanes.
import { shortestTurn } from '../../../formats/parameters/galois.ts';
import type { Layout, SparseMatrix } from '../../graph/model.ts';
import { type FormulaNode, itemAt, type Node, rangeOf } from '../../graph/nodes.ts';
import { blockDiagonal, gainOf } from '../../graph/sparse.ts';
import { hull, isZero, magnitude, product, ZERO } from '../../interval.ts';
import { COSTS, withDepth } from '../cost.ts';
import { folded, powerOfTwoFrom } from '../leading.ts';
import { mapsOverPartialSums, type Planner } from '../planner.ts';
import { isZeroOutside } from '../terms/masks.ts';
import { leading } from '../terms/slot-set.ts';
import type { Term } from '../terms/term.ts';
import { allRound, elementsBy, holdsAny, inOrder, type Placed, type Tile } from '../tiles.ts';
import { applyWeights, bestSplit, Diagonals, weighing } from './diagonals.ts';
import {
  byCopies,
  overRuns,
  direct,
  eachProduct,
  inPlace,
  type LinearPlan,
  overWindows,
  repeated,
  repeating,
  unfolded,
  unfolding,
  wide,
  windowsOf,
} from './linear-plans.ts';

/** Below this many weights, a list is not worth a second encryption. */
const LARGE_MAP = 2 ** 14;
/** The most entries of a batch's map that are written out one by one. */
const MOST_ENTRIES = 2 ** 21;
/** Galois keys are a cost that a request with none is spared altogether. */
const WITHOUT_KEYS = 0.4;
/** A plan that trades calls for keys makes the first request larger, so it has to win clearly. */
const WITH_MORE_KEYS = 1.2;
/** A list has few keys in any case, so its rotations are weighed as if the keys served this many requests. */
const RUNS_OF_A_LIST = 8;
const WHY = 'lines the values up with the weights';

interface LinearJob {
  planner: Planner;
  node: FormulaNode;
  operand: Node;
  matrix: SparseMatrix;
}

/** What a plan takes for one block of a batch. */
interface Work {
  sources: number;
  results: number;
  diagonals: number;
  offsets: number[];
  /** Between the positions that are added up. */
  stride: number;
  folds: number;
}

interface Candidate {
  cost: number;
  lanes: number;
  matrix: SparseMatrix;
  plan: () => LinearPlan;
}

/** A tile of one block of the batch, from the features in its positions. */
function spreadOver(
  features: Int32Array,
  lanes: number,
  block: number,
  width: number,
  length: number,
): Int32Array {
  return elementsBy(features.length * lanes, (slot) => {
    const feature = features[Math.floor(slot / lanes)] ?? -1;
    const element = (block * lanes + (slot % lanes)) * width + feature;
    return feature < 0 || element >= length ? -1 : element;
  });
}

function strideOf({ period, backward }: LinearPlan): number {
  return (period ?? 0) * (backward ? -1 : 1);
}

function blocksOf({ operand, matrix }: LinearJob, lanes: number): number {
  return Math.ceil(operand.length / matrix.columns / lanes);
}

function turnsOfFolds(stride: number, folds: number, row: number): number[] {
  return Array.from({ length: Math.log2(folds) }, (_, bit) => shortestTurn(stride * 2 ** bit, row));
}

function costOf(job: LinearJob, lanes: number, work: Work, ofSources: number): number {
  const { ledger, store } = job.planner;
  const blocks = blocksOf(job, lanes);
  const turns = turnsOfFolds(work.stride * lanes, work.folds, store.row);
  const split = bestSplit(ledger, store.row, lanes, work.offsets, {
    sources: blocks * work.sources,
    results: blocks * work.results,
  });
  const each =
    work.diagonals * (lanes === store.row ? COSTS.factor : COSTS.weights) +
    work.results * (turns.length * COSTS.rotation + COSTS.tile);
  const cost = blocks * (each + ofSources) + split.cost + ledger.costOfKeys(turns);
  return lanes === store.row && ledger.keys.size === 0 ? WITHOUT_KEYS * cost : cost;
}

function counted(job: LinearJob, lanes: number, plan: LinearPlan, ofSources: number): Candidate {
  const [diagonals, offsets] = [new Set<number>(), new Set<number>()];
  eachProduct(plan, job.matrix, (result, source, offset) => {
    if (diagonals.size < diagonals.add((result * 2 ** 15 + source) * 2 ** 17 + offset).size)
      offsets.add(offset);
  });
  const work = {
    sources: plan.sources.length,
    results: plan.targets.length,
    diagonals: diagonals.size,
    offsets: [...offsets],
    stride: strideOf(plan),
    folds: plan.folds,
  };
  return { cost: costOf(job, lanes, work, ofSources), lanes, matrix: job.matrix, plan: () => plan };
}

/** For an operand that the client packs: every number of lanes, and of copies. */
function freeCandidates(job: LinearJob): Candidate[] {
  const { planner, operand, matrix } = job;
  const { row } = planner.store;
  const [batch, windows] = [operand.length / matrix.columns, windowsOf(matrix)];
  const powersUpTo = (most: number): number[] =>
    Array.from({ length: Math.log2(most) + 1 }, (_, bits) => 2 ** bits);
  const counts = [
    ...new Set([...powersUpTo(Math.min(row, powerOfTwoFrom(batch))), ...(batch >= row / 8 ? [row] : [])]),
  ];
  // Far fewer lanes than the batch has rows only mean more rotations.
  return counts.slice(-6).flatMap((lanes) => {
    const perRow = row / lanes;
    const byWindows = powersUpTo(powerOfTwoFrom(windows.members)).map((copies): Candidate => {
      const sizes = unfolding(windows, perRow, copies);
      const [sources, results, each] = [
        sizes.across * sizes.sources,
        sizes.across * sizes.results,
        Math.min(sizes.taps, sizes.members),
      ];
      const offsets = Array.from(
        { length: each },
        (_, step) => step * sizes.width * (sizes.taps > sizes.members ? -1 : 1),
      );
      const work = {
        sources,
        results,
        diagonals: sources * sizes.results * each,
        offsets,
        stride: sizes.members * sizes.width,
        folds: Math.max(1, sizes.taps / sizes.members),
      };
      return {
        cost: costOf(job, lanes, work, sources * COSTS.input),
        lanes,
        matrix,
        plan: () => unfolded(windows, matrix, perRow, sizes),
      };
    });
    const plain = repeated(matrix.columns, perRow);
    const asItIs =
      windows.columns.length > 1 ? [direct(plain, matrix, perRow), overWindows(plain, matrix, perRow)] : [];
    return [
      ...byWindows,
      ...asItIs.flatMap((plan) => (plan ? counted(job, lanes, plan, plain.length * COSTS.input) : [])),
    ];
  });
}

/** The features in each position, where this layout has the rows of a batch in so many lanes. */
function inLanes(job: LinearJob, layout: Layout, lanes: number): Layout | null {
  const { planner, operand, matrix } = job;
  const first = layout.filter((elements) =>
    elements.some((element) => element >= 0 && element < matrix.columns),
  );
  const sources = first.map((elements) =>
    elementsBy(Math.ceil(elements.length / lanes), (position) => elements[position * lanes] ?? -1),
  );
  if (
    sources.some((features) => features.some((feature) => feature >= matrix.columns)) ||
    sources.length * blocksOf(job, lanes) !== layout.length
  )
    return null;
  const known = new Set(layout.map((elements) => planner.pool.intern(elements)));
  const isThere = (block: number): boolean =>
    sources.every((features) =>
      known.has(planner.pool.intern(spreadOver(features, lanes, block, matrix.columns, operand.length))),
    );
  return Array.from({ length: blocksOf(job, lanes) }).every((_, block) => isThere(block)) ? sources : null;
}

/** The results lie far apart, and a further map pays for bringing them together. */
function copiesCandidates(job: LinearJob, sources: Layout, lanes: number): Candidate[] {
  const { planner, node, matrix } = job;
  const maps = mapsOverPartialSums(planner, node);
  const plan = maps && byCopies(sources, matrix, planner.store.row / lanes);
  if (!plan) return [];
  const extent = (plan.period ?? 0) * plan.folds * lanes;
  const turns = maps.length > 0 ? turnsOfFolds(extent, planner.store.row / extent, planner.store.row) : [];
  const own = counted(job, lanes, plan, maps.length * turns.length * COSTS.rotation);
  return [{ ...own, cost: WITH_MORE_KEYS * (own.cost + planner.ledger.costOfKeys(turns)) }];
}

function fixedCandidates(job: LinearJob, sources: Layout, lanes: number, each: SparseMatrix): Candidate[] {
  const { planner, operand, matrix } = job;
  const perRow = planner.store.row / lanes;
  const plans = [
    repeating(sources, matrix, perRow),
    direct(sources, matrix, perRow),
    overWindows(sources, matrix, perRow) ?? inPlace(sources, matrix, perRow, each),
    overRuns(sources, matrix, perRow),
  ];
  const candidates = [
    ...plans.filter((plan) => plan !== null).map((plan) => counted(job, lanes, plan, 0)),
    ...copiesCandidates(job, sources, lanes),
  ];
  if (matrix.columns > Math.min(matrix.rows, perRow / 2, 256) || plans[1]?.ring !== perRow) return candidates;
  const [copies, before] = [
    repeated(matrix.columns, perRow),
    planner.fetch(operand, spreadOver(itemAt(sources, 0), lanes, 0, matrix.columns, operand.length)),
  ];
  const term = planner.fetch(
    operand,
    spreadOver(itemAt(copies, 0), lanes, 0, matrix.columns, operand.length),
  );
  const plan = repeating(copies, matrix, perRow) ?? direct(copies, matrix, perRow);
  return [
    ...candidates,
    counted(
      job,
      lanes,
      plan,
      withDepth(planner.ledger.workOf([term]), Math.max(0, term.depth - before.depth)),
    ),
  ];
}

function candidatesFor(job: LinearJob): Candidate[] {
  const { planner, operand, matrix } = job;
  const layout = planner.isFree(operand) ? null : planner.naturalLayout(operand);
  if (!layout) return freeCandidates(job);
  const batch = operand.length / matrix.columns;
  for (let lanes = batch > 1 ? planner.store.row : 1; lanes >= 1; lanes /= 2) {
    const sources = inLanes(job, layout, lanes);
    if (sources) return fixedCandidates(job, sources, lanes, matrix);
  }
  if (batch * matrix.indices.length > MOST_ENTRIES) return freeCandidates(job);
  return fixedCandidates({ ...job, matrix: blockDiagonal(matrix, batch) }, layout, 1, matrix);
}

/** A list stays in the leading slots, and leaves zeros after it unless it has few rows. */
function planForList({ planner, operand, matrix }: LinearJob): LinearPlan {
  const { store } = planner;
  const { rows, columns } = matrix;
  if (columns >= 2 * powerOfTwoFrom(rows) && rows < store.row) return wide(matrix, store.row);
  const reach = columns * powerOfTwoFrom((rows + columns - 1) / columns);
  // Over copies of the list, the diagonals wrap around, and there are only as many as columns.
  const repeats =
    reach <= store.row && isZeroOutside(store, planner.move(operand, inOrder(columns)), leading(columns));
  return direct(
    [elementsBy(repeats ? reach : columns, (slot) => slot % columns)],
    matrix,
    store.row,
    store.slots,
  );
}

function build(
  { planner, node, operand, matrix }: LinearJob,
  plan: LinearPlan,
  lanes: number,
  get: Planner['fetch'],
): Placed {
  const { store, pool, ledger } = planner;
  const { perRow, period, folds } = plan;
  const collected = plan.targets.map(() => new Diagonals());
  eachProduct(plan, matrix, (result, ...product) => collected[result]?.put(...product));
  const diagonals = collected.map(({ all }) => all);
  const blocks = blocksOf({ planner, node, operand, matrix }, lanes);
  ledger.announce((blocks * diagonals.flat().length) / (perRow === 1 ? 2 : 1));
  const offsets = [...new Set(diagonals.flat().map(({ offset }) => offset))];
  const runs = planner.isLeading(node) ? RUNS_OF_A_LIST : blocks;
  const split = bestSplit(ledger, store.row, lanes, offsets, {
    sources: runs * plan.sources.length,
    results: runs * plan.targets.length,
  });
  const isRound = period !== null && period * folds >= plan.ring;
  const weights = diagonals.map((own) =>
    weighing(store, own, split, { lanes, ring: isRound ? period * folds : perRow }),
  );
  // A rotation before the rescale adds next to no noise, which lets an array do with smaller primes.
  const settled = store.modulus !== null || planner.isLeading(node) || perRow === 1;
  const tilesOf = (block: number): Tile[] => {
    const sources = plan.sources.map((features) =>
      spreadOver(features, lanes, block, matrix.columns, operand.length),
    );
    const terms = sources.map((elements): Term =>
      store.fix(holdsAny(elements) ? get(operand, elements) : store.rawSum([], store.reduce(0n)), {
        settled,
      }),
    );
    const isFull =
      (block + 1) * lanes * matrix.columns <= operand.length && (perRow > 1 || store.slots === store.row);
    const leaks =
      (period !== null && !isRound) ||
      (!isFull &&
        sources.some(
          (elements, index) => !isZeroOutside(store, itemAt(terms, index), pool.usedBy(elements)),
        ));
    const most = leaks
      ? product(
          gainOf(matrix),
          magnitude(
            terms.map(({ range, pad }) => (isFull || isZero(pad) ? range : hull(range, pad))).reduce(hull),
          ),
        )
      : 0;
    return applyWeights(store, terms, weights, lanes, WHY).flatMap((term, result) => {
      const rows = itemAt(plan.targets, result);
      const elements = spreadOver(
        isRound ? allRound(rows, period, perRow) : rows,
        lanes,
        block,
        matrix.rows,
        node.length,
      );
      const total = folded(store, term, strideOf(plan) * lanes, folds, 'adds up the parts of each row');
      return holdsAny(elements)
        ? [
            {
              elements,
              term: store.fix(total, {
                used: pool.usedBy(elements),
                range: rangeOf(node),
                pad: leaks ? [-most, most] : ZERO,
              }),
            },
          ]
        : [];
    });
  };
  const batchWhy =
    perRow === 1
      ? 'Each value of a row has a ciphertext of its own, with the batch across the slots, so nothing is rotated.'
      : `Up to ${lanes} rows of the batch lie side by side. ${plan.why}`;
  return {
    tiles: Array.from({ length: blocks }, (_, block) => tilesOf(block)).flat(),
    why: lanes > 1 ? batchWhy : plan.why,
  };
}

export function placeLinear(
  planner: Planner,
  node: FormulaNode,
  operand: Node,
  matrix: SparseMatrix,
): Placed {
  const job = { planner, node, operand, matrix };
  const isLast = planner
    .demands(node)
    .readers.values()
    .every((reader) => reader.type === 'formula' && reader.client);
  const repacks = isLast && planner.isFree(operand) && matrix.indices.length >= LARGE_MAP;
  if (planner.isLeading(node) && planner.isLeading(operand) && !repacks)
    return build(job, planForList(job), 1, planner.move);
  const best = candidatesFor(job).reduce((least, candidate) =>
    candidate.cost < least.cost ? candidate : least,
  );
  return build({ ...job, matrix: best.matrix }, best.plan(), best.lanes, planner.fetch);
}
