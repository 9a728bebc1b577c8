import { LIMITS } from '../../formats/common/limits.ts';
import { keyBytes, primesAtLevel, topLevel } from '../../formats/parameters/facts.ts';
import type { Program, Step } from '../program.ts';
import { planMemory } from './results.ts';

const INSTANCE_BYTES = 12 * 2 ** 20;

/** Whether any step leaves the top level. If none does, SEAL need not set up the others. */
export function needsChain({ parameters, steps }: Program): boolean {
  const top = topLevel(parameters);
  return steps.some(({ status, result }) => status === 'ready' && (result.level ?? top) !== top);
}

/** The number of primes at each level that the context sets up, the keys' level first. */
function contextLevels(program: Program): number[] {
  const all = program.parameters.primes.length;
  const levels = Array.from({ length: all }, (_, index) => all - index);
  return needsChain(program) ? levels : levels.slice(0, 2);
}

function tableCount(program: Program): number {
  return contextLevels(program).reduce((total, primes) => total + 2 * primes + 2, 0);
}

/** SEAL keeps the scratch space of each level that it has worked at, as the sizes differ. */
function scratchPolynomials({ parameters }: Program, steps: readonly Step[]): number {
  const levels = new Set(steps.flatMap((step) => step.result.level ?? []));
  return [...levels].reduce((total, level) => total + 28 * primesAtLevel(parameters, level).length, 0);
}

/** The most bytes that SEAL will hold in a run. */
export function memoryOf(program: Program): number {
  const { parameters, keys } = program;
  const steps = program.steps.filter((step) => step.status === 'ready');
  const keyCount = Number(keys.relin) + keys.galoisSteps.length;
  // As stock node-seal needs it, with four words a coefficient in each table. The kernels need less.
  const contextBytes = 8 * parameters.degree * (4 * tableCount(program) + scratchPolynomials(program, steps));
  const keysBytes = 4 * keyBytes(parameters, 'public') + keyBytes(parameters, 'galois', keyCount);
  return INSTANCE_BYTES + contextBytes + keysBytes + planMemory(program).bytes;
}

export function fitsInMemory(program: Program): boolean {
  return memoryOf(program) <= LIMITS.memoryBytes;
}
