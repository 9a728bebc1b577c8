import { stepsOfOutput } from '../../compiler/outputs.ts';
import type { Program } from '../../compiler/program.ts';
import { fileNamer } from './file-names.ts';
import type { ExportCall, ExportStage } from './model.ts';
import { after, type ExportCalls, packingOf } from './nodes.ts';

export interface OutputSources extends ExportCalls {
  program: Program;
  split: boolean;
  canDecrypt: boolean;
  /** The calls that outputs take are added here, and to `nodes`. */
  stages: Map<ExportCall, ExportStage>;
}

/** What the outputs want of one value. */
interface WantedValue {
  name: string;
  level: number;
  steps: number[];
}

/** SEAL cannot decode a BFV or BGV plaintext in NTT form, but the one that it was made from means the same. */
function decodable(node: ExportCall | undefined, program: Program): ExportCall | undefined {
  const stuck = node?.result.kind === 'plaintext' && node.result.ntt && program.parameters.scheme !== 'ckks';
  return stuck ? decodable(node.operands[0], program) : node;
}

function wantedValues({ program, byStep }: OutputSources): Map<ExportCall, WantedValue> {
  const wanted = new Map<ExportCall, WantedValue>();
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

function read(source: ExportCall, { name, level }: WantedValue, sources: OutputSources): ExportCall {
  const { program, split, canDecrypt, nodes, stages } = sources;
  let last = source;
  const add = (node: ExportCall, stage: ExportStage, label: string): void => {
    last = {
      ...node,
      packing: packingOf(node.result, program),
      value: null,
      group: null,
      section: name,
      name: label,
    };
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
export function planReadings(sources: OutputSources): Map<number, ExportCall> {
  const fileName = fileNamer();
  const readings = new Map<number, ExportCall>();
  for (const [source, wanted] of wantedValues(sources)) {
    const node = read(source, wanted, sources);
    if (node.op === 'keep') node.file = fileName(`output-${wanted.name}`, '.seal');
    for (const step of wanted.steps) readings.set(step, node);
  }
  return readings;
}
