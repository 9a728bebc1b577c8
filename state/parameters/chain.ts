import { printList } from '../../compiler/syntax/print.ts';
import type { SettingChanges } from '../../compiler/syntax/setting-edits.ts';
import { bitLength } from '../../formats/parameters/primes.ts';
import { defaultPrimes, MAX_PRIME_BITS, maxModulusBits } from '../../formats/parameters/tables.ts';
import { bitsOfLink, type Form } from './form.ts';

export interface Preset {
  title: string;
  detail: string;
  changes: SettingChanges;
}

/** Smaller primes that are 1 modulo twice the degree are scarce. */
const LEAST_BITS = 20;

/** An empty chain is left to the compiler. */
export function chainSetting(chain: readonly bigint[]): SettingChanges {
  return { coeff_modulus: chain.length > 0 ? printList(chain) : null };
}

/** The special prime stays last. The new one is as large as its neighbour, or as the bound still allows. */
export function withPrimeAdded({ chain, chainBits, bound }: Form): bigint[] {
  const at = Math.max(chain.length - 1, 1);
  const neighbour = bitsOfLink(chain[at - 1] ?? 40n);
  const room = (bound ?? Infinity) - chainBits;
  return chain.toSpliced(at, 0, BigInt(room >= LEAST_BITS ? Math.min(neighbour, room) : neighbour));
}

export function withPrimeRemoved({ chain }: Form): bigint[] {
  return chain.toSpliced(Math.max(chain.length - 2, 1), 1);
}

function describe(sizes: readonly number[]): string {
  const runs: [size: number, count: number][] = [];
  for (const size of sizes) {
    const last = runs.at(-1);
    if (last?.[0] === size) last[1] += 1;
    else runs.push([size, 1]);
  }
  return runs
    .map(([size, count]) => (count > 2 ? `${count} × ${size}` : Array(count).fill(size).join(', ')))
    .join(', ');
}

function preset(title: string, degree: number, sizes: number[], scaleBits?: number): Preset {
  const scale = scaleBits === undefined ? {} : { scale: `2^${scaleBits}` };
  const changes = { degree: String(degree), coeff_modulus: printList(sizes), ...scale };
  return { title, detail: `${describe(sizes)} bits`, changes };
}

function evenly(bits: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => Math.floor((bits + index) / count));
}

function integerPresets(degree: number, bits: number): Preset[] {
  const fewest = Math.max(Math.ceil(bits / MAX_PRIME_BITS), bits >= 2 * LEAST_BITS ? 2 : 1);
  const many = Math.floor(bits / 30);
  return [
    preset('Few large primes: quick', degree, evenly(bits, fewest)),
    ...(many > fewest ? [preset('Many small primes: more levels', degree, evenly(bits, many))] : []),
  ];
}

/** The outer primes are larger than the scale: what they have over it holds the numbers' whole part. */
function ckksPresets(degree: number, bits: number): Preset[] {
  return [25, 30, 40, 50].flatMap((scale) => {
    const depth = Math.floor((bits - 2 * (scale + 9)) / scale);
    const outer = Math.min(MAX_PRIME_BITS, Math.floor((bits - depth * scale) / 2));
    if (depth < 1 || (scale === 25 && degree > 8192)) return [];
    const sizes = [outer, ...Array<number>(depth).fill(scale), outer];
    return [preset(`Depth ${depth} at scale 2^${scale}`, degree, sizes, scale)];
  });
}

/** Chains that use what the security level allows at the present degree. */
export function chainPresets({ scheme, degree: known, security }: Form): {
  degree: number;
  presets: Preset[];
} {
  const degree = known ?? 8192;
  const bits = maxModulusBits(degree, security === 'none' ? 128 : security);
  const standard: Preset = {
    title: "SEAL's default",
    detail: `${describe(defaultPrimes(degree, security).map(bitLength))} bits`,
    changes: { degree: String(degree), coeff_modulus: 'default' },
  };
  const others = (scheme === 'ckks' ? ckksPresets : integerPresets)(degree, bits).filter(
    ({ detail }) => detail !== standard.detail,
  );
  return { degree, presets: scheme === 'ckks' ? [...others, standard] : [standard, ...others] };
}

export const CKKS_TUTORIAL = preset("SEAL's CKKS tutorial, degree 8192", 8192, [60, 40, 40, 60], 40);
