import type { Program } from '../../compiler/program.ts';
import { type Diagnostic, type DiagnosticCode, isError } from '../../formats/common/diagnostic.ts';
import type { Files } from '../../formats/common/values.ts';
import type { ProjectOptions } from '../project.ts';
import { dataFiles, loadedFiles } from './attachments.ts';
import { outlookOf } from './capacity.ts';
import { planComments } from './comments.ts';
import { NO_EXCHANGE, planExchange, seedFreshCiphertexts } from './exchange.ts';
import { safeFileName } from './file-names.ts';
import { KEY_KINDS, planKeys } from './keys.ts';
import type { Node, Plan, Routine, Stage } from './model.ts';
import { keyOf, lower } from './nodes.ts';
import { planOutputs } from './outputs.ts';
import { cutRoutines } from './routines.ts';
import { assignStages } from './stages.ts';
import { warningsOf } from './warnings.ts';

/** What only a run finds out, and makes SEAL throw. */
const REFUSALS: ReadonlySet<DiagnosticCode> = new Set(['transparent', 'missing-key']);

function refusedSteps(diagnostics: readonly Diagnostic[]): Set<number> {
  const refusals = diagnostics.filter((diagnostic) => isError(diagnostic) && REFUSALS.has(diagnostic.code));
  return new Set(refusals.flatMap(({ step }) => step ?? []));
}

function galoisStepsOf(program: Program, byStep: ReadonlyMap<number, Node>): number[] {
  const steps = program.steps.flatMap((step) => (byStep.has(step.id) ? (step.galoisSteps ?? []) : []));
  return [...new Set(steps)].toSorted((a, b) => a - b);
}

/** `seeds` says whether the target's binding can save a ciphertext in seeded form. */
export function makePlan(program: Program, files: Files, options: ProjectOptions, seeds: boolean): Plan {
  const { split = false, diagnostics = [] } = options;
  const keys = planKeys(program, files, options);
  const canDecrypt = keys.sources.secret !== 'none';
  const loaded = loadedFiles(program, files);
  const paths = new Map([...loaded].map(([name, { path }]) => [name, path]));

  const { nodes, byStep } = lower({ program, keys, paths, refused: refusedSteps(diagnostics) });
  const staging = assignStages(nodes, split);
  const printouts = planOutputs({ program, split, canDecrypt, byStep, nodes, stages: staging.stages });
  const cuts = cutRoutines(nodes, staging, printouts);
  const { encrypt, compute, decrypt } = cuts;
  const calls = { encrypt: encrypt.nodes, compute: compute.nodes, decrypt: decrypt.nodes };
  const comments = planComments(program, calls, split);
  const routine = (stage: Stage): Routine => ({
    ...cuts[stage],
    comments: comments[stage],
    showsReasons: !split || stage !== 'compute',
  });

  const parties = {
    parameters: program.parameters,
    routines: { encrypt: routine('encrypt'), compute: routine('compute'), decrypt: routine('decrypt') },
    printouts,
    galoisSteps: galoisStepsOf(program, byStep),
    computeKeys: KEY_KINDS.filter((kind) => compute.nodes.some((node) => keyOf(node) === kind)),
  };
  const plan: Plan = {
    ...parties,
    ...(split ? planExchange(parties, staging.confidential) : NO_EXCHANGE),
    name: safeFileName(options.name ?? '', 'ringside-program'),
    split,
    description: program.description,
    outlook: outlookOf(program),
    inputs: nodes.flatMap(({ input }) => input ?? []),
    keys,
    attachments: [...keys.attachments, ...loaded.values(), ...dataFiles(program, files)],
    warnings: [],
  };
  if (seeds && canDecrypt) seedFreshCiphertexts(plan);
  return { ...plan, warnings: warningsOf(program, plan, byStep, diagnostics) };
}
