import type { Program, Step } from '../../compiler/program.ts';
import { usesRelin } from '../../compiler/steps/call.ts';
import { type Diagnostic, Problem, START } from '../../formats/common/diagnostic.ts';
import { LIMITS } from '../../formats/common/limits.ts';
import { formatBytes } from '../../formats/common/units.ts';
import { counted } from '../../formats/common/words.ts';
import { hasKeySwitching, keyBytes } from '../../formats/parameters/facts.ts';
import { allGaloisSteps, shortestTurn } from '../../formats/parameters/galois.ts';
import type { KeySet } from '../../formats/parameters/keys.ts';

/** The evaluation keys that a run makes before its first step. */
export interface KeyPlan {
  relin: boolean;
  galois: number[];
  /** Set where keys that were asked for beyond the script's are left out. */
  warning: Diagnostic | null;
}

/** `bytes` is what the program takes without the extra keys. */
export function planKeys(
  program: Program,
  steps: readonly Step[],
  keySet: KeySet | null,
  bytes: number,
): KeyPlan {
  const { parameters } = program;
  const row = parameters.degree / 2;
  const turns = (list: readonly number[]): number[] => [
    ...new Set(list.map((step) => shortestTurn(step, row))),
  ];
  const needed = {
    relin: steps.some(usesRelin),
    galois: turns(steps.flatMap((step) => step.galoisSteps ?? [])),
  };
  if (!keySet || !hasKeySwitching(parameters)) return { ...needed, warning: null };
  const { extra } = keySet;
  const asked =
    extra.galois === 'all' ? allGaloisSteps(parameters.degree) : extra.galois.filter(Number.isInteger);
  const plan = { relin: needed.relin || extra.relin, galois: turns([...needed.galois, ...asked]) };
  const count = plan.galois.length - needed.galois.length + Number(plan.relin && !needed.relin);
  const extraBytes = keyBytes(parameters, 'galois', count);
  if (count === 0 || bytes + extraBytes <= LIMITS.memoryBytes) return { ...plan, warning: null };
  const message =
    `The ${counted(count, 'key')} asked for beyond the script's own would take ${formatBytes(extraBytes)}, and ` +
    `SEAL has ${formatBytes(LIMITS.memoryBytes - bytes)} left. They were not made. Choose fewer steps.`;
  return { ...needed, warning: { ...new Problem('limit', message).at(START), severity: 'warning' } };
}
