import { Problem } from '../../../formats/common/diagnostic.ts';
import type { Interval } from '../../../formats/common/values.ts';
import { shown, shownRange } from '../../../formats/common/words.ts';
import { chebyshevAt, toUnit } from '../../graph/chebyshev.ts';
import {
  type Fit,
  fitOf,
  widened,
  MOST_DEGREE_FOR_A_BEND,
  MOST_DEGREE,
} from '../../arrays/approximation/chebyshev.ts';
import { remembering } from '../../arrays/approximation/memory.ts';
import { fitSign, fitSignForMagnitude, signAt, type SignFit } from '../../arrays/approximation/sign.ts';
import { type Curve } from '../../graph/curves.ts';
import { contains, magnitude } from '../../interval.ts';
import type { Approximation } from '../../program.ts';
import { absorbing } from './absorb.ts';
import { scaled, sum, times } from './algebra.ts';
import { chebyshevOf, polynomial } from './polynomial.ts';
import { zeroPadded } from './masks.ts';
import type { TermStore } from './store.ts';
import type { Term } from './term.ts';

// The pass that puts polynomials in the place of functions.

export interface FitRequest {
  store: TermStore;
  x: Term;
  range: Interval;
  /** The error that earlier approximations may have left in x. */
  slack: number;
  tolerance: number;
  /** Set where the result may need x itself too, so that a scaled copy would be work done twice. */
  reusesX?: boolean;
}

export interface Approximated {
  term: Term;
  /** Null where the function turned out to need no polynomial. */
  fit: {
    range: Interval;
    degrees: number[];
    error: number;
    exact: (x: number) => number;
    fitted: (x: number) => number;
  } | null;
}

const UNIT: Interval = [-1, 1];
const signs = remembering<SignFit | null>();

/** A shift that undoes a constant of x leaves floating point's dust. */
function withoutDust(store: TermStore, unit: Term): Term {
  const isDust =
    unit.kind === 'sum' && [unit.constant].flat().every((value) => Math.abs(Number(value)) < 1e-15);
  return isDust ? sum(store, unit.parts) : unit;
}

/** Unused slots that might lie outside [-1, 1] are made zero: one huge slot would ruin all the others. */
export function guarded(store: TermStore, unit: Term): Term {
  const safe =
    store.isEverySlot(unit.used) || contains([-1 - 1e-9, 1 + 1e-9], unit.pad)
      ? unit
      : zeroPadded(store, unit, unit.used);
  return store.fix(safe, { range: UNIT, pad: UNIT });
}

/** x brought to [-1, 1]. After a dot product or a matrix, their weights can do that, and save its level. */
function normalised({ store, x, reusesX }: FitRequest, [low, high]: Interval): Term {
  const [factor, shift] = [2 / (high - low), -(low + high) / (high - low)];
  const plain = guarded(store, withoutDust(store, scaled(store, x, factor, shift)));
  const absorbed = plain.depth > x.depth && !reusesX ? absorbing(store, x, factor) : null;
  const quick = absorbed && guarded(store, withoutDust(store, scaled(store, absorbed, 1, shift)));
  return quick && quick.depth < plain.depth ? quick : plain;
}

function single(
  request: FitRequest,
  at: Curve['at'],
  range: Interval,
  { coefficients, error }: Fit,
): Approximated {
  const { store } = request;
  const term = polynomial(store, coefficients, chebyshevOf(store, normalised(request, range)));
  const fitted = (value: number): number => chebyshevAt(coefficients, toUnit(range, value));
  return { term, fit: { range, degrees: [coefficients.length - 1], error, exact: at, fitted } };
}

export function approximateCurve(request: FitRequest, curve: Curve): Approximated {
  const { tolerance } = request;
  const range = widened(request.range, request.slack, curve);
  const fit = fitOf(curve, range, tolerance);
  if (fit.error <= tolerance) return single(request, curve.at, range, fit);
  const facts = `${curve.name} over ${shownRange(range)} must be within ${shown(tolerance)} here, and a polynomial of degree ${MOST_DEGREE} is still off by ${shown(fit.error)}.`;
  throw new Problem('too-deep', `${facts} A narrower range helps most.`);
}

function composite(request: FitRequest, reach: number, fit: SignFit): Term {
  const { store } = request;
  return fit.stages.reduce(
    (value, { coefficients, absorbs }) => {
      const result = polynomial(store, coefficients, chebyshevOf(store, value));
      return absorbs === null
        ? result
        : store.fix(result, { range: UNIT, pad: UNIT, settled: true, absorbs });
    },
    normalised(request, [-reach, reach]),
  );
}

function degreesOf({ stages }: SignFit): number[] {
  return stages.map((stage) => stage.coefficients.length - 1);
}

export function approximateSign(request: FitRequest, resolution: number): Approximated {
  const { tolerance, slack } = request;
  const reach = Math.max(resolution, magnitude(request.range) + slack);
  // A little under the resolution, so that values exactly that far apart survive the noise in them.
  const gap = (0.98 * resolution - slack) / reach;
  const fit = signs(`${gap} ${tolerance}`, () => fitSign(gap, tolerance));
  if (!fit)
    throw new Problem(
      'too-deep',
      `Telling apart differences of ${shown(resolution)} among values up to ${shown(reach)} takes more levels than any parameters hold. Set a coarser resolution.`,
    );
  const fitted = (value: number): number => signAt(fit, value / reach);
  return {
    term: composite(request, reach, fit),
    fit: { range: [-reach, reach], degrees: degreesOf(fit), error: fit.error, exact: Math.sign, fitted },
  };
}

export function approximateMagnitude(given: FitRequest): Approximated {
  const request = { ...given, reusesX: true };
  const {
    store,
    x,
    tolerance,
    range: [low, high],
  } = request;
  if (low >= 0 || high <= 0) return { term: scaled(store, x, low >= 0 ? 1 : -1), fit: null };
  const range = widened(request.range, request.slack, { domain: 'all' });
  const direct = fitOf({ name: 'abs', at: Math.abs }, range, tolerance, MOST_DEGREE_FOR_A_BEND);
  if (direct.error <= tolerance) return single(request, Math.abs, range, direct);
  const reach = magnitude(range);
  const fit = signs(`abs ${tolerance / reach}`, () => fitSignForMagnitude(tolerance / reach));
  if (!fit)
    throw new Problem(
      'too-deep',
      `A bend at zero over ${shownRange(range)}, to within ${shown(tolerance)}, takes more levels than any parameters hold.`,
    );
  const fitted = (value: number): number => value * signAt(fit, value / reach);
  return {
    term: times(store, x, composite(request, reach, fit)),
    fit: { range, degrees: degreesOf(fit), error: fit.error * reach, exact: Math.abs, fitted },
  };
}

export function plotted({
  range: [low, high],
  exact,
  fitted,
}: NonNullable<Approximated['fit']>): Approximation['curve'] {
  const x = Array.from({ length: 257 }, (_, index) => low + ((high - low) * index) / 256);
  return { x, exact: x.map((value) => exact(value)), fitted: x.map(fitted) };
}
