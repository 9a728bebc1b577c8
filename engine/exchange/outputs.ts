import { clientScript } from '../../compiler/expansion/client.ts';
import { nameMaker } from '../../compiler/expansion/pieces.ts';
import { runsOfPositions } from '../../compiler/expansion/positions.ts';
import { elementCount, type Shape } from '../../compiler/graph/model.ts';
import type { Output, Placement, Program } from '../../compiler/program.ts';
import { slotCount } from '../../formats/parameters/facts.ts';
import type { Encoding } from '../../formats/parameters/model.ts';
import type { Saveable } from '../report.ts';
import { fileNamer } from './common.ts';
import type { Holds, SentOutput, SentReply, SentValue } from './message.ts';
import { maskAmplitude } from './secrecy.ts';

const HOLDS: Readonly<Record<Encoding, Holds>> = {
  slots: null,
  constant: 'number',
  coefficients: 'polynomial',
};

/** What a reply says of a program's outputs, and the files that it needs for them. */
class Outputs {
  readonly saves = new Map<string, Saveable>();
  readonly #program: Program;
  readonly #fileOf = fileNamer('outputs');

  constructor(program: Program) {
    this.#program = program;
  }

  #save(name: string, step: number, shown: number[], tolerance: number): string {
    const [file, made] = [this.#fileOf(name), this.#program.steps[step]];
    const hiding = made && { shown, amplitude: maskAmplitude(this.#program.parameters, made, tolerance) };
    this.saves.set(file, { kind: 'value', step, hiding });
    return file;
  }

  array(
    name: string,
    shape: Shape,
    { steps, positions }: Pick<Placement, 'steps' | 'positions'>,
    tolerance: number,
  ): SentValue {
    const slots = slotCount(this.#program.parameters);
    const shown = steps.map((): number[] => []);
    for (const position of positions) shown[Math.floor(position / slots)]?.push(position % slots);
    const files = steps.map((step, tile) =>
      this.#save(steps.length > 1 ? `${name}.${tile}` : name, step, shown[tile] ?? [], tolerance),
    );
    const array = { shape: [...shape], files, runs: runsOfPositions(positions, shape) };
    return { name, file: files[0] ?? '', length: elementCount(shape), holds: null, array };
  }

  output({ name, step, shape, placement, from, to, tolerance }: Output): SentOutput {
    if (placement) return { ...this.array(name, shape, placement, tolerance), from: 0 };
    const shown = Array.from({ length: to - from }, (_, index) => from + index);
    const steps = [step ?? -1];
    if (shape.length > 1)
      return { ...this.array(name, shape, { steps, positions: Int32Array.from(shown) }, tolerance), from: 0 };
    const holds = HOLDS[this.#program.steps[step ?? -1]?.result.encoding ?? 'slots'];
    return {
      name,
      file: this.#save(name, step ?? -1, shown, tolerance),
      from,
      length: to - from,
      holds,
      ...(shape.length === 0 && { scalar: true }),
    };
  }
}

export function sentOutputs(
  program: Program,
): Pick<SentReply, 'outputs' | 'revealed' | 'clientScript'> & { saves: Map<string, Saveable> } {
  const sent = new Outputs(program);
  const freshName = nameMaker(program.outputs.map(({ name }) => name));
  const nodes = new Map<number, string>();
  const revealed = program.revealed.flatMap(({ node, label, closing, shape, placement }, index) => {
    const readers = program.outputs.filter((output) => output.revealed.includes(index));
    if (readers.length === 0) return [];
    const name = freshName('revealed');
    nodes.set(node, name);
    const tolerance = Math.min(...readers.map((output) => output.tolerance));
    return { ...sent.array(name, shape, placement, tolerance), label, closing };
  });
  const clients = program.outputs.filter((output) => output.revealed.length > 0);
  const { lines, names } = clientScript(program, clients, nodes, freshName);
  const outputs = program.outputs.map((output) =>
    clients.includes(output)
      ? { name: output.name, computed: names.get(output.node ?? -1) ?? '' }
      : sent.output(output),
  );
  return { outputs, revealed, clientScript: lines.map((line) => `${line}\n`).join(''), saves: sent.saves };
}
