// What SEAL calls. A kernel that replaces a whole routine has that routine's parameters, as they were compiled:
// an iterator is an address and a degree, and the memory pool comes last. ../link/routines.ts says where each goes.
import { compose as composeRows, convertBase as convertRows } from './bases';
import { ringFor } from './ring';
import { add, multiplyAdd, NONE, subtract } from './rows';
import * as sampling from './sampling';
import { scratch } from './scratch';
import { BaseConverter, Generator, Moduli, Modulus, NttTables, Parameters, release, RnsBase, RnsTool, Scheme } from './seal';
import { dropLast } from './switching';
import { backward, forward } from './transform';

export { addScaledPlain, multiplyBfv } from './bfv';
export { refillBlake2 } from './blake2';
export { coefficientsToSlots, roundCoefficients, slotsToCoefficients } from './ckks';
export { rounder } from './lanes';
export { switchKey } from './switching';
export { isPrime } from './words';

export function transform(row: usize, tables: NttTables): void {
  forward(row, row, tables.modulus.value, ringFor(tables));
}

export function transformLazily(handler: usize, row: usize, _logDegree: u32, _roots: usize): void {
  transform(row, NttTables.ofHandler(handler));
}

export function transformBack(row: usize, tables: NttTables): void {
  backward(row, row, ringFor(tables));
}

export function transformBackLazily(handler: usize, row: usize, _logDegree: u32, _roots: usize, _factor: usize): void {
  transformBack(row, NttTables.ofHandler(handler));
}

export function multiplyRows(a: usize, b: usize, n: usize, m: Modulus, out: usize): void {
  multiplyAdd(out, a, b, NONE, n, m);
}

/** Adds `size` polynomials of `b` to those of `a`. */
export function addPolynomials(a: usize, b: usize, size: usize, primes: Moduli, count: usize, n: usize): void {
  for (let row: usize = 0; row < size * count; row++, a += 8 * n, b += 8 * n) add(a, a, b, n, primes.at(row % count));
}

export function subtractPolynomials(a: usize, b: usize, size: usize, primes: Moduli, count: usize, n: usize): void {
  for (let row: usize = 0; row < size * count; row++, a += 8 * n, b += 8 * n) subtract(a, a, b, n, primes.at(row % count));
}

/** Two polynomials times two, transformed. `a` has room for the third, and `b` may be `a`. */
export function multiplyPairs(a: usize, b: usize, primes: Moduli, count: usize, n: usize): void {
  const next = n * 8 * count, cross = scratch(8 * n);
  for (let index: usize = 0; index < count; index++, a += 8 * n, b += 8 * n) {
    const m = primes.at(index);
    multiplyAdd(a + 2 * next, a + next, b + next, NONE, n, m);
    multiplyAdd(cross, a + next, b, NONE, n, m);
    multiplyAdd(a + next, a, b + next, cross, n, m);
    multiplyAdd(a, a, b, NONE, n, m);
  }
}

export function dropLastBfv(tool: RnsTool, rows: usize, _degree: usize, _pool: usize): void {
  dropLast(rows, Scheme.Bfv, tool, changetype<NttTables>(0));
}

export function dropLastCkks(tool: RnsTool, rows: usize, _degree: usize, tables: NttTables, _pool: usize): void {
  dropLast(rows, Scheme.Ckks, tool, tables);
}

export function dropLastBgv(tool: RnsTool, rows: usize, _degree: usize, tables: NttTables, _pool: usize): void {
  dropLast(rows, Scheme.Bgv, tool, tables);
}

export function convertBase(converter: BaseConverter, rows: usize, n: usize, out: usize, outDegree: usize, _pool: usize): void {
  convertRows(converter, rows, n, out, outDegree);
}

export function compose(base: RnsBase, values: usize, n: usize, _pool: usize): void {
  if (base.count > 1) composeRows(base, values, n);
}

// A sampler owns the `shared_ptr` to its generator.

export function sampleNoise(shared: usize, parameters: Parameters, rows: usize): void {
  sampling.sampleNoise(load<Generator>(shared), parameters, rows);
  release(shared);
}

export function sampleTernary(shared: usize, parameters: Parameters, rows: usize): void {
  sampling.sampleTernary(load<Generator>(shared), parameters, rows);
  release(shared);
}

export function sampleUniform(shared: usize, parameters: Parameters, rows: usize): void {
  sampling.sampleUniform(load<Generator>(shared), parameters, rows);
  release(shared);
}
