// From residues modulo one set of primes to those modulo another, or to whole numbers.
import { NONE, scale, scaleAdd } from './rows';
import { scratch } from './scratch';
import { BaseConverter, RnsBase } from './seal';
import { highProduct, inverse, negated, times } from './words';

/** The Chinese remainder sum without its last reduction, as SEAL's `fast_convert_array` gives it. */
export function convertBase(converter: BaseConverter, rows: usize, n: usize, out: usize, outDegree: usize): void {
  const source = converter.source, target = converter.target, term = scratch(8 * n);
  for (let from: usize = 0; from < source.count; from++) {
    const m = source.primes.at(from);
    scale(term, rows + 8 * n * from, m.value, source.inverses.at(from), 0, n, m);
    for (let to: usize = 0; to < target.count; to++) {
      const sum = out + 8 * outDegree * to;
      scaleAdd(sum, term, m.value, converter.weight(to, from), from ? sum : NONE, n, target.primes.at(to));
    }
  }
}

/** Replaces rows of residues by n whole numbers of one word for each prime, through Garner's mixed radix. */
export function compose(base: RnsBase, values: usize, n: usize): void {
  const count = base.count, primes = base.primes, rowBytes = n * 8, digits = scratch(rowBytes * count);
  for (let index: usize = 0; index < count; index++) {
    const m = primes.at(index), digit = digits + rowBytes * index;
    let radix: u64 = 1;
    for (let lower: usize = 0; lower < index; lower++) radix = times(primes.at(lower).value, radix, m);
    let weight = inverse(radix, m);
    scale(digit, values + rowBytes * index, m.value, weight, 0, n, m);
    for (let lower: usize = 0; lower < index; lower++) {
      const prime = primes.at(lower).value;
      scaleAdd(digit, digits + rowBytes * lower, prime, negated(weight, m), digit, n, m);
      weight = times(prime, weight, m);
    }
  }
  for (let at: usize = 0, whole = values; at < rowBytes; at += 8, whole += 8 * count) {
    for (let index = count, end = whole; index--; end += 8) {
      const prime = primes.at(index).value;
      let carry = load<u64>(digits + rowBytes * index + at);
      for (let word = whole; word < end; word += 8) {
        const factor = load<u64>(word), low = factor * prime + carry;
        store<u64>(word, low);
        carry = highProduct(factor, prime) + u64(low < carry);
      }
      store<u64>(end, carry);
    }
  }
}
