import { LIMITS } from '../../formats/common/limits.ts';
import { itemAt } from '../graph/nodes.ts';
import { stepsOfOutput } from '../outputs.ts';
import type { Data, Input, NamedValue, Output, Placement, Program, Step } from '../program.ts';
import { isName } from '../syntax/lexer.ts';
import { printData, printList, quote } from '../syntax/print.ts';
import type { Script } from '../syntax/tree.ts';
import { argumentsOf, printCall } from './calls.ts';
import { clientScript } from './client.ts';
import { nameMaker, printArray, printPack, printSparse, printUnpack } from './pieces.ts';
import { runsOfElements, runsOfPositions } from './positions.ts';
import { sourceOf } from './sources.ts';

/** Where there are too many calls for a line each, those that are used once stand inside their reader, this deep. */
const MOST_NESTED = 16;
const HOLDS = { slots: [], constant: ['holds: "number"'], coefficients: ['holds: "polynomial"'] } as const;

function heading({ name, source, within, commentsAbove, comment }: NamedValue): string[] {
  const rounds = within.map((frame) => (frame.kind === 'round' ? `round ${frame.round}` : frame.name));
  const text = source.replace(/\s+/g, ' ');
  const line = `${name} = ${text.length > 200 ? `${text.slice(0, 200)}…` : text}`;
  return [...commentsAbove, comment ?? [], rounds.length > 0 ? `${line}  (${rounds.join(', ')})` : line]
    .flat()
    .map((each) => `# ${each.trim()}`);
}

/** Writes a whole program afresh as calls on single ciphertexts, with blocks unrolled and layouts written down. */
class Unroller {
  readonly #script: Script;
  readonly #program: Program;
  readonly #residues: boolean;
  readonly #freshName: (stem: string) => string;
  readonly #lines: string[] = [];
  readonly #written = new Map<number, { text: string; depth: number }>();
  readonly #readers = new Map<number, number>();
  readonly #tiles = new Map<number, { input: Input; elements: Int32Array | null }>();
  readonly #sources = new Map<Input, string>();
  #value = -1;

  constructor(script: Script, program: Program, residues: boolean) {
    this.#script = script;
    this.#program = program;
    this.#residues = residues;
    this.#freshName = nameMaker(program.outputs.map(({ name }) => name));
    const shown = program.outputs.flatMap((output) => stepsOfOutput(program, output));
    for (const id of [...program.steps.flatMap(({ operands }) => operands), ...shown, ...shown])
      this.#readers.set(id, (this.#readers.get(id) ?? 0) + 1);
    for (const input of program.inputs)
      for (const { encodeStep, encryptStep, elements } of input.tiles)
        for (const id of [encodeStep, encryptStep]) this.#tiles.set(id, { input, elements });
  }

  #bind(stem: string, text: string, comment: string | null = null): string {
    const name = this.#freshName(isName(stem) ? stem : 'value');
    this.#lines.push(`${name} = ${text}${comment ? `  # ${comment}` : ''}`);
    return name;
  }

  #dataOf(step: Step, data: Data): string {
    const { input, elements } = this.#tiles.get(step.id) ?? {};
    if (!input) {
      const text = data.kind === 'list' ? printSparse(data.values) : printData(data);
      return this.#residues ? `residue(${text})` : text;
    }
    if (data.kind === 'polynomial') return printData(data);
    const source =
      this.#sources.get(input) ?? this.#bind(input.name, sourceOf(this.#script, this.#program, input));
    this.#sources.set(input, source);
    if (elements) return printPack(source, runsOfElements(elements), elements.length);
    return input.shape.length > 1 ? `reshape(${source}, [-1])` : source;
  }

  #optionsOf({ id, op, file, result }: Step): readonly string[] {
    if (file !== undefined) return [quote(file), `length: ${result.length}`, ...HOLDS[result.encoding]];
    const { input, elements } = this.#tiles.get(id) ?? {};
    if (!input || input.rangeInferred || !op.startsWith('encrypt')) return [];
    const [low, high] = input.range;
    return [`range: ${printList(elements ? [Math.min(0, low), Math.max(0, high)] : input.range)}`];
  }

  #add(step: Step): void {
    const value = this.#program.values[step.value];
    if (value && step.value !== this.#value) this.#lines.push('', ...heading(value));
    this.#value = step.value;
    const operands = step.operands.flatMap((id) => this.#written.get(id) ?? []);
    const data = step.data && this.#dataOf(step, step.data);
    const rest = step.file === undefined ? argumentsOf(this.#program, step, data) : [];
    const text = printCall(
      step,
      operands.map((each) => each.text),
      [...rest, ...this.#optionsOf(step)],
    );
    const depth = 1 + operands.reduce((most, each) => Math.max(most, each.depth), 0);
    const nests =
      step.data !== undefined || (this.#program.steps.length > LIMITS.statements / 2 && depth < MOST_NESTED);
    const inline = nests && this.#readers.get(step.id) === 1;
    this.#written.set(
      step.id,
      inline ? { text, depth } : { text: this.#bind(value?.name ?? '', text, step.reason), depth: 0 },
    );
  }

  #textOf(step: number | null): string {
    return this.#written.get(step ?? -1)?.text ?? '';
  }

  #unpacked({ steps, positions }: Pick<Placement, 'steps' | 'positions'>, shape: Output['shape']): string {
    return printUnpack(
      steps.map((id) => this.#textOf(id)),
      shape,
      runsOfPositions(positions, shape),
    );
  }

  #output(output: Output, clientNames: ReadonlyMap<number, string>): string[] {
    const { name, placement, shape, step, from, to, node } = output;
    if (output.revealed.length > 0) return [`output ${name} = ${clientNames.get(node ?? -1)}`];
    const isSecret = this.#program.steps[step ?? -1]?.result.kind === 'ciphertext';
    if (!isSecret && shape.length > 1)
      return [`output ${name} = ${printArray(output.expected ?? [], shape)}`];
    if (placement) return [`output ${name} = ${this.#unpacked(placement, shape)}`];
    if (shape.length < 2)
      return [
        `${name} = ${this.#textOf(step)}`,
        `output ${name}[${shape.length === 0 ? from : `${from}:${to}`}]`,
      ];
    const positions = Int32Array.from({ length: to - from }, (_, index) => from + index);
    return [`output ${name} = ${this.#unpacked({ steps: [step ?? -1], positions }, shape)}`];
  }

  lines(): string[] {
    const { steps, outputs, revealed } = this.#program;
    for (const step of steps) this.#add(step);
    const clients = outputs.filter((output) => output.revealed.length > 0);
    if (clients.length > 0) this.#lines.push('', "# The client's part");
    const seen = [...new Set(clients.flatMap((output) => output.revealed))].map((index) => {
      const { node, label, placement, shape } = itemAt(revealed, index);
      return [node, this.#bind(label, `reveal(${this.#unpacked(placement, shape)})`)] as const;
    });
    const { lines, names } = clientScript(this.#program, clients, new Map(seen), this.#freshName);
    return [...this.#lines, ...lines, '', ...outputs.flatMap((output) => this.#output(output, names))];
  }
}

/** All that follows the settings. `residues` marks the compiler's constants as meant modulo the plain modulus. */
export function unrolled(script: Script, program: Program, residues: boolean): string[] {
  return new Unroller(script, program, residues).lines();
}
