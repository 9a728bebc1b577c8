import type { Interval } from '../../formats/common/values.ts';
import { hull, hullOf } from '../interval.ts';
import type { CurveName } from './model.ts';

/** A function of one value, which CKKS computes as a polynomial. */
export interface Curve {
  name: string;
  at: (x: number) => number;
  /** Where it has a value. */
  domain: 'all' | 'positive' | 'not-negative' | 'not-zero';
  /** For a wave: one place where it peaks. */
  peak?: number;
  /** Where it turns, for one that falls and then rises. All others are monotonic. */
  lowest?: number;
}

/** By the series whose terms are all positive, so that none cancel. From 6 on, it is 1 to a float's last bit. */
function erf(x: number): number {
  if (Math.abs(x) >= 6) return Math.sign(x);
  let sum = x;
  for (let n = 1, term = x; Math.abs(term) > 1e-17 * Math.abs(sum); n += 1) {
    term *= (2 * x * x) / (2 * n + 1);
    sum += term;
  }
  return (2 / Math.sqrt(Math.PI)) * Math.exp(-x * x) * sum;
}

const CURVES: Readonly<Record<Exclude<CurveName, 'power' | 'exponential'>, Omit<Curve, 'name'>>> = {
  sigmoid: { at: (x) => 1 / (1 + Math.exp(-x)), domain: 'all' },
  tanh: { at: Math.tanh, domain: 'all' },
  exp: { at: Math.exp, domain: 'all' },
  log: { at: Math.log, domain: 'positive' },
  sqrt: { at: Math.sqrt, domain: 'not-negative' },
  sin: { at: Math.sin, domain: 'all', peak: Math.PI / 2 },
  cos: { at: Math.cos, domain: 'all', peak: 0 },
  erf: { at: erf, domain: 'all' },
  gelu: { at: (x) => (x * (1 + erf(x / Math.SQRT2))) / 2, domain: 'all', lowest: -0.7517915246935645 },
  gelu_tanh: {
    at: (x) => (x * (1 + Math.tanh(Math.sqrt(2 / Math.PI) * (x + 0.044715 * x ** 3)))) / 2,
    domain: 'all',
    lowest: -0.7524614220710163,
  },
  silu: { at: (x) => x / (1 + Math.exp(-x)), domain: 'all', lowest: -1.278464542761074 },
  softplus: { at: (x) => Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x))), domain: 'all' },
};

/** For an exponent that is negative or no integer. */
function powerCurve(exponent: number): Curve {
  if (exponent === -1) return { name: '1/x', at: (x) => 1 / x, domain: 'not-zero' };
  const fractional = exponent > 0 ? 'not-negative' : 'positive';
  return {
    name: `x^${exponent}`,
    at: (x) => x ** exponent,
    domain: Number.isInteger(exponent) ? 'not-zero' : fractional,
  };
}

export function curveOf({ name, parameter }: { name: CurveName; parameter: number }): Curve {
  if (name === 'power') return powerCurve(parameter);
  if (name === 'exponential') return { name: `${parameter}^x`, at: (x) => parameter ** x, domain: 'all' };
  return { name, ...CURVES[name] };
}

export function isDefinedOn({ domain }: Pick<Curve, 'domain'>, [low, high]: Interval): boolean {
  if (domain === 'not-zero') return low > 0 || high < 0;
  return domain === 'all' || low > 0 || (low === 0 && domain === 'not-negative');
}

export function curveRange({ at, peak, lowest }: Curve, [low, high]: Interval): Interval {
  const turn = Math.min(high, Math.max(low, lowest ?? low));
  if (peak === undefined) return hullOf([at(low), at(turn), at(high)]);
  if (high - low >= 2 * Math.PI) return [-1, 1];
  const firstTurn = peak + Math.PI * Math.ceil((low - peak) / Math.PI);
  const turns = [firstTurn, firstTurn + Math.PI].filter((x) => x <= high);
  return hull(hullOf([at(low), at(high)]), hullOf([low, ...turns].map(at)));
}
