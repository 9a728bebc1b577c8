import type { OperationName } from '../../compiler/operations.ts';
import type { Program, Step } from '../../compiler/program.ts';
import { hasBatching, topLevel } from '../../formats/parameters/facts.ts';
import { galoisElement } from '../../formats/parameters/galois.ts';
import type { KeyKind, ValueState } from '../../formats/parameters/model.ts';
import { inputRule, reduced } from './inputs.ts';
import type { KeyPlan, Node } from './model.ts';

const KEY_OF: Partial<Record<OperationName, KeyKind>> = {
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

export function keyOf({ op }: Pick<Node, 'op'>): KeyKind | undefined {
  return KEY_OF[op];
}

export function isEncryption({ op }: Pick<Node, 'op'>): boolean {
  return op === 'encrypt' || op === 'encrypt_symmetric' || op === 'encrypt_zero';
}

const BLANK = { argument: 0, data: null, input: null, file: null, name: null, named: false, seeded: false };

/** A call that the script implies, on the result of another. */
export function after(operand: Node, op: OperationName, change: Partial<ValueState>, reason?: string): Node {
  const { step, value } = operand;
  const result = { ...operand.result, ...change };
  return { ...BLANK, op, operands: [operand], result, step, value, reason: reason ?? null };
}

function doesNothing(step: Step): boolean {
  if (keyOf(step) === 'galois') return step.galoisSteps?.length === 0;
  if (step.op === 'exponentiate') return step.argument === 1;
  return (step.op === 'add_many' || step.op === 'multiply_many') && step.operands.length === 1;
}

/** SEAL encrypts at the level and scale of the plaintext, or else at the top and at scale 1. */
function encryptionCalls(node: Node, program: Program): Node[] {
  const { level, scale } = node.result;
  const natural = node.operands[0]?.result.level ?? topLevel(program.parameters);
  let last: Node = { ...node, result: { ...node.result, level: natural } };
  const calls = [last];
  if (level !== null && level < natural) calls.push((last = after(last, 'mod_switch_to', { level })));
  if (node.op === 'encrypt_zero' && scale !== null) calls.push(after(last, 'set_scale', {}));
  return calls;
}

/** SEAL builds a rotation from the keys at hand, as uploaded keys may need, but never an automorphism. */
function galoisCall(
  op: OperationName,
  step: number,
  { program, keys }: Lowering,
): Pick<Node, 'op' | 'argument'> {
  const { parameters } = program;
  if (op === 'apply_galois' && (keys.sources.galois !== 'file' || !hasBatching(parameters))) {
    return { op, argument: galoisElement(parameters.degree, step) };
  }
  if (parameters.scheme === 'ckks')
    return { op: step === 0 ? 'complex_conjugate' : 'rotate_vector', argument: step };
  return { op: step === 0 ? 'rotate_columns' : 'rotate_rows', argument: step };
}

/** One call for each Galois key, so that SEAL never looks for a key that was not made. */
function galoisCalls(node: Node, steps: number[], lowering: Lowering): Node[] {
  const { degree } = lowering.program.parameters;
  const isAsWritten =
    steps.length === 1 &&
    node.op !== 'apply_galois' &&
    steps.every((step) => galoisElement(degree, step) === galoisElement(degree, node.argument));
  if (isAsWritten) return [node];
  const calls: Node[] = [];
  for (const step of steps) {
    const last = calls.at(-1);
    calls.push({ ...(last ? after(last, node.op, {}) : node), ...galoisCall(node.op, step, lowering) });
  }
  return calls;
}

export interface Lowering {
  program: Program;
  keys: KeyPlan;
  /** Steps that SEAL refused in a run. */
  refused: ReadonlySet<number>;
  /** Where the project holds each loaded file, by the script's name for it. */
  paths: ReadonlyMap<string, string>;
}

function canRun(step: Step, { keys, refused, paths }: Lowering): boolean {
  const key = doesNothing(step) ? undefined : keyOf(step);
  if (step.status !== 'ready' || refused.has(step.id)) return false;
  if (step.file !== undefined && !paths.has(step.file)) return false;
  return key === undefined || keys.sources[key] !== 'none';
}

function callsOf(step: Step, operands: Node[], lowering: Lowering): Node[] {
  const { program, paths } = lowering;
  const { op, result, value, reason } = step;
  const node: Node = { ...BLANK, op, operands, result, step: step.id, value, reason };
  node.argument = step.argument ?? 0;
  node.data = step.data ? reduced(step.data, program.parameters) : null;
  node.file = step.file === undefined ? null : (paths.get(step.file) ?? null);
  if (doesNothing(step)) return [];
  if (isEncryption(step)) return encryptionCalls(node, program);
  return step.galoisSteps ? galoisCalls(node, step.galoisSteps, lowering) : [node];
}

function attachNames(program: Program, byStep: ReadonlyMap<number, Node>): void {
  for (const { name, step } of program.values) {
    const node = step === null ? undefined : byStep.get(step);
    if (node && !node.named) Object.assign(node, { name, named: true });
  }
  for (const input of program.inputs) {
    const [plain, encrypted] = [byStep.get(input.encodeStep), byStep.get(input.encryptStep)];
    const data = program.steps[input.encodeStep]?.data;
    if (!plain || !data) continue;
    plain.input ??= inputRule(input, data, program.parameters);
    plain.name ??= `${input.name}_plain`;
    if (encrypted) encrypted.name ??= input.name;
  }
}

/** The calls of every step that can run, and for each such step the call that holds its result. */
export function lower(lowering: Lowering): { nodes: Node[]; byStep: Map<number, Node> } {
  const nodes: Node[] = [];
  const byStep = new Map<number, Node>();
  for (const step of lowering.program.steps) {
    const operands = step.operands.flatMap((id) => byStep.get(id) ?? []);
    if (operands.length < step.operands.length || !canRun(step, lowering)) continue;
    const calls = callsOf(step, operands, lowering);
    const holder = calls.at(-1) ?? operands[0];
    nodes.push(...calls);
    if (holder) byStep.set(step.id, holder);
  }
  attachNames(lowering.program, byStep);
  return { nodes, byStep };
}
