import { type Diagnostic, Problem, START } from '../../../formats/common/diagnostic.ts';
import { modulusBits } from '../../../formats/parameters/facts.ts';
import type { Parameters, Scheme, Security } from '../../../formats/parameters/model.ts';
import { batchingPrime, bitLength, createPrimes, isPrime } from '../../../formats/parameters/primes.ts';
import {
  defaultPrimes,
  DEGREES,
  MAX_PRIME_BITS,
  MAX_PRIMES,
  maxModulusBits,
} from '../../../formats/parameters/tables.ts';
import type { SettingName } from '../../compilation.ts';
import type { PlainModulusSetting, Settings, Sizes } from './settings.ts';

function invalid(message: string, seal?: string): Problem {
  return new Problem('invalid-parameters', message, seal ? { seal } : {});
}

function checkPrime(entry: bigint, degree: number): void {
  const note =
    entry < 1000n
      ? `A prime has at most ${MAX_PRIME_BITS} bits, so split ${entry} into two entries; a number`
      : 'A number';
  if (bitLength(entry) > MAX_PRIME_BITS)
    throw invalid(`${entry} has ${bitLength(entry)} bits, and SEAL's primes have at most ${MAX_PRIME_BITS}.`);
  if (entry % BigInt(2 * degree) === 1n && isPrime(entry)) return;
  const fault = isPrime(entry) ? `is not 1 modulo ${2 * degree} (twice the degree)` : 'is not prime';
  throw invalid(`${note} over 60 in coeff_modulus is taken as the prime itself, and ${entry} ${fault}.`);
}

export function primesOf(
  setting: NonNullable<Sizes['coeffModulus']>,
  degree: number,
  security: Security,
): bigint[] {
  if (setting === 'default') return defaultPrimes(degree, security);
  if (setting.length > MAX_PRIMES)
    throw invalid(`coeff_modulus has ${setting.length} entries, and SEAL takes at most ${MAX_PRIMES}.`);
  const sizes = setting.filter((entry) => entry <= MAX_PRIME_BITS).map(Number);
  if (sizes.some((bits) => bits < 2))
    throw invalid(
      `A prime has from 2 to ${MAX_PRIME_BITS} bits, not ${Math.min(...sizes)}.`,
      'bit_sizes is invalid',
    );
  for (const entry of setting) if (entry > MAX_PRIME_BITS) checkPrime(entry, degree);
  const created = createPrimes(degree, sizes);
  const primes = setting.map((entry) => (entry > MAX_PRIME_BITS ? entry : (created.shift() ?? 0n)));
  const repeated = primes.find((prime, index) => primes.indexOf(prime) < index);
  if (repeated) throw invalid(`The prime ${repeated} is in coeff_modulus twice. The primes must all differ.`);
  return primes;
}

export function plainModulusOf(setting: PlainModulusSetting, degree: number): bigint {
  const bits = 'bits' in setting ? setting.bits : bitLength(setting.value);
  if (bits < 2 || bits > MAX_PRIME_BITS || ('value' in setting && setting.value < 2n)) {
    throw invalid(
      `The plain modulus is at least 2 and has at most ${MAX_PRIME_BITS} bits. This one ${bits > MAX_PRIME_BITS ? `has ${bits}` : 'is too small'}.`,
    );
  }
  return 'bits' in setting ? batchingPrime(degree, bits) : setting.value;
}

function checkPlainModulus(plainModulus: bigint, primes: readonly bigint[]): void {
  const shared = primes.find((prime) => plainModulus % prime === 0n);
  if (shared) {
    const message = `The plain modulus ${plainModulus} and the coefficient modulus share the prime ${shared}, and they may have no factor in common. Give one of them another size.`;
    throw invalid(message, 'plain_modulus is not coprime to coeff_modulus');
  }
  const modulus = primes.reduce((total, prime) => total * prime);
  if (plainModulus < modulus) return;
  const message = `The plain modulus (${bitLength(plainModulus)} bits) must be smaller than the coefficient modulus (${bitLength(modulus)} bits), by enough to leave room for noise.`;
  throw invalid(message, 'plain_modulus is not smaller than coeff_modulus');
}

function blaming<Result>(settings: Settings, name: SettingName, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof Problem)
      error.details.span ??=
        settings.spans[name] ?? settings.spans.parameters ?? settings.spans.degree ?? START;
    throw error;
  }
}

export type FullSizes = Required<Pick<Sizes, 'degree' | 'coeffModulus'>> & Sizes;

function primesFrom(setting: FullSizes['coeffModulus']): Parameters['primesFrom'] {
  if (setting === 'default') return 'default';
  return setting.every((entry) => entry <= MAX_PRIME_BITS) ? 'bits' : 'values';
}

/** The parameters that sizes stand for. Throws where SEAL would not accept them, security aside. */
export function resolveParameters(scheme: Scheme, sizes: FullSizes, settings: Settings): Parameters {
  const { degree, coeffModulus } = sizes;
  const { security, integers } = settings;
  const primes = blaming(settings, 'coeff_modulus', () => primesOf(coeffModulus, degree, security));
  const plain = scheme === 'ckks' ? undefined : sizes.plainModulus;
  const plainModulus = blaming(settings, 'plain_modulus', () => {
    const value = plain ? plainModulusOf(plain, degree) : null;
    if (value !== null) checkPlainModulus(value, primes);
    return value;
  });
  const scale = scheme === 'ckks' ? (sizes.scale ?? null) : null;
  const plainModulusFrom = plain && 'bits' in plain ? 'bits' : 'value';
  return {
    scheme,
    degree,
    primes,
    plainModulus,
    scale,
    security,
    integers,
    primesFrom: primesFrom(coeffModulus),
    plainModulusFrom,
  };
}

/** An error past the bound that the script asks for; under `security: none`, a warning past that of 128 bits. */
export function checkSecurity(parameters: Parameters, { spans }: Settings): Diagnostic | null {
  const { degree, security } = parameters;
  const level = security === 'none' ? 128 : security;
  const [bits, bound] = [modulusBits(parameters), maxModulusBits(degree, level)];
  if (bits <= bound) return null;
  const enough = DEGREES.find((other) => bits <= maxModulusBits(other, level));
  const cure = enough ? `Degree ${enough} allows that many.` : 'No degree allows that many.';
  const facts = `The coefficient modulus has ${bits} bits, and ${level}-bit security allows ${bound} at degree ${degree}.`;
  const span = spans.coeff_modulus ?? spans.parameters ?? spans.security ?? START;
  const base = { code: 'insecure-parameters', span } as const;
  if (security === 'none')
    return {
      ...base,
      fixes: [],
      severity: 'warning',
      message: `${facts} With security: none this runs, but protects nothing. ${cure}`,
    };
  const seal = 'parameters are not compliant with HomomorphicEncryption.org security standard';
  return {
    ...base,
    fixes: [],
    severity: 'error',
    message: `${facts} A larger modulus makes the encryption easier to break. ${cure}`,
    seal,
  };
}
