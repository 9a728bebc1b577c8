import type { ExportCall, ExportStage } from './model.ts';
import { isEncryption, keyOf } from './nodes.ts';

/** Where each call runs. A call that is not in the map is made from constants, wherever it is needed. */
export interface Staging {
  stages: Map<ExportCall, ExportStage>;
  /** Plaintexts and cleartexts that the server must not see. */
  confidential: Set<ExportCall>;
}

/** For each of the calls, and for each value that they take from outside. */
export function readersOf(nodes: readonly ExportCall[]): Map<ExportCall, ExportCall[]> {
  const readers = new Map<ExportCall, ExportCall[]>(nodes.map((node) => [node, []]));
  for (const node of nodes) {
    for (const operand of node.operands) {
      if (!readers.get(operand)?.push(node)) readers.set(operand, [node]);
    }
  }
  return readers;
}

/** The calls that lead to `roots`, in order, back to those for which `stop` holds. */
export function ancestry(
  nodes: readonly ExportCall[],
  roots: ExportCall[],
  stop: (node: ExportCall) => boolean,
): ExportCall[] {
  const needed = new Set(roots);
  for (const node of nodes.toReversed()) {
    if (needed.has(node) && !stop(node)) for (const operand of node.operands) needed.add(operand);
  }
  return nodes.filter((node) => needed.has(node));
}

function confidentialValues(nodes: readonly ExportCall[]): Set<ExportCall> {
  const encrypted = nodes.filter(isEncryption);
  const toBeEncrypted = new Set(ancestry(nodes, encrypted, (node) => node.op === 'decrypt'));
  const confidential = new Set<ExportCall>();
  for (const node of nodes) {
    if (node.result.kind === 'ciphertext') continue;
    const source =
      node.op === 'given' || node.op === 'decrypt' || (node.op === 'load' && toBeEncrypted.has(node));
    if (source || node.operands.some((operand) => confidential.has(operand))) confidential.add(node);
  }
  return confidential;
}

/** Reading the inputs and files, encrypting them, and switching fresh ciphertexts to their level. */
function intake(nodes: readonly ExportCall[], confidential: ReadonlySet<ExportCall>): Set<ExportCall> {
  const taken = new Set<ExportCall>();
  for (const node of nodes) {
    const [first] = node.operands;
    const follows = first !== undefined && taken.has(first);
    const packs = confidential.has(node) && node.op !== 'decrypt';
    const continues = packs || isEncryption(node) || first?.steps[0] === node.steps[0];
    const isSource =
      first === undefined && (packs || (node.op === 'load' && node.result.kind === 'ciphertext'));
    if (isSource || (follows && continues)) taken.add(node);
  }
  return taken;
}

function isConstant(node: ExportCall, stages: ReadonlyMap<ExportCall, ExportStage>): boolean {
  return node.result.kind !== 'ciphertext' && !node.operands.some((operand) => stages.has(operand));
}

/** The server does all that takes neither the secret key nor a confidential value. */
export function assignStages(nodes: readonly ExportCall[]): Staging {
  const confidential = confidentialValues(nodes);
  const taken = intake(nodes, confidential);
  const stages = new Map<ExportCall, ExportStage>();
  for (const node of nodes) {
    const before = new Set(node.operands.map((operand) => stages.get(operand)));
    const clientOnly = keyOf(node) === 'secret' || node.operands.some((operand) => confidential.has(operand));
    if (taken.has(node)) stages.set(node, 'encrypt');
    else if (before.has('decrypt')) stages.set(node, 'decrypt');
    else if (clientOnly) stages.set(node, before.has('compute') ? 'decrypt' : 'encrypt');
    else if (!isConstant(node, stages)) stages.set(node, 'compute');
  }
  return { stages, confidential };
}
