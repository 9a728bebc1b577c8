import { createCache } from '../bytes/cache.ts';
import type { SealParameters } from '../parameters/model.ts';
import { largestPrimes } from '../parameters/primes.ts';
import { defaultPrimes, DEGREES, MAX_PRIME_BITS, MAX_PRIMES } from '../parameters/tables.ts';
import { rowBits } from './coefficients.ts';
import { parmsId } from './levels.ts';
import type { SourceParameters } from './model.ts';
import type { OpenedData } from './object.ts';

/*
 * A key or ciphertext holds only a hash of its parameters. But its coefficients show the size of each prime, and
 * nearly everyone takes primes from SEAL's defaults or from `CoeffModulus::Create`: few candidates are left to hash.
 */

const PRESETS = [128, 192, 256] as const;
const MAX_HASHES = 20_000;

/** How many primes a ciphertext may have lost, the special one included, and still be recognised. */
const MAX_LOST = 20;

type FoundChain = Pick<SourceParameters, 'degree' | 'primes' | 'preset'>;

export function presetOf({ degree, primes }: SealParameters): SourceParameters['preset'] {
  return PRESETS.find((security) => defaultPrimes(degree, security).join() === primes.join()) ?? null;
}

/** Every way to share `total` among `count` places. */
function* shares(total: number, count: number): Generator<number[]> {
  if (count === 1) yield [total];
  else
    for (let first = 0; first <= total; first += 1)
      for (const rest of shares(total - first, count - 1)) yield [first, ...rest];
}

/** `Create` hands out the primes of one size from the smallest up, so those that were lost decide which are left. */
function* createdChains(degree: number, sizes: number[], maxLost: number): Generator<FoundChain> {
  const groups = [...Map.groupBy(sizes, (size) => size)];
  for (let lost = 0; lost <= maxLost; lost += 1)
    for (const share of shares(lost, groups.length)) {
      const pools = new Map(
        groups.map(([bits, uses], index) => [
          bits,
          largestPrimes(degree, bits, uses.length + (share[index] ?? 0)),
        ]),
      );
      yield { degree, primes: sizes.map((bits) => pools.get(bits)?.pop() ?? 0n), preset: null };
    }
}

/** Null stands for CKKS. */
function plainModuli(degree: number): (bigint | null)[] {
  const sizes = Array.from({ length: MAX_PRIME_BITS - 11 }, (_, index) => index + 12);
  const batching = sizes.flatMap((bits) => largestPrimes(degree, bits, 1));
  const powers = Array.from({ length: 20 }, (_, index) => 2n << BigInt(index));
  return [...new Set([null, ...batching, 257n, 12289n, 40961n, 65537n, 786433n, ...powers])];
}

function* chainsOf({ first, opening, shape }: OpenedData, degree: number): Generator<FoundChain> {
  const rows = first.primeCount ?? first.count / degree;
  if (!Number.isInteger(rows) || rows < 1 || rows > MAX_PRIMES) return;
  for (const preset of PRESETS) {
    const primes = defaultPrimes(degree, preset);
    if (primes.length >= rows) yield { degree, primes: primes.slice(0, rows), preset };
  }
  const sizes = rowBits(opening.bytes, first, degree, rows);
  // Keys have lost nothing. A plaintext does not state its degree, so each wrong one must be given up quickly.
  const maxLost = shape === 'key-table' || (shape === 'plaintext' && first.scale === 1) ? 1 : MAX_LOST;
  if (sizes.every((bits) => bits > 10 && bits <= MAX_PRIME_BITS))
    yield* createdChains(degree, sizes, maxLost);
}

function searchDegree(object: OpenedData, degree: number): SourceParameters | null {
  let moduli: (bigint | null)[] | undefined;
  let hashes = 0;
  for (const chain of chainsOf(object, degree)) {
    moduli ??= object.first.scale === 1 ? plainModuli(degree) : [null];
    for (const plainModulus of moduli)
      for (const scheme of plainModulus === null ? (['ckks'] as const) : (['bfv', 'bgv'] as const)) {
        const candidate = { ...chain, scheme, plainModulus, complete: false };
        if (parmsId(candidate) === object.first.id) return candidate;
        hashes += 1;
      }
    if (hashes > MAX_HASHES) break;
  }
  return null;
}

const cache = createCache<SourceParameters | null>();

/** The parameters at the object's own level, and the default modulus that they are the beginning of, if any. */
export function findOrigin(object: OpenedData): SourceParameters | null {
  const { id, degree } = object.first;
  if (id === null) return null;
  return cache(object, '', () => {
    const origins = (degree === null ? [...DEGREES] : [degree])
      .values()
      .map((each) => searchDegree(object, each));
    return origins.find((origin) => origin !== null) ?? null;
  });
}
