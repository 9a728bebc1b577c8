// Dropping the last prime, which rescaling, modulus switching, encryption and key switching all end in.
import { ringFor } from './ring';
import { add, multiplyAdd, NONE, scale, scaleAdd } from './rows';
import { scratch } from './scratch';
import { Ciphertext, Level, NttTables, RnsTool, Scheme, SwitchingKey } from './seal';
import { backward, forward } from './transform';
import { negated, times } from './words';

/**
 * Divides `count` rows by the tool's last prime, whose own row is `last`, as coefficients. BFV and CKKS round
 * to the nearest; BGV takes the nearby multiple that leaves the plaintext alone. The rows are transformed, but for BFV.
 * `spare` has room for two rows.
 */
function divideByLast(rows: usize, count: usize, last: usize, scheme: Scheme, tool: RnsTool, tables: NttTables, spare: usize): void {
  const n = tool.degree, primes = tool.base.primes, t = tool.plainModulus, multiple = spare + 8 * n;
  const divisor = primes.at(tool.base.count - 1), bound = divisor.value;
  const half = scheme == Scheme.Bgv ? 0 : bound >> 1;
  if (scheme == Scheme.Bgv) scale(multiple, last, bound, negated(tool.lastInverseModPlain, t), 0, n, t);
  else scale(last, last, bound, 1, half, n, divisor);

  for (let index: usize = 0; index < count; index++) {
    const m = primes.at(index), inverse = tool.lastInverses.at(index), row = rows + 8 * n * index;
    scale(spare, last, bound, negated(inverse, m), times(half, inverse, m), n, m);
    if (scheme == Scheme.Bgv) scaleAdd(spare, multiple, t.value, m.value - 1, spare, n, m);
    if (scheme != Scheme.Bfv) forward(spare, spare, m.value, ringFor(tables.at(index)));
    scaleAdd(row, row, m.value, inverse, spare, n, m);
  }
}

export function dropLast(rows: usize, scheme: Scheme, tool: RnsTool, tables: NttTables): void {
  const count = tool.base.count - 1, last = rows + 8 * tool.degree * count;
  if (scheme != Scheme.Bfv) backward(last, last, ringFor(tables.at(count)));
  divideByLast(rows, count, last, scheme, tool, tables, scratch(16 * tool.degree));
}

/** Adds to a ciphertext the product of `target` and a key, over the special prime. SEAL has checked them all. */
export function switchKey(ciphertext: Ciphertext, target: usize, key: SwitchingKey, level: Level, keyLevel: Level): void {
  const parameters = level.parameters, scheme = parameters.scheme, n = parameters.degree, count = parameters.count;
  const tables = keyLevel.tables, special = keyLevel.parameters.count - 1;
  const rowBytes = n * 8, sumBytes = rowBytes * (count + 1);
  const spare = scratch(rowBytes * (3 * count + 4)), sums = spare + 2 * rowBytes;
  const isTransformed = scheme != Scheme.Bfv, digits = isTransformed ? sums + 2 * sumBytes : target;
  if (isTransformed)
    for (let index: usize = 0; index < count; index++)
      backward(digits + rowBytes * index, target + rowBytes * index, ringFor(tables.at(index)));

  for (let index: usize = 0; index <= count; index++) {
    const prime = index == count ? special : index, ring = ringFor(tables.at(prime));
    for (let digit: usize = 0; digit < count; digit++) {
      let row = spare;
      if (isTransformed && digit == index) row = target + rowBytes * digit;
      else forward(row, digits + rowBytes * digit, parameters.primes.at(digit).value, ring);
      for (let part: usize = 0; part < 2; part++) {
        const sum = sums + sumBytes * part + rowBytes * index;
        multiplyAdd(sum, row, key.at(digit).row(part, prime), digit ? sum : NONE, n, ring);
        if (digit == count - 1 && (index == count || !isTransformed)) backward(sum, sum, ring);
      }
    }
  }

  for (let part: usize = 0; part < 2; part++) {
    const sum = sums + sumBytes * part;
    divideByLast(sum, count, sum + rowBytes * count, scheme, keyLevel.tool, tables, spare);
    for (let index: usize = 0; index < count; index++) {
      const row = ciphertext.row(part, index);
      add(row, row, sum + rowBytes * index, n, parameters.primes.at(index));
    }
  }
}
