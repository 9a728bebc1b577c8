import { itemAt, rangeOf } from '../../graph/nodes.ts';
import { magnitude } from '../../interval.ts';
import type { Plan } from '../../plan.ts';
import { chooseSurely } from './aim.ts';

/** Round numbers, of which none is over twice the one before. */
const RUNGS = [1, 2, 3, 5];

/** Steps down from the finest rung that is sure. */
const FINER = [1, 0.85, 0.75, 0.65, 0.55, 0.5, 0.45, 0.4];
/**
 * A forecast from samples is three times the largest error drawn. One row can be that far off, but over a large batch the
 * largest error hardly varies, and twice is enough.
 */
const LARGE_BATCH = 32;
const LEEWAY_BITS = Math.log2(3 / 2);

function rung(index: number): number {
  return Number(`${RUNGS.at(index % RUNGS.length)}e${Math.floor(index / RUNGS.length)}`);
}

export function withFreeSizes(plan: Plan): Plan {
  return plan.withSettings({ degree: undefined, coeffModulus: undefined, scale: undefined });
}

/** The last whole number from `holding` towards `failing` of which `test` is true, where it is of `holding`. */
export function bisect(holding: number, failing: number, test: (at: number) => boolean): number {
  if (Math.abs(holding - failing) <= 1) return holding;
  const middle = Math.floor((holding + failing) / 2);
  return test(middle) ? bisect(middle, failing, test) : bisect(holding, middle, test);
}

/** The finest round precision, coarser than what the script asks for, that some parameters reach. */
export function reachablePrecision(plan: Plan): number | null {
  const free = withFreeSizes(plan);
  const largest = Math.max(
    1,
    ...plan.checked.outputs.map(({ node }) => (node ? magnitude(rangeOf(node)) : 0)),
  );
  const asked = plan.settings.precision ?? 1e-3;
  // Past a tenth of the largest value, a result says nothing.
  const coarsest = RUNGS.length * Math.min(12, Math.floor(Math.log10(largest)) - 1);
  const reaches = (precision: number, leewayBits = 0): boolean =>
    precision > asked && chooseSurely(free.withSettings({ precision }), leewayBits) !== null;
  if (!reaches(rung(coarsest))) return null;
  const sure = rung(
    bisect(coarsest, RUNGS.length * Math.floor(Math.log10(asked)), (at) => reaches(rung(at))),
  );
  if (!plan.checked.outputs.every(({ node }) => node?.sampled)) return sure;
  const isLarge = plan.checked.outputs.every(
    ({ node }) => node && node.shape.length > 1 && itemAt(node.shape, 0) >= LARGE_BATCH,
  );
  const finer = (at: number): number => Number((sure * itemAt(FINER, at)).toPrecision(2));
  return finer(bisect(0, FINER.length, (at) => reaches(finer(at), isLarge ? LEEWAY_BITS : 0)));
}
