import type { Program } from '../../compiler/program.ts';
import { type Diagnostic, type DiagnosticCode, isError } from '../../formats/common/diagnostic.ts';
import type { Files } from '../../formats/common/values.ts';
import { KEY_KINDS } from '../../formats/parameters/keys.ts';
import type { KeyKind } from '../../formats/parameters/model.ts';
import type { ProjectOptions } from '../project.ts';
import { loadedFiles } from './attachments.ts';
import { planComments } from './comments.ts';
import { planExchange, seedFreshCiphertexts } from './exchange.ts';
import { safeFileName } from './file-names.ts';
import { planKeys } from './keys.ts';
import type { ExportCall, ExportPlan, ExportRoutine, ExportStage } from './model.ts';
import { callsOfProgram, keyOf } from './nodes.ts';
import { planReadings } from './outputs.ts';
import { alikeRounds, mergeRounds } from './rounds.ts';
import { cutRoutines } from './routines.ts';
import { assignStages } from './stages.ts';

/** What only a run finds out, and makes SEAL throw. */
const REFUSALS: ReadonlySet<DiagnosticCode> = new Set(['transparent', 'missing-key']);

function refusedSteps(diagnostics: readonly Diagnostic[]): Set<number> {
  const refusals = diagnostics.filter((diagnostic) => isError(diagnostic) && REFUSALS.has(diagnostic.code));
  return new Set(refusals.flatMap(({ step }) => step ?? []));
}

function galoisStepsOf(program: Program, byStep: ReadonlyMap<number, ExportCall>): number[] {
  const steps = program.steps.flatMap((step) => (byStep.has(step.id) ? (step.galoisSteps ?? []) : []));
  return [...new Set(steps)].toSorted((a, b) => a - b);
}

function keysUsed(nodes: readonly ExportCall[], also: KeyKind[] = []): KeyKind[] {
  const used = new Set([...nodes.map(keyOf), ...also]);
  return KEY_KINDS.filter((kind) => used.has(kind));
}

/** `seeds` says whether the target's binding can save a ciphertext in seeded form. */
export function makePlan(
  program: Program,
  files: Files,
  options: ProjectOptions,
  seeds: boolean,
): ExportPlan {
  const { split = false, diagnostics = [] } = options;
  const keys = planKeys(program, files, options);
  const canDecrypt = keys.sources.secret !== 'none';
  const loaded = loadedFiles(program, files);
  const paths = new Map([...loaded].map(([name, { path }]) => [name, path]));

  const calls = callsOfProgram({ program, keys, paths, refused: refusedSteps(diagnostics) });
  const rounds = alikeRounds(program);
  mergeRounds(calls.nodes, rounds);
  const staging = assignStages(calls.nodes);
  const readings = planReadings({ ...calls, program, split, canDecrypt, stages: staging.stages });
  const cuts = cutRoutines(calls.nodes, staging, new Set(readings.values()));
  const nodes = { encrypt: cuts.encrypt.nodes, compute: cuts.compute.nodes, decrypt: cuts.decrypt.nodes };
  const comments = planComments(program, nodes, split, rounds);
  const routine = (stage: ExportStage): ExportRoutine => ({
    ...cuts[stage],
    comments: comments[stage],
    showsReasons: !split || stage !== 'compute',
  });

  const parties = {
    routines: { encrypt: routine('encrypt'), compute: routine('compute'), decrypt: routine('decrypt') },
    galoisSteps: galoisStepsOf(program, calls.byStep),
    keysOf: {
      client: keysUsed([...nodes.encrypt, ...nodes.decrypt], canDecrypt ? ['secret', 'public'] : []),
      server: keysUsed(nodes.compute),
    },
  };
  const plan: ExportPlan = {
    ...parties,
    ...planExchange(program, parties),
    name: safeFileName(options.name ?? '', 'ringside-program'),
    split,
    parameters: program.parameters,
    byStep: calls.byStep,
    slots: calls.slots,
    readings,
    keys,
    loaded: [...loaded.values()],
  };
  if (split && seeds && canDecrypt) seedFreshCiphertexts(plan);
  return plan;
}
