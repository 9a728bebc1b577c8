import { elementCount } from '../compiler/graph/model.ts';
import type { OperationName } from '../compiler/operations.ts';
import type { Program, Step } from '../compiler/program.ts';
import type { StepReport } from '../engine/report.ts';
import { keyBytes, modulusBits, slotCount } from '../formats/parameters/facts.ts';
import type { LessonReport } from './model.ts';

export type LessonMeasure = { label: string; unit?: string } & (
  | { about: 'script'; read: (program: Program) => number | null }
  | { about: 'value'; read: (step: Step, measured: StepReport) => number | null }
);

const ROTATIONS: readonly OperationName[] = [
  'rotate_rows',
  'rotate_columns',
  'rotate_vector',
  'complex_conjugate',
  'apply_galois',
];

function count(program: Program, names: readonly OperationName[]): number {
  return program.steps.filter((step) => names.includes(step.op)).length;
}

/** What the client reads: the outputs that it decrypts as they are, and what it computes the others from. */
function decryptedCount({ outputs, revealed }: Program): number {
  const direct = outputs.filter((output) => output.revealed.length === 0).map(({ from, to }) => to - from);
  return [...direct, ...revealed.map(({ shape }) => elementCount(shape))].reduce((a, b) => a + b, 0);
}

const table = {
  degree: { about: 'script', label: 'The degree', read: ({ parameters }) => parameters.degree },
  slots: { about: 'script', label: 'The number of slots', read: ({ parameters }) => slotCount(parameters) },
  'modulus bits': {
    about: 'script',
    label: 'The coefficient modulus',
    unit: ' bits',
    read: ({ parameters }) => modulusBits(parameters),
  },
  'plain modulus': {
    about: 'script',
    label: 'The plain modulus',
    read: ({ parameters: { plainModulus } }) => (plainModulus === null ? null : Number(plainModulus)),
  },
  calls: { about: 'script', label: 'The number of SEAL calls', read: ({ steps }) => steps.length },
  ciphertexts: {
    about: 'script',
    label: 'The number of ciphertexts that the client sends',
    read: ({ inputs }) => inputs.flatMap(({ tiles }) => tiles).length,
  },
  'decrypted values': {
    about: 'script',
    label: 'The number of values that the client decrypts',
    read: decryptedCount,
  },
  rotations: {
    about: 'script',
    label: 'The number of rotations',
    read: (program) => count(program, ROTATIONS),
  },
  'galois keys': {
    about: 'script',
    label: 'The number of Galois keys',
    read: ({ keys }) => keys.galoisSteps.length,
  },
  'galois key kb': {
    about: 'script',
    label: 'The size of one Galois key',
    unit: ' kB',
    read: ({ parameters }) => Math.round(keyBytes(parameters, 'galois') / 1000),
  },
  budget: {
    about: 'value',
    label: 'The noise budget',
    unit: ' bits',
    read: (_, measured) => measured.noiseBudget,
  },
  error: { about: 'value', label: 'The error', read: (_, measured) => measured.error },
  kb: {
    about: 'value',
    label: 'The size',
    unit: ' kB',
    read: (_, measured) => Math.round(measured.bytes / 1000),
  },
  level: { about: 'value', label: 'The level', read: ({ result }) => result.level },
  parts: { about: 'value', label: 'The number of parts', read: ({ result }) => result.size },
  'scale bits': {
    about: 'value',
    label: 'The scale',
    unit: ' bits',
    read: ({ result }) => (result.scale === null ? null : Math.round(Math.log2(result.scale))),
  },
} as const satisfies Record<string, LessonMeasure>;

export type MeasureName = keyof typeof table;

/** The figures that a lesson can state, or demand of an answer. */
export const measures: Readonly<Record<MeasureName, LessonMeasure>> = table;

export function isMeasureName(name: string): name is MeasureName {
  return Object.hasOwn(table, name);
}

/** The step that a name stands for: its output's, or else that of its last binding. */
export function stepNamed(program: Program, name: string): Step | undefined {
  const named = (item: { name: string }): boolean => item.name === name;
  const holder = program.outputs.find(named) ?? program.values.findLast(named);
  return program.steps[holder?.step ?? -1];
}

/** Null where the run has no such figure. */
export function readMeasure(
  { program, steps }: LessonReport,
  name: MeasureName,
  of: string | null,
): number | null {
  const measure = measures[name];
  if (!program) return null;
  if (measure.about === 'script') return measure.read(program);
  const step = stepNamed(program, of ?? '');
  const measured = steps[step?.id ?? -1];
  return step && measured ? measure.read(step, measured) : null;
}
