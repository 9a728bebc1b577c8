import { rangeOf } from '../../graph/nodes.ts';
import { magnitude } from '../../interval.ts';
import type { Plan } from '../../plan.ts';
import { chooseSurely } from './aim.ts';

/** Round numbers, of which none is over twice the one before. */
const RUNGS = [1, 2, 3, 5];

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
  const reaches = (index: number): boolean =>
    rung(index) > asked && chooseSurely(free.withSettings({ precision: rung(index) })) !== null;
  return reaches(coarsest)
    ? rung(bisect(coarsest, RUNGS.length * Math.floor(Math.log10(asked)), reaches))
    : null;
}
