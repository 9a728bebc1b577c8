// Operations element by element, with NumPy's broadcasting.
import type { Scalar } from '../../../formats/common/values.ts';
import { shown } from '../../../formats/common/words.ts';
import { isWhole } from '../../clear/scalar.ts';
import type { CurveName, Elementwise, Ranges, Shape } from '../../graph/model.ts';
import { type Assumed, isClient, type Node, rangeOf, valuesOf } from '../../graph/nodes.ts';
import { pairRanges, shortened } from '../../graph/ranges.ts';
import { broadcastShape, sameShape, shownShape } from '../../graph/shapes.ts';
import { overlap } from '../../interval.ts';
import { apply, checkSameRows, constant, isSecret, knownData, number } from '../apply.ts';
import { checkWithin } from '../../graph/within.ts';
import { problem } from '../problems.ts';
import type { Site } from '../scope.ts';
import { broadcastTo } from './moving.ts';

function mismatch({ span }: Site, a: Node, b: Node): never {
  const [left, right] = a.label === b.label ? ['The left side', 'the right side'] : [a.label, b.label];
  const message =
    a.shape.length === 1 && b.shape.length === 1
      ? `${left} has ${a.length} values and ${right} has ${b.length}. A formula pairs values one by one, so the lengths must be equal, or one of them 1.`
      : `${left} has the shape ${shownShape(a.shape)} and ${right} has ${shownShape(b.shape)}. Counted from the last, their axes must be equally long, or one of them 1; x[:, None] adds an axis.`;
  throw problem('length-mismatch', span, message);
}

/** An operand that only lacks leading axes repeats as it is. */
function stretched(site: Site, node: Node, shape: Shape): Node {
  const first = node.shape.findIndex((size) => size > 1);
  const axes = first < 0 ? [] : node.shape.slice(first);
  return sameShape(axes, shape.slice(shape.length - axes.length)) ? node : broadcastTo(site, node, shape);
}

export function unary(site: Site, operation: Elementwise, x: Node): Node {
  return apply(site, operation, [x], x.shape);
}

export function binary(
  site: Site,
  op: 'add' | 'subtract' | 'multiply' | 'divide' | 'raise' | 'max' | 'min' | 'less' | 'equal',
  a: Node,
  b: Node,
): Node {
  checkSameRows([a, b], site.span);
  const shape = broadcastShape(a.shape, b.shape) ?? mismatch(site, a, b);
  site.scope.refuseTooLarge(shape, site.span);
  return apply(site, { op }, [stretched(site, a, shape), stretched(site, b, shape)], shape);
}

export const add = (site: Site, a: Node, b: Node): Node => binary(site, 'add', a, b);
export const subtract = (site: Site, a: Node, b: Node): Node => binary(site, 'subtract', a, b);
export const multiply = (site: Site, a: Node, b: Node): Node => binary(site, 'multiply', a, b);

/** A zero may decrypt to a hair below zero, where the client would find no root. */
function underRoot(site: Site, x: Node): Node {
  const mayBeZero = site.scope.scheme === 'ckks' && isClient(x) && rangeOf(x)[0] === 0;
  return mayBeZero ? binary(site, 'max', x, number(site, 0n)) : x;
}

export function curve(site: Site, name: CurveName, x: Node, parameter = 0): Node {
  return unary(site, { op: 'curve', name, parameter }, name === 'sqrt' ? underRoot(site, x) : x);
}

function anySecret({ scope }: Site, ...nodes: Node[]): boolean {
  return nodes.some((node) => isSecret(scope, node)) && !nodes.some(isClient);
}

export function divide(site: Site, a: Node, b: Node): Node {
  const divisor = knownData(site.scope, b);
  if (divisor && valuesOf(divisor.data).some((value) => Number(value) === 0))
    throw problem('value-out-of-range', site.span, 'This divides by zero.');
  if (!anySecret(site, a, b)) return binary(site, 'divide', a, b);
  site.scope.requireScheme(
    'Division',
    ['ckks'],
    site.span,
    'Divide after decrypting, as in reveal(x) / 2, or use CKKS.',
  );
  return multiply(site, a, curve(site, 'power', divisor ?? b, -1));
}

function singleNumber({ scope }: Site, node: Node): Scalar | null {
  const data = knownData(scope, node)?.data;
  return data?.kind === 'number' ? data.value : null;
}

export function raise(site: Site, a: Node, b: Node): Node {
  const { scope, span } = site;
  const [base, exponent] = [singleNumber(site, a), singleNumber(site, b)];
  if (!anySecret(site, a, b)) return binary(site, 'raise', exponent === 0.5 ? underRoot(site, a) : a, b);
  if (exponent !== null && isWhole(exponent) && exponent >= 0)
    return unary(site, { op: 'power', exponent: BigInt(exponent) }, a);
  if (exponent === null && !(base !== null && base > 0))
    throw problem(
      'wrong-type',
      span,
      `Expected one cleartext number as the exponent, and ${b.label} is none.`,
    );
  scope.requireScheme(
    exponent === null ? 'An encrypted exponent' : `The power ${shown(exponent)}`,
    ['ckks'],
    span,
  );
  return exponent === null
    ? curve(site, 'exponential', b, Number(base))
    : curve(site, 'power', a, Number(exponent));
}

/** Beside an integer, a fraction compares as the whole number next to it does. */
function wholeBound(site: Site, node: Node, round: (value: number) => number): Node {
  const data = site.scope.scheme === 'ckks' ? null : knownData(site.scope, node);
  if (!data || valuesOf(data.data).every(isWhole)) return node;
  return constant(
    site,
    valuesOf(data.data).map((value) => round(Number(value))),
    data.shape,
  );
}

export function less(site: Site, a: Node, b: Node): Node {
  if (!anySecret(site, a, b)) return binary(site, 'less', a, b);
  return binary(site, 'less', wholeBound(site, a, Math.floor), wholeBound(site, b, Math.ceil));
}

/** The library compares whole numbers, which CKKS can tell apart too. */
export function equal(site: Site, a: Node, b: Node): Node {
  const { scope, span } = site;
  if (anySecret(site, a, b) && !scope.libraryCall)
    scope.requireScheme(
      '==',
      ['bfv', 'bgv'],
      span,
      'CKKS values are never exactly equal: compare with < or >.',
    );
  return binary(site, 'equal', a, b);
}

/** 1 for 0, and 0 for 1. */
export function not(site: Site, truth: Node): Node {
  return subtract(site, number(site, 1n), truth);
}

export function assume(site: Site, x: Node, ranges: Ranges, span?: Assumed['span']): Node {
  const assumed = { ranges, from: 'assume', span } as const;
  const data = knownData(site.scope, x);
  if (data) checkWithin(valuesOf(data.data), assumed, x, site.span);
  const narrowed = shortened(pairRanges(x.ranges, ranges, overlap), x.shape);
  return apply(site, { op: 'assume' }, [x], x.shape, { assumed, ranges: narrowed });
}

export function reveal(site: Site, x: Node): Node {
  return isSecret(site.scope, x) ? unary(site, { op: 'reveal' }, x) : x;
}

/** What a model's closing function works on: revealed, unless the script goes on with the result in secret. */
export function closing(site: Site, name: string, x: Node): Node {
  const { scope, span } = site;
  if (!isSecret(scope, x) || scope.surroundings.secretClosings?.has(span.start)) return x;
  return apply(site, { op: 'reveal' }, [x], x.shape, { closing: name });
}
