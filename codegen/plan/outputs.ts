import type { Output, Program } from '../../compiler/program.ts';
import { fileNamer } from './file-names.ts';
import type { Node, Printout, Stage } from './model.ts';
import { after } from './nodes.ts';

export interface Revealing {
  program: Program;
  split: boolean;
  canDecrypt: boolean;
  byStep: ReadonlyMap<number, Node>;
  /** The calls that outputs take are added to these two. */
  nodes: Node[];
  stages: Map<Node, Stage>;
}

/** SEAL cannot decode a BFV or BGV plaintext in NTT form, but the one that it was made from means the same. */
function decodable(node: Node, program: Program): Node | undefined {
  const stuck = node.result.kind === 'plaintext' && node.result.ntt && program.parameters.scheme !== 'ckks';
  const [operand] = node.operands;
  if (!stuck) return node;
  return operand && decodable(operand, program);
}

function lowestLevel(outputs: readonly Output[]): number {
  return Math.max(...outputs.map((output) => output.lowestLevel ?? Infinity));
}

function reveal(source: Node, outputs: Output[], name: string, revealing: Revealing): Node {
  const { program, split, canDecrypt, nodes, stages } = revealing;
  let last = source;
  const add = (node: Node, stage: Stage, label: string): void => {
    last = { ...node, value: null, name: label };
    nodes.push(last);
    stages.set(last, stage);
  };

  if (last.result.kind === 'ciphertext') {
    const onServer = split && stages.get(source) !== 'decrypt';
    const ntt = program.parameters.scheme !== 'bfv';
    const level = lowestLevel(outputs);
    if (last.result.ntt !== ntt) {
      const op = ntt ? 'transform_to_ntt' : 'transform_from_ntt';
      const reason = 'SEAL decrypts only the form that the scheme works in.';
      add(after(last, op, { ntt }, reason), onServer ? 'compute' : 'decrypt', name);
    }
    if (onServer && level < (last.result.level ?? 0)) {
      add(after(last, 'mod_switch_to', { level }), 'compute', name);
    }
    if (!canDecrypt) return last;
    add(after(last, 'decrypt', { kind: 'plaintext' }), 'decrypt', `${name}_plain`);
  }
  if (last.result.kind === 'plaintext') add(after(last, 'decode', { kind: 'cleartext' }), 'decrypt', name);
  return last;
}

/** Adds the calls that turn each output into numbers. An output whose step cannot run is left out. */
export function planOutputs(revealing: Revealing): Printout[] {
  const { program, byStep } = revealing;
  const sourceOf = ({ step }: Output): Node | undefined => {
    const node = step === null ? undefined : byStep.get(step);
    return node && decodable(node, program);
  };
  const sharing = Map.groupBy(program.outputs, sourceOf);
  const revealed = new Map<Node, Pick<Printout, 'node' | 'file'>>();
  const fileName = fileNamer();

  return program.outputs.flatMap((output) => {
    const { name, from, to } = output;
    const source = sourceOf(output);
    if (!source) return [];
    const result = revealed.get(source) ?? {
      node: reveal(source, sharing.get(source) ?? [], name, revealing),
      file: fileName(`output-${name}`, '.seal'),
    };
    revealed.set(source, result);
    return [{ name, from, to, ...result }];
  });
}
