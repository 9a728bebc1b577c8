import { stepsOfOutput } from '../../compiler/outputs.ts';
import type { Program } from '../../compiler/program.ts';
import { fileNamer } from './file-names.ts';
import type { CallNode, Stage } from './model.ts';
import { after, type Calls, packingOf } from './nodes.ts';

export interface OutputSources extends Calls {
  program: Program;
  split: boolean;
  canDecrypt: boolean;
  /** The calls that outputs take are added here, and to `nodes`. */
  stages: Map<CallNode, Stage>;
}

/** What the outputs want of one value. */
interface Wanted {
  name: string;
  level: number;
  steps: number[];
}

/** SEAL cannot decode a BFV or BGV plaintext in NTT form, but the one that it was made from means the same. */
function decodable(node: CallNode | undefined, program: Program): CallNode | undefined {
  const stuck = node?.result.kind === 'plaintext' && node.result.ntt && program.parameters.scheme !== 'ckks';
  return stuck ? decodable(node.operands[0], program) : node;
}

function wantedValues({ program, byStep }: OutputSources): Map<CallNode, Wanted> {
  const wanted = new Map<CallNode, Wanted>();
  for (const output of program.outputs) {
    for (const step of stepsOfOutput(program, output)) {
      const node = decodable(byStep.get(step), program);
      if (!node) continue;
      const name = output.revealed.length > 0 ? (node.name ?? 'revealed') : output.name;
      const entry = wanted.get(node) ?? { name, level: 0, steps: [] };
      entry.level = Math.max(entry.level, output.lowestLevel ?? Infinity);
      entry.steps.push(step);
      wanted.set(node, entry);
    }
  }
  return wanted;
}

function read(source: CallNode, { name, level }: Wanted, sources: OutputSources): CallNode {
  const { program, split, canDecrypt, nodes, stages } = sources;
  let last = source;
  const add = (node: CallNode, stage: Stage, label: string): void => {
    last = { ...node, packing: packingOf(node.result, program), value: null, section: name, name: label };
    nodes.push(last);
    stages.set(last, stage);
  };

  if (last.result.kind === 'ciphertext') {
    const stage = stages.get(source) === 'decrypt' ? 'decrypt' : 'compute';
    const ntt = program.parameters.scheme !== 'bfv';
    if (last.result.ntt !== ntt) {
      const reason = 'SEAL decrypts only the form that the scheme works in.';
      add(after(last, ntt ? 'transform_to_ntt' : 'transform_from_ntt', { ntt }, reason), stage, name);
    }
    if (split && stage === 'compute' && level < (last.result.level ?? 0))
      add(after(last, 'mod_switch_to', { level }), stage, name);
    if (canDecrypt) add(after(last, 'decrypt', { kind: 'plaintext' }), 'decrypt', `${name}_plain`);
    else add(after(last, 'keep', {}), 'decrypt', name);
  }
  if (last.result.kind === 'plaintext')
    add(after(last, 'decode', { kind: 'cleartext' }), 'decrypt', `${name}_slots`);
  return last;
}

/** Adds the calls that turn the outputs into numbers, and gives the last of them for each step that is read. */
export function planReadings(sources: OutputSources): Map<number, CallNode> {
  const fileName = fileNamer();
  const readings = new Map<number, CallNode>();
  for (const [source, wanted] of wantedValues(sources)) {
    const node = read(source, wanted, sources);
    if (node.op === 'keep') node.file = fileName(`output-${wanted.name}`, '.seal');
    for (const step of wanted.steps) readings.set(step, node);
  }
  return readings;
}
