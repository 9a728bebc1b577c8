import { rangeOf } from '../graph/nodes.ts';
import { magnitude } from '../interval.ts';
import type { Plan } from '../plan.ts';
import { chooseSurely } from './sure.ts';
import type { Chosen } from '../levels/choice/choose.ts';

/** Round numbers, of which none is over twice the one before. */
const RUNGS = [1, 2, 3, 5];

export interface Reached {
  chosen: Chosen;
  precision: number;
}

function rung(index: number): number {
  return Number(`${RUNGS.at(index % RUNGS.length)}e${Math.floor(index / RUNGS.length)}`);
}

export function withFreeSizes(plan: Plan): Plan {
  return plan.withSettings({ degree: undefined, coeffModulus: undefined, scale: undefined });
}

export function writesSizes({ settings: { degree, coeffModulus, scale } }: Plan): boolean {
  return [degree, coeffModulus, scale].some((size) => size !== undefined);
}

/** The last whole number from `holding` towards `failing` of which `test` is true, where it is of `holding`. */
export function bisect(holding: number, failing: number, test: (at: number) => boolean): number {
  if (Math.abs(holding - failing) <= 1) return holding;
  const middle = Math.floor((holding + failing) / 2);
  return test(middle) ? bisect(middle, failing, test) : bisect(holding, middle, test);
}

/** Past a tenth of the largest value, a result says nothing. */
export function coarsestUseful({ checked }: Plan): number {
  const largest = Math.max(1, ...checked.outputs.map(({ node }) => (node ? magnitude(rangeOf(node)) : 0)));
  return Number(`1e${Math.min(12, Math.floor(Math.log10(largest)) - 1)}`);
}

/** The finest round precision, coarser than `asked` and at most the power of ten `most`, that some parameters are sure to reach. */
export function surelyReached(
  plan: Plan,
  asked = plan.settings.precision ?? 1e-3,
  most = coarsestUseful(plan),
): Reached | null {
  const [free, coarsest] = [withFreeSizes(plan), RUNGS.length * Math.round(Math.log10(most))];
  let best: Reached | null = null;
  const reaches = (at: number): boolean => {
    const precision = rung(at);
    const chosen = precision > asked ? chooseSurely(free.withSettings({ precision })) : null;
    if (chosen) best = { chosen, precision };
    return chosen !== null;
  };
  if (reaches(coarsest)) bisect(coarsest, RUNGS.length * Math.floor(Math.log10(asked)), reaches);
  return best;
}
