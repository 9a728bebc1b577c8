import type { Interval } from '../../formats/common/values.ts';
import { hull, hullOf } from '../interval.ts';

/** A smooth function of one value, which CKKS computes as a polynomial. */
export interface Curve {
  name: string;
  at: (x: number) => number;
  /** Where it has a value. */
  domain: 'all' | 'positive' | 'not-negative' | 'not-zero';
  /** For a wave: one place where it peaks. It is monotonic otherwise. */
  peak?: number;
}

export const CURVES = {
  sigmoid: { name: 'sigmoid', at: (x: number): number => 1 / (1 + Math.exp(-x)), domain: 'all' },
  tanh: { name: 'tanh', at: Math.tanh, domain: 'all' },
  exp: { name: 'exp', at: Math.exp, domain: 'all' },
  log: { name: 'log', at: Math.log, domain: 'positive' },
  sqrt: { name: 'sqrt', at: Math.sqrt, domain: 'not-negative' },
  sin: { name: 'sin', at: Math.sin, domain: 'all', peak: Math.PI / 2 },
  cos: { name: 'cos', at: Math.cos, domain: 'all', peak: 0 },
} as const satisfies Record<string, Curve>;

export const RECIPROCAL: Curve = { name: '1/x', at: (x) => 1 / x, domain: 'not-zero' };

/** For an exponent that is negative or no integer. */
export function powerCurve(exponent: number): Curve {
  if (exponent === -1) return RECIPROCAL;
  const fractional = exponent > 0 ? 'not-negative' : 'positive';
  return {
    name: `x^${exponent}`,
    at: (x) => x ** exponent,
    domain: Number.isInteger(exponent) ? 'not-zero' : fractional,
  };
}

export function exponentialCurve(base: number): Curve {
  return { name: `${base}^x`, at: (x) => base ** x, domain: 'all' };
}

export function isDefinedOn({ domain }: Pick<Curve, 'domain'>, [low, high]: Interval): boolean {
  if (domain === 'not-zero') return low > 0 || high < 0;
  return domain === 'all' || low > 0 || (low === 0 && domain === 'not-negative');
}

export function curveRange({ at, peak }: Curve, [low, high]: Interval): Interval {
  if (peak === undefined) return hullOf([at(low), at(high)]);
  if (high - low >= 2 * Math.PI) return [-1, 1];
  const firstTurn = peak + Math.PI * Math.ceil((low - peak) / Math.PI);
  const turns = [firstTurn, firstTurn + Math.PI].filter((x) => x <= high);
  return hull(hullOf([at(low), at(high)]), hullOf([low, ...turns].map(at)));
}
