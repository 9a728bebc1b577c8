import type { Data, Program, Step } from '../../compiler/program.ts';
import { hasBatching, topLevel } from '../../formats/parameters/facts.ts';
import { galoisElement } from '../../formats/parameters/galois.ts';
import type { KeyKind, ValueState } from '../../formats/parameters/model.ts';
import { reduced } from './inputs.ts';
import type { ExportCall, InputSlots, ExportKeys, Packing } from './model.ts';

const KEY_OF: Partial<Record<ExportCall['op'], KeyKind>> = {
  encrypt: 'public',
  encrypt_zero: 'public',
  encrypt_symmetric: 'secret',
  decrypt: 'secret',
  relinearize: 'relin',
  exponentiate: 'relin',
  multiply_many: 'relin',
  rotate_rows: 'galois',
  rotate_columns: 'galois',
  rotate_vector: 'galois',
  complex_conjugate: 'galois',
  apply_galois: 'galois',
};

export function keyOf({ op }: Pick<ExportCall, 'op'>): KeyKind | undefined {
  return KEY_OF[op];
}

export function isEncryption({ op }: Pick<ExportCall, 'op'>): boolean {
  return op === 'encrypt' || op === 'encrypt_symmetric' || op === 'encrypt_zero';
}

export const BLANK = {
  numbers: [],
  data: null,
  packing: 'slots',
  weights: [],
  stages: [],
  file: null,
  name: null,
  named: false,
  seeded: false,
} satisfies Partial<ExportCall>;

/** A call that the script implies, on the result of another. */
export function after(
  operand: ExportCall,
  op: ExportCall['op'],
  change: Partial<ValueState>,
  reason?: string,
): ExportCall {
  const { steps, value, group, section } = operand;
  const result = { ...operand.result, ...change };
  return { ...BLANK, op, operands: [operand], result, steps, value, group, section, reason: reason ?? null };
}

const PACKINGS: Record<Data['kind'], Packing> = {
  number: 'constant',
  list: 'slots',
  polynomial: 'coefficients',
};

/** How a value that is not made from data is read. */
export function packingOf({ encoding }: ValueState, { parameters }: Program): Packing {
  return hasBatching(parameters) && encoding !== 'coefficients' ? 'slots' : 'coefficients';
}

function doesNothing(step: Step): boolean {
  if (keyOf(step) === 'galois') return step.galoisSteps?.length === 0;
  if (step.op === 'exponentiate') return step.argument === 1;
  return (step.op === 'add_many' || step.op === 'multiply_many') && step.operands.length === 1;
}

/** SEAL encrypts at the level and scale of the plaintext, or else at the top and at scale 1. */
function encryptionCalls(node: ExportCall, program: Program): ExportCall[] {
  const { level, scale } = node.result;
  const natural = node.operands[0]?.result.level ?? topLevel(program.parameters);
  let last: ExportCall = { ...node, result: { ...node.result, level: natural } };
  const calls = [last];
  if (level !== null && level < natural) calls.push((last = after(last, 'mod_switch_to', { level })));
  if (node.op === 'encrypt_zero' && scale !== null) calls.push(after(last, 'set_scale', {}));
  return calls;
}

/** SEAL builds a rotation from the keys at hand, as uploaded keys may need, but never an automorphism. */
function galoisCall(
  op: ExportCall['op'],
  step: number,
  { program, keys }: CallSources,
): Pick<ExportCall, 'op' | 'numbers'> {
  const { parameters } = program;
  if (op === 'apply_galois' && (keys.sources.galois !== 'file' || !hasBatching(parameters))) {
    return { op, numbers: [galoisElement(parameters.degree, step)] };
  }
  if (parameters.scheme === 'ckks')
    return { op: step === 0 ? 'complex_conjugate' : 'rotate_vector', numbers: [step] };
  return { op: step === 0 ? 'rotate_columns' : 'rotate_rows', numbers: [step] };
}

/** One call for each Galois key, so that SEAL never looks for a key that was not made. */
function galoisCalls(node: ExportCall, steps: number[], sources: CallSources): ExportCall[] {
  const { degree } = sources.program.parameters;
  const isAsWritten =
    steps.length === 1 &&
    node.op !== 'apply_galois' &&
    steps.every((step) => galoisElement(degree, step) === galoisElement(degree, node.numbers[0] ?? 0));
  if (isAsWritten) return [node];
  const calls: ExportCall[] = [];
  for (const step of steps) {
    const last = calls.at(-1);
    calls.push({ ...(last ? after(last, node.op, {}) : node), ...galoisCall(node.op, step, sources) });
  }
  return calls;
}

export interface CallSources {
  program: Program;
  keys: ExportKeys;
  /** Steps that SEAL refused in a run. */
  refused: ReadonlySet<number>;
  /** Where the project holds each loaded file, by the script's name for it. */
  paths: ReadonlyMap<string, string>;
}

function canRun(step: Step, { keys, refused, paths }: CallSources): boolean {
  const key = doesNothing(step) ? undefined : keyOf(step);
  if (step.status !== 'ready' || refused.has(step.id)) return false;
  if (step.file !== undefined && !paths.has(step.file)) return false;
  return key === undefined || keys.sources[key] !== 'none';
}

/** A label may be a piece of the script, and that may quote an input. Only names get into the code. */
function sectionOf({ group, value }: Step, { groups, values }: Program): string {
  const { label = '', kind, within = [] } = groups[group ?? -1] ?? {};
  // PyTorch names the layers of a Sequential by number, as in "/0/Conv".
  const layer = within.findLast((frame) => frame.kind === 'layer')?.name.replace(/^\W*(?=\d)/, 'layer');
  const curve = kind === 'polynomial' ? /^\p{L}\w*(?=\()/u.exec(label)?.[0] : undefined;
  return layer ?? curve ?? values[value]?.name ?? '';
}

function callsOf(step: Step, operands: ExportCall[], sources: CallSources): ExportCall[] {
  const { program, paths } = sources;
  const { op, result, value, reason, data } = step;
  const node: ExportCall = {
    ...BLANK,
    op,
    operands,
    result,
    steps: [step.id],
    value,
    group: program.groups[step.group ?? -1] ?? null,
    section: sectionOf(step, program),
    reason,
    numbers: [step.argument ?? 0],
    data: data ? reduced(data, program.parameters) : null,
    packing: data ? PACKINGS[data.kind] : packingOf(result, program),
    file: paths.get(step.file ?? '') ?? null,
  };
  if (doesNothing(step)) return [];
  if (isEncryption(step)) return encryptionCalls(node, program);
  return step.galoisSteps ? galoisCalls(node, step.galoisSteps, sources) : [node];
}

function attachNames(program: Program, byStep: ReadonlyMap<number, ExportCall>): void {
  for (const { name, step, placement, kind } of program.values) {
    if (kind === 'client') continue;
    for (const node of (placement?.steps ?? [step]).flatMap((id) => byStep.get(id ?? -1) ?? [])) {
      if (!node.named) Object.assign(node, { name, named: true });
    }
  }
}

/** An input's plaintexts get their numbers from the caller, in place of the script's. */
function attachInputs(program: Program, byStep: ReadonlyMap<number, ExportCall>): InputSlots[] {
  return program.inputs.flatMap(({ name, tiles }, input) =>
    tiles.flatMap(({ encodeStep, encryptStep, elements }) => {
      const [plain, encrypted] = [byStep.get(encodeStep), byStep.get(encryptStep)];
      if (encrypted) encrypted.name ??= name;
      if (!plain?.data) return [];
      const node = {
        ...after(plain, 'given', { kind: 'cleartext' }),
        operands: [],
        steps: [],
        name: `${name}_slots`,
      };
      Object.assign(plain, { data: null, operands: [node], name: plain.name ?? `${name}_plain` });
      return [{ node, input, elements }];
    }),
  );
}

export interface ExportCalls {
  nodes: ExportCall[];
  /** For each step that can run, the call that holds its result. */
  byStep: Map<number, ExportCall>;
  slots: InputSlots[];
}

export function callsOfProgram(sources: CallSources): ExportCalls {
  const nodes: ExportCall[] = [];
  const byStep = new Map<number, ExportCall>();
  for (const step of sources.program.steps) {
    const operands = step.operands.flatMap((id) => byStep.get(id) ?? []);
    if (operands.length < step.operands.length || !canRun(step, sources)) continue;
    const calls = callsOf(step, operands, sources);
    const holder = calls.at(-1) ?? operands[0];
    nodes.push(...calls);
    if (holder) byStep.set(step.id, holder);
  }
  attachNames(sources.program, byStep);
  const slots = attachInputs(sources.program, byStep);
  return { nodes: [...slots.map(({ node }) => node), ...nodes], byStep, slots };
}
