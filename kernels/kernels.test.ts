// Each kernel against its definition on BigInt. The generator, the samplers and the encoder's floating-point
// transforms are defined by SEAL's bytes alone: engine/seal/kernels.test.ts holds them to those.
import { beforeAll, describe, expect, test } from 'vitest';
import { inverseMod, mod, powMod } from '../formats/parameters/integers.ts';
import { createPrimes } from '../formats/parameters/primes.ts';
import { bestArithmetic } from './support.ts';
import { Heap, product, rootsOf } from './testing/heap.ts';

const T = 65537n;
const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

let state = 1n;
function random(limit: bigint): bigint {
  state = BigInt.asUintN(512, state * 0x2360ed051fc65da44385df649fccf645n ** 3n + 1n);
  return (state >> 64n) % limit;
}

/** Lists of n numbers below q: all at the top, in turns at both ends, a mix of edges, and random. */
function samples(n: number, q: bigint): bigint[][] {
  const edges = [0n, 1n, q / 2n, q / 2n + 1n, q - 2n, q - 1n];
  return [() => q - 1n, (at) => (at % 2 ? q - 1n : 0n), () => edges[Number(random(6n))], () => random(q)].map(
    (make) => times(n, make),
  );
}

/** The odd powers of the least root, in SEAL's bit-reversed order. */
function pointsOf(n: number, p: bigint): bigint[] {
  const root = rootsOf(n, p).reduce((a, b) => (a < b ? a : b));
  return times(n, (at) =>
    powMod(root, BigInt(`0b${(n + at).toString(2).split('').toReversed().join('')}`), p),
  );
}

const POINTS = new Map();

function evaluate(coefficients: bigint[], p: bigint): bigint[] {
  const n = coefficients.length;
  const points = POINTS.get(`${n} ${p}`) ?? pointsOf(n, p);
  POINTS.set(`${n} ${p}`, points);
  return points.map((point) =>
    coefficients.reduceRight((sum, coefficient) => mod(sum * point + coefficient, p), 0n),
  );
}

function convolve(a: bigint[], b: bigint[]): bigint[] {
  return a.map((_, k) => a.reduce((sum, x, i) => sum + x * b.at(k - i) * (i > k ? -1n : 1n), 0n));
}

const plus = (a: bigint[], b: bigint[]) => a.map((x, at) => x + b[at]);
const residues = (whole: bigint[], primes: bigint[]) => primes.flatMap((p) => whole.map((x) => mod(x, p)));
const transformed = (whole: bigint[], primes: bigint[]) => primes.flatMap((p) => evaluate(whole, p));
const floor = (a: bigint, b: bigint) => (a - mod(a, b)) / b;
/** The Chinese remainder sum, not reduced. */
const remainderSum = (x: bigint, primes: bigint[], q = product(primes)) =>
  primes.reduce((sum, p) => sum + mod(x * inverseMod(q / p, p), p) * (q / p), 0n);

function divided(x: bigint, last: bigint, scheme: string): bigint {
  if (scheme !== 'bgv') return floor(x + last / 2n, last);
  return floor(x, last) - mod(-mod(x, last) * inverseMod(last, T), T);
}

const CHAINS = [
  [50, 50, 50],
  [60, 20, 51, 60],
  [18, 49, 60],
  [60, 60, 25],
];
const N = 16;

describe.each([...new Set([bestArithmetic(), 'integer'])])('the %s kernels', (variant) => {
  let heap: Heap;
  beforeAll(async () => void (heap = await Heap.open(variant)));

  test.each([13, 20, 31, 32, 33, 49, 50, 51, 59, 60])('transform and multiply under %i bits', (bits) => {
    for (const n of [2, 8, 16, 32, 64]) {
      const [p] = createPrimes(n, [bits]);
      const [tables, modulus] = [heap.tables([p], n), heap.moduli([p])];
      for (const values of samples(n, p)) {
        const row = heap.words(values);
        heap.kernels.transform(row, tables);
        expect(heap.read(row, n)).toEqual(evaluate(values, p));
        const back = heap.words(values);
        heap.kernels.transformBack(back, tables);
        expect(evaluate(heap.read(back, n), p)).toEqual(values);
        expect(heap.read(back, n).every((x) => x < p)).toBe(true);
        for (const others of samples(n, p)) {
          heap.kernels.multiplyRows(heap.words(values), heap.words(others), n, modulus, row);
          expect(heap.read(row, n)).toEqual(values.map((x, at) => (x * others[at]) % p));
        }
      }
    }
  });

  test.each([50, 60])('keep their bounds through the 15 layers of degree 32768, under %i bits', (bits) => {
    const n = 32768;
    const [p] = createPrimes(n, [bits]);
    const tables = heap.tables([p], n);
    for (const values of samples(n, p)) {
      const row = heap.words(values);
      for (const kernel of ['transform', 'transformBack', 'transformBack', 'transform'])
        heap.kernels[kernel](row, tables);
      expect(heap.read(row, n).every((x, at) => x === values[at])).toBe(true);
    }
  });

  describe.each(CHAINS.map((bits) => [bits.join(' '), createPrimes(N, bits)]))(
    'under primes of %s bits',
    (_, primes) => {
      const [q, count, last, lower] = [product(primes), primes.length, primes.at(-1), primes.slice(0, -1)];

      test('add, subtract and multiply pairs', () => {
        const [a0, a1, b0, b1] = samples(N, q);
        const rows = (...parts) => parts.flatMap((part) => residues(part, primes));
        const pointwise = (x, y) => x.map((value, at) => value * y[at]);
        const [a, b, moduli] = [heap.words(rows(a0, a1, a0)), heap.words(rows(b0, b1)), heap.moduli(primes)];
        heap.kernels.addPolynomials(a, b, 2, moduli, count, N);
        expect(heap.read(a, 2 * count * N)).toEqual(rows(plus(a0, b0), plus(a1, b1)));
        heap.kernels.subtractPolynomials(a, b, 2, moduli, count, N);
        expect(heap.read(a, 2 * count * N)).toEqual(rows(a0, a1));
        heap.kernels.multiplyPairs(a, b, moduli, count, N);
        expect(heap.read(a, 3 * count * N)).toEqual(
          rows(pointwise(a0, b0), plus(pointwise(a0, b1), pointwise(a1, b0)), pointwise(a1, b1)),
        );
      });

      test.each([
        ['bfv', 'dropLastBfv'],
        ['ckks', 'dropLastCkks'],
        ['bgv', 'dropLastBgv'],
      ])('drop a prime and switch a key under %s', (scheme, kernel) => {
        const form = scheme === 'bfv' ? residues : transformed;
        const [level, keyLevel] = [heap.level(scheme, lower, N, T), heap.level(scheme, primes, N, T)];
        for (const whole of [...samples(N, q), ...samples(N, last)]) {
          const rows = heap.words(form(whole, primes));
          heap.kernels[kernel](heap.tool(primes, N, T), rows, N, heap.tables(primes, N), 0);
          expect(heap.read(rows, (count - 1) * N)).toEqual(
            form(
              whole.map((x) => divided(x, last, scheme)),
              lower,
            ),
          );

          const keys = lower.map(() => samples(N, q).slice(2));
          const fields = keys.map((parts, at) =>
            heap.ciphertextAt(
              96 * at,
              heap.words(parts.flatMap((part) => transformed(part, primes))),
              N,
              count,
            ),
          );
          const key = heap.object({ 0: heap.object(Object.assign({}, ...fields)) });
          const data = heap.words([...form(whole, lower), ...form(whole, lower)]);
          const ciphertext = heap.object(heap.ciphertextAt(0, data, N, count - 1));
          heap.kernels.switchKey(ciphertext, heap.words(form(whole, lower)), key, level, keyLevel);
          const expected = [0, 1].flatMap((part) => {
            const sum = lower.map((p, at) => convolve(residues(whole, [p]), keys[at][part])).reduce(plus);
            return form(
              plus(
                whole,
                sum.map((x) => divided(x, last, scheme)),
              ),
              lower,
            );
          });
          expect(heap.read(data, expected.length)).toEqual(expected);
        }
      });

      test('convert to another base, and to whole numbers', () => {
        const targets = [2n, T, 2n ** 50n - 27n, 2n ** 61n - 1n];
        for (const whole of samples(N, q)) {
          const [rows, out] = [heap.words(residues(whole, primes)), heap.allocate(8 * N * targets.length)];
          heap.kernels.convertBase(heap.converter(primes, targets), rows, N, out, N, 0);
          expect(heap.read(out, N * targets.length)).toEqual(
            residues(
              whole.map((x) => remainderSum(x, primes)),
              targets,
            ),
          );
          heap.kernels.compose(heap.base(primes), rows, N, 0);
          expect(heap.read(rows, N * count)).toEqual(
            whole.flatMap((x) => times(count, (word) => BigInt.asUintN(64, x >> BigInt(64 * word)))),
          );
        }
      });

      test.each([2n, T, 2n ** 60n - 93n])("BFV's product and scaled plaintext, modulo %i", (t) => {
        const level = heap.level('bfv', primes, N, t);
        const shift = 2n ** 32n;
        function lifted(x) {
          const sum = remainderSum(x * shift, primes);
          return (sum + q * BigInt.asIntN(32, -sum * inverseMod(q, shift))) / shift;
        }
        // Halves of q give the largest product.
        for (const [a, b] of [
          samples(N, q).slice(0, 2),
          samples(N, q).slice(2),
          times(2, () => times(N, () => q / 2n)),
        ]) {
          const data = heap.words([a, b, a].flatMap((part) => residues(part, primes)));
          const other = heap.words([b, b].flatMap((part) => residues(part, primes)));
          const [left, right] = [data, other].map((words) =>
            heap.object(heap.ciphertextAt(0, words, N, count)),
          );
          heap.kernels.multiplyBfv(left, 2, right, 2, level);
          const [ab, bb] = [a, b].map((part) => convolve(part.map(lifted), b.map(lifted)));
          const scaled = [ab, plus(ab, bb), bb].map((part) =>
            part.map((x) => (t * x - remainderSum(t * x, primes)) / q),
          );
          expect(heap.read(data, 3 * count * N)).toEqual(scaled.flatMap((part) => residues(part, primes)));
        }
        for (const plain of samples(N, t)) {
          const before = times(N, () => random(q));
          const rows = heap.words(residues(before, primes));
          heap.kernels.addScaledPlain(N - 1, heap.words(plain), level, rows, N);
          const added = plain.map((x, at) => (at < N - 1 ? (q * x + (t + 1n) / 2n) / t : 0n));
          expect(heap.read(rows, N * count)).toEqual(residues(plus(before, added), primes));
        }
      });

      test('round coefficients, halves away from zero', () => {
        const pairs = [
          [0.49999999999999994, 0n],
          [0.5, 1n],
          [1.5, 2n],
          [2.5, 3n],
          [0, 0n],
          [2 ** 52 - 0.5, 2n ** 52n],
          [2 ** 52 + 1, 2n ** 52n + 1n],
          [2 ** 61, 2n ** 61n],
        ];
        const values = heap.doubles(pairs.flatMap(([x]) => [x, NaN, -x, NaN]));
        const [level, rows] = [heap.level('ckks', primes, N, T), heap.allocate(8 * N * count)];
        expect(heap.kernels.roundCoefficients(values, 62, level, rows)).toBe(0);
        expect(heap.kernels.roundCoefficients(values, 61, level, rows)).toBe(1);
        expect(heap.read(rows, N * count)).toEqual(
          residues(
            pairs.flatMap(([, x]) => [x, -x]),
            primes,
          ),
        );
      });
    },
  );

  test('tell primes from the composites that pass for them under many bases', () => {
    const isPrime = (value: bigint) => heap.kernels.isPrime(heap.moduli([value])) === 1;
    expect([17n, 37n, 41n, T, 2n ** 61n - 1n].filter((value) => !isPrime(value))).toEqual([]);
    expect([289n, 2047n, 3215031751n, 341550071728321n, T * T].filter(isPrime)).toEqual([]);
  });
});
