import { chebyshevAt } from '../../graph/chebyshev.ts';
import { bestStage, type Stage } from './remez.ts';

/**
 * The sign of x in [-1, 1] as a few small polynomials, one after the other, each widening the gap around zero
 * (the composite minimax method of Lee, Lee, No and Kim). It takes tens of products where one polynomial takes thousands of terms.
 */
export interface SignFit {
  stages: {
    coefficients: number[];
    /** The noise in its result that the next stage was fitted to bear. Null for the last. */
    absorbs: number | null;
  }[];
  /** Outside the gap. */
  error: number;
}

const MOST_LEVELS = 26;
const STAGE_LEVELS = [2, 3, 4, 5];
/** The share of its value that noise may add to a stage's result, or take from it. */
const LEEWAY = 0.01;

interface Progress {
  stages: SignFit['stages'];
  gap: number;
}

function continued({ stages }: Progress, { coefficients, low, high }: Stage): Progress {
  const shrink = (1 - LEEWAY) / high;
  const stage = { coefficients: coefficients.map((value) => value * shrink), absorbs: low * shrink * LEEWAY };
  return { stages: [...stages, stage], gap: low * shrink * (1 - LEEWAY) };
}

function finished({ stages }: Progress, { coefficients, low, high }: Stage): SignFit {
  return { stages: [...stages, { coefficients, absorbs: null }], error: Math.max(1 - low, high - 1) };
}

function termsOf({ stages }: SignFit): number {
  return stages.reduce((sum, stage) => sum + stage.coefficients.length, 0);
}

/** The fit in the fewest levels, or null where there is none within what any parameters hold. */
export function fitSign(gap: number, tolerance: number): SignFit | null {
  const best = new Map<number, Progress>([[0, { stages: [], gap: Math.min(0.9, gap) }]]);
  for (let levels = 2; levels <= MOST_LEVELS; levels += 1) {
    const ways = STAGE_LEVELS.flatMap((own) => {
      const before = best.get(levels - own);
      const stage = before && bestStage(2 ** own - 1, before.gap);
      return stage ? [{ next: continued(before, stage), fit: finished(before, stage) }] : [];
    });
    const [done] = ways
      .map((way) => way.fit)
      .filter((fit) => fit.error <= tolerance)
      .toSorted((a, b) => termsOf(a) - termsOf(b));
    if (done) return done;
    const [widest] = ways.map((way) => way.next).toSorted((a, b) => b.gap - a.gap);
    if (widest) best.set(levels, widest);
  }
  return null;
}

export function signAt({ stages }: SignFit, x: number): number {
  return stages.reduce((value, stage) => chebyshevAt(stage.coefficients, value), x);
}

/** A sign for |x| = x * sign(x). Near zero a poor sign does little harm, so the gap can be wider than the tolerance. */
export function fitSignForMagnitude(tolerance: number): SignFit | null {
  for (let gap = 6 * tolerance; ; gap /= 1.5) {
    const fit = fitSign(gap, tolerance);
    if (!fit) return null;
    const within = Array.from({ length: 65 }, (_, index) => (Math.min(1, gap) * index) / 64).map(
      (x) => 1.02 * x * Math.abs(1 - signAt(fit, x)),
    );
    const error = Math.max(fit.error, ...within);
    if (error <= tolerance) return { ...fit, error };
  }
}
