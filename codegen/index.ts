import type { Program } from '../compiler/program.ts';
import type { Files } from '../formats/common/values.ts';
import { cpp } from './cpp/index.ts';
import { html } from './html/index.ts';
import { js } from './js/index.ts';
import { valuesOf } from './plan/inputs.ts';
import type { Attachment, Plan } from './plan/model.ts';
import { makePlan } from './plan/plan.ts';
import { dataFile, type Table } from './print/json.ts';
import { sideReadme, splitReadme } from './print/readme.ts';
import { printSide } from './print/side.ts';
import type { Project, ProjectFile, ProjectOptions } from './project.ts';
import { python } from './python/index.ts';
import type { Role, Target } from './target.ts';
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

function sampleInputs({ routines }: Plan): Table[] {
  return routines.encrypt.nodes.flatMap(({ input, step }) => {
    if (!input) return [];
    return [
      {
        name: input.name,
        value: input.data.kind === 'number' ? input.data.value : valuesOf(input.data),
        step,
      },
    ];
  });
}

function attachedFile({ path, bytes, secret }: Attachment): ProjectFile {
  return { path, content: bytes, language: 'plaintext', steps: {}, secret };
}

function filesOf(plan: Plan, target: Target, role: Role): ProjectFile[] {
  const { side, tables } = printSide(plan, target.dialect, role);
  const files = [
    ...target.files(side),
    ...(side.inputs.length > 0 ? [dataFile('inputs.json', sampleInputs(plan))] : []),
    ...(tables.length > 0 ? [dataFile('constants.json', tables)] : []),
    sideReadme(plan, side, target.usage(side)),
    ...(role === 'server' ? [] : plan.attachments.map(attachedFile)),
  ];
  return role === 'whole' ? files : files.map((file) => ({ ...file, path: `${role}/${file.path}` }));
}

/** A project that does what the program does. `files` are those that the script was compiled with. */
export function generate(program: Program, files: Files, options: GenerateOptions): Project {
  const target = targets[options.target];
  const plan = makePlan(program, files, options, target.dialect.seeds);
  return {
    name: plan.name,
    files: plan.split
      ? [...filesOf(plan, target, 'server'), ...filesOf(plan, target, 'client'), splitReadme(plan)]
      : filesOf(plan, target, 'whole'),
    warnings: plan.warnings,
  };
}
