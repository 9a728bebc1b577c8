import type { Program } from '../compiler/program.ts';
import type { Files } from '../formats/common/values.ts';
import { cpp } from './cpp/index.ts';
import { html } from './html/index.ts';
import { js } from './js/index.ts';
import { planClient } from './manifest/client.ts';
import { dataFilesOf, type ExportData, keysOfRole } from './manifest/manifest.ts';
import { masksOf } from './manifest/masks.ts';
import { sizesOf } from './manifest/messages.ts';
import { Weights } from './manifest/weights.ts';
import { accuracyOf, capacityOf } from './plan/capacity.ts';
import { inputRule } from './plan/inputs.ts';
import type { ExportStage } from './plan/model.ts';
import { makePlan } from './plan/plan.ts';
import { assumptionsOf, warningsOf } from './plan/warnings.ts';
import { sideReadme, splitReadme } from './print/readme.ts';
import { printRoutine } from './print/routine.ts';
import { commentLines } from './print/text.ts';
import type { Project, ProjectFile, ProjectOptions } from './project.ts';
import { python } from './python/index.ts';
import type { Dialect, PrintedFunction, Role, Side, Target } from './target.ts';
import { ts } from './ts/index.ts';

export type { Project, ProjectOptions } from './project.ts';

export const targets = { js, ts, python, cpp, html } as const satisfies Record<string, Target>;

export type TargetName = keyof typeof targets;

export function isTargetName(name: string): name is TargetName {
  return Object.hasOwn(targets, name);
}

export const targetNames: TargetName[] = Object.keys(targets).filter(isTargetName);

export interface GenerateOptions extends ProjectOptions {
  target: TargetName;
}

/** Printing a function fills its side's weights. */
function printFunctions({ plan, weights }: ExportData, dialect: Dialect): Side['functions'] {
  const print = (stage: ExportStage): PrintedFunction[] =>
    printRoutine(
      plan.routines[stage],
      dialect,
      plan.parameters,
      weights[stage === 'compute' ? 'server' : 'client'],
    );
  // `compute` comes last: printing it rewrites its results, which are the operands of `decrypt`.
  return { client: [...print('encrypt'), ...print('decrypt')], server: print('compute') };
}

function sideOf(
  role: Role,
  data: ExportData,
  { commentMarker }: Dialect,
  functions: Side['functions'],
): Side {
  const { program, plan, client, inputs, masks } = data;
  const stages = [...data.weights.server.stages.values()].flat();
  const comment = (text: string): string[] => commentLines(commentMarker, text);
  const nodes = [...client.packing.nodes, ...client.unpacking.nodes];
  return {
    role,
    name: role === 'whole' ? plan.name : `${plan.name}-${role}`,
    parameters: plan.parameters,
    galoisSteps: plan.galoisSteps,
    keys: keysOfRole(plan, role),
    keySources: plan.keys.sources,
    hasInputs: inputs.length > 0,
    hasRoutes: role !== 'client' && data.weights.server.routes.size > 0,
    stagesDo: {
      relinearize: stages.some(({ relinearize }) => relinearize),
      turn: stages.some(({ turn }) => turn !== 0),
      swap: stages.some(({ swap }) => swap),
      rescale: stages.some(({ rescale }) => rescale),
    },
    hasFiles: role !== 'server' || plan.routines.compute.nodes.some(({ file }) => file !== null),
    hides: masks.some((mask) => mask !== null),
    clearOperations: new Set(
      nodes.flatMap((node) => ('name' in node ? [node.op, `${node.op} ${node.name}`] : node.op)),
    ),
    description: role === 'server' ? [] : program.description.flatMap(comment),
    capacity: capacityOf(plan.parameters).flatMap(comment),
    functions,
  };
}

/** A project that does what the program does. `files` are those that the script was compiled with. */
export function generate(program: Program, files: Files, options: GenerateOptions): Project {
  const target = targets[options.target];
  const { dialect } = target;
  const { parameters } = program;
  const plan = makePlan(program, files, options, dialect.seeds);
  const client = planClient(program, plan, dialect.bigIntegers);
  const inputs = program.inputs
    .filter((_, index) => plan.slots.some(({ input }) => input === index))
    .map((input) => inputRule(input, program));
  const server = new Weights(parameters);
  const weights = { server, client: new Weights(parameters, plan.split ? undefined : server.lists) };
  const data = { program, plan, inputs, client, weights, masks: plan.split ? masksOf(program, plan) : [] };

  const printed = new Set([...client.outputs, ...client.sealed].map(({ name }) => name));
  const warnings = warningsOf(program, plan, { diagnostics: options.diagnostics ?? [], inputs, printed });
  const notes = {
    inputs,
    accuracy: accuracyOf(program, client.unchecked.labels),
    assumptions: assumptionsOf(program, client.unchecked, plan.split),
  };
  const functions = printFunctions(data, dialect);
  const folder = (role: Role): ProjectFile[] => {
    const side = sideOf(role, data, dialect, functions);
    const own = [
      ...target.files(side),
      ...dataFilesOf(role, data),
      sideReadme(plan, side, target.usage(side), notes),
    ];
    return role === 'whole' ? own : own.map((file) => ({ ...file, path: `${role}/${file.path}` }));
  };

  const sizes = sizesOf(plan, dialect.seeds);
  const revealed = program.revealed.map(({ label, span }) => `${label} (line ${span.line})`);
  return {
    name: plan.name,
    split: plan.split,
    files: plan.split
      ? [...folder('server'), ...folder('client'), splitReadme(plan, sizes, revealed)]
      : folder('whole'),
    warnings: [...warnings, ...notes.assumptions],
    sizes,
  };
}
