import { hasBatching, hasKeySwitching, topLevel } from '../../formats/parameters/facts.ts';
import type { Scheme, SealParameters } from '../../formats/parameters/model.ts';
import { batchingPrime, createPrimes } from '../../formats/parameters/primes.ts';
import { defaultPrimes, DEGREES } from '../../formats/parameters/tables.ts';
import type { Effort } from './timing.ts';

export const SCHEMES = ['bfv', 'bgv', 'ckks'] as const satisfies Scheme[];
export const GROUPS = ['keys', ...SCHEMES] as const;
export type Group = (typeof GROUPS)[number];
export const GROUP_LABELS: Readonly<Record<Group, string>> = {
  keys: 'Keys',
  bfv: 'BFV',
  bgv: 'BGV',
  ckks: 'CKKS',
};

/** One set of parameters, to be measured under each scheme. */
export interface Setup {
  id: string;
  label: string;
  degree: number;
  primes: bigint[];
  plainModulus: bigint;
}

const PLAIN_BITS = 20;

function setup(id: string, label: string, degree: number, primes: bigint[]): Setup {
  return { id, label, degree, primes, plainModulus: batchingPrime(degree, PLAIN_BITS) };
}

function preset(degree: number, count: number): Setup {
  const primes = createPrimes(degree, Array<number>(count).fill(50));
  return setup(`${degree}-${count}x50`, `${degree}, ${count} × 50 bits`, degree, primes);
}

/** SEAL's default modulus at each degree, which the published figures use too, and two shorter chains. */
export function standardSetups(): Setup[] {
  const defaults = DEGREES.map((degree) =>
    setup(`${degree}`, `${degree}`, degree, defaultPrimes(degree, 128)),
  );
  return [...defaults, preset(8192, 3), preset(16384, 8)];
}

/** Those that take seconds, not minutes. */
export const USUAL_SETUPS: readonly string[] = ['1024', '2048', '4096', '8192'];

export function isDefaultSetup({ id, degree }: { id: string; degree: number }): boolean {
  return id === `${degree}`;
}

export function ownSetup({ degree, primes, plainModulus }: SealParameters): Setup {
  const own = setup('own', `Workspace (${degree})`, degree, primes);
  if (plainModulus !== null) return { ...own, plainModulus };
  // A CKKS workspace has no plain modulus, and the one lent to BFV and BGV must not be among its primes.
  const bits = [PLAIN_BITS, 21, 22, 23].find((size) => !primes.includes(batchingPrime(degree, size)));
  return { ...own, plainModulus: batchingPrime(degree, bits ?? PLAIN_BITS) };
}

export function parametersOf({ degree, primes, plainModulus }: Setup, group: Group): SealParameters {
  const scheme = group === 'keys' ? 'bfv' : group;
  return { scheme, degree, primes, plainModulus: scheme === 'ckks' ? null : plainModulus };
}

interface BenchOperation {
  label: string;
  groups: readonly Group[];
  needs?: readonly ((parameters: SealParameters) => boolean)[];
}

const KEYS = ['keys'] as const;
const INTEGER = ['bfv', 'bgv'] as const;
const CKKS = ['ckks'] as const;
const ROTATION = [hasBatching, hasKeySwitching];
const hasLevels = (parameters: SealParameters): boolean => topLevel(parameters) > 0;

/** Under the names that SEAL's own benchmark gives them. */
const table = {
  Secret: { label: 'Secret key', groups: KEYS },
  Public: { label: 'Public key', groups: KEYS },
  Relin: { label: 'Relinearization key', groups: KEYS, needs: [hasKeySwitching] },
  Galois: { label: 'One Galois key', groups: KEYS, needs: ROTATION },
  EncodeBatch: { label: 'Encode', groups: INTEGER, needs: [hasBatching] },
  DecodeBatch: { label: 'Decode', groups: INTEGER, needs: [hasBatching] },
  EncodeDouble: { label: 'Encode', groups: CKKS },
  DecodeDouble: { label: 'Decode', groups: CKKS },
  EncryptPublic: { label: 'Encrypt, public key', groups: SCHEMES },
  EncryptSecret: { label: 'Encrypt, secret key', groups: SCHEMES },
  Decrypt: { label: 'Decrypt', groups: SCHEMES },
  EvaluateAddCt: { label: 'Add', groups: SCHEMES },
  EvaluateAddPt: { label: 'Add a plaintext', groups: SCHEMES },
  EvaluateMulCt: { label: 'Multiply', groups: SCHEMES },
  EvaluateMulPt: { label: 'Multiply by a plaintext', groups: SCHEMES },
  EvaluateSquare: { label: 'Square', groups: SCHEMES },
  EvaluateRelinInplace: { label: 'Relinearize', groups: SCHEMES, needs: [hasKeySwitching] },
  EvaluateModSwitchInplace: { label: 'Switch the modulus', groups: INTEGER, needs: [hasLevels] },
  EvaluateRescaleInplace: { label: 'Rescale', groups: CKKS, needs: [hasLevels] },
  EvaluateRotateRows: { label: 'Rotate', groups: INTEGER, needs: ROTATION },
  EvaluateRotateCols: { label: 'Swap the rows', groups: INTEGER, needs: ROTATION },
  EvaluateRotate: { label: 'Rotate', groups: CKKS, needs: ROTATION },
} as const satisfies Record<string, BenchOperation>;

export type BenchOperationName = keyof typeof table;
const benchOperations: Readonly<Record<BenchOperationName, BenchOperation>> = table;

function isBenchOperation(name: string): name is BenchOperationName {
  return Object.hasOwn(table, name);
}

export function operationLabel(name: string): string {
  return isBenchOperation(name) ? table[name].label : name;
}

/** What these parameters allow: with one prime there is no key switching and no level to go down to. */
export function operationsOf(setup: Setup, group: Group): BenchOperationName[] {
  const parameters = parametersOf(setup, group);
  return Object.keys(table)
    .filter(isBenchOperation)
    .filter((name) => {
      const { groups, needs = [] } = benchOperations[name];
      return groups.includes(group) && needs.every((holds) => holds(parameters));
    });
}

export const EFFORTS = {
  quick: { ms: 60, minSamples: 3 },
  careful: { ms: 600, minSamples: 9 },
} as const satisfies Record<string, Effort>;
export type EffortName = keyof typeof EFFORTS;

export interface OperationsPlan {
  setups: Setup[];
  schemes: Scheme[];
  effort: Effort;
  /** Whether to measure stock node-seal. Left out, it is whatever scripts run on. */
  stock?: boolean;
}
