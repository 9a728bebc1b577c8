// SEAL's three distributions. Each takes the same bytes of the generator's stream as SEAL's does, but in bulk.
import { lift } from './lanes';
import { scale } from './rows';
import { scratch } from './scratch';
import { Generator, Parameters } from './seal';

function generate(generator: Generator, out: usize, bytes: usize): void {
  while (bytes) {
    const taken = min(bytes, generator.end - generator.head);
    memory.copy(out, generator.head, taken);
    generator.head += taken;
    out += taken;
    bytes -= taken;
    if (generator.head == generator.end) {
      generator.refill();
      generator.head = generator.start;
    }
  }
}

/** From small signed words in the first row to their residues in every row. */
function spread(rows: usize, parameters: Parameters): void {
  const rowBytes = parameters.degree * 8;
  for (let index = parameters.count; index--; ) {
    const p = i64x2.splat(parameters.primes.at(index).value), row = rows + rowBytes * index;
    for (let at: usize = 0; at < rowBytes; at += 16) v128.store(row + at, lift(v128.load(rows + at), p));
  }
}

/** The centered binomial distribution: the ones in 21 bits, less those in 21 more. */
export function sampleNoise(generator: Generator, parameters: Parameters, rows: usize): void {
  const n = parameters.degree, bytes = scratch(8 * n);
  generate(generator, bytes, 6 * n);
  for (let index: usize = 0; index < n; index++) {
    const bits = load<u64>(bytes + 6 * index);
    store<u64>(rows + 8 * index, popcnt(bits & 0x1fffff) - popcnt((bits >> 24) & 0x1fffff));
  }
  memory.fill(bytes, 0, 6 * n);
  spread(rows, parameters);
}

/** -1, 0 or 1, as libc++ draws them: from two bits of four bytes, and again after a 3. */
export function sampleTernary(generator: Generator, parameters: Parameters, rows: usize): void {
  const n = parameters.degree, bytes = scratch(4 * n);
  for (let drawn: usize = 0; drawn < n; ) {
    const end = bytes + 4 * (n - drawn);
    generate(generator, bytes, end - bytes);
    for (let at = bytes; at < end; at += 4) {
      const draw = load<u32>(at) & 3;
      store<u64>(rows + 8 * drawn, u64(draw) - 1);
      drawn += usize(draw != 3);
    }
  }
  memory.fill(bytes, 0, 4 * n);
  spread(rows, parameters);
}

export function sampleUniform(generator: Generator, parameters: Parameters, rows: usize): void {
  const n = parameters.degree;
  generate(generator, rows, 8 * n * parameters.count);
  for (let index: usize = 0; index < parameters.count; index++) {
    const m = parameters.primes.at(index), row = rows + 8 * n * index;
    const limit = u64.MAX_VALUE - (u64.MAX_VALUE % m.value) - 1;
    for (let at = row; at < row + 8 * n; at += 8) while (load<u64>(at) >= limit) generate(generator, at, 8);
    scale(row, row, u64.MAX_VALUE, 1, 0, n, m);
  }
}
