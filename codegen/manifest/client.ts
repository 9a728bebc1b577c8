// The client's work in the clear: packing and checking before it encrypts; unpacking, checking and its own part after.
import { elementCount, type GraphNode, type Shape } from '../../compiler/graph/model.ts';
import { stepsOfOutput } from '../../compiler/outputs.ts';
import type { Assumption, Output, Placement, Program, Revealed } from '../../compiler/program.ts';
import type { Interval } from '../../formats/common/values.ts';
import { slotCount } from '../../formats/parameters/facts.ts';
import type { ExportPlan } from '../plan/model.ts';
import type { Unchecked } from '../plan/warnings.ts';
import { type ClearGraph, GraphBuilder, type Wrapping } from './cleartext.ts';
import {
  canKnow,
  type ClientLimits,
  isReveal,
  riskyEqualities,
  wrappingOf,
  jumps,
  mayBeOff,
  mayWrap,
  nodesBehind,
  plainRange,
  roomOf,
  showsOnDecryption,
} from './knowledge.ts';
import type { NamedTensor } from './tensors.ts';

export interface ClientWork {
  packing: ClearGraph;
  unpacking: ClearGraph;
  tensors: NamedTensor[];
  /** In the order of the results of `unpacking`. */
  outputs: { name: string; shape: Shape }[];
  /** Outputs that stay encrypted, for want of a secret key. */
  sealed: { name: string; file: string }[];
  /** What the program relies on and cannot check. */
  unchecked: Unchecked;
}

const ANY: Interval = [-Infinity, Infinity];

const WHY = {
  assume: 'the script assumes this range, and results would be wrong outside it',
  samples: 'the program was made for the range that its samples had, and results would be wrong outside it',
  wraps:
    'the plain modulus holds no more, so the result would wrap around. Export with a larger plain_modulus',
  equal: 'the plain modulus would make these equal. Export with a larger plain_modulus',
  range: 'no inputs give that while the assumptions hold, so one of them is broken, or the reply is damaged',
  noise: 'that is noise. A ciphertext was made with other keys, or a value overflowed',
  finite: 'it has no finite value for these inputs',
  differs: 'the parameters are not precise enough for these inputs. Declare their ranges, and export again',
  sensitive: "the error of encryption grows too much in the client's part, for these inputs",
};

function finite(bound: number): number {
  return Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, bound));
}

/** How a message names a value, and a place in it. */
type Subject = Pick<Revealed, 'label' | 'shape'>;

function subjectOf({ name, shape }: Output): Subject {
  return { label: name, shape };
}

/** One of the client's two graphs. */
class CheckedGraph extends GraphBuilder {
  /** A value of the script, from the inputs alone. */
  readonly meaning: (node: number) => number;

  constructor(program: Program, tensors: NamedTensor[]) {
    super(tensors);
    const { graph, inputs } = program;
    const wrapping = (index: number): Wrapping | null => wrappingOf(program, index);
    const leaf = (index: number): number | undefined => {
      const operation = graph[index]?.operation;
      const input = operation?.op === 'input' ? inputs[operation.input] : undefined;
      return input && this.wrapped(this.input(input.name, input.values.length), wrapping(index));
    };
    this.meaning = this.copier(graph, leaf, wrapping);
  }

  check(
    node: number,
    { label, shape }: Subject,
    [low, high]: [Iterable<number>, Iterable<number>],
    why: string,
    slack = 0,
  ): void {
    this.add(
      {
        op: 'check',
        label,
        shape: elementCount(shape) === this.sizeOf(node) ? shape : [],
        low: Array.from(low, finite),
        high: Array.from(high, finite),
        slack,
        why,
      },
      [node],
    );
  }

  checkWithin(node: number, subject: Subject, [low, high]: Interval, why: string, slack = 0): void {
    this.check(node, subject, [[low], [high]], why, slack);
  }
}

class ClientPlanner {
  readonly part: ClientWork;
  readonly #program: Program;
  readonly #plan: ExportPlan;
  readonly #limits: ClientLimits;
  readonly #before: CheckedGraph;
  readonly #after: CheckedGraph;
  /** The client's part on the revealed values as they are, and then moved by their error in two ways. */
  readonly #parts: ((node: number) => number)[];

  constructor(program: Program, plan: ExportPlan, bigIntegers: boolean) {
    const tensors: NamedTensor[] = [];
    this.#program = program;
    this.#plan = plan;
    this.#limits = { split: plan.split, bigIntegers };
    this.#before = new CheckedGraph(program, tensors);
    this.#after = new CheckedGraph(program, tensors);
    this.#parts = [0, 1, -1].map((sign) =>
      this.#after.copier(program.graph, (node) => this.#revealed(node, sign)),
    );
    const unchecked = { assumptions: [], outputs: [], labels: [] };
    this.part = {
      packing: this.#before.graph,
      unpacking: this.#after.graph,
      tensors,
      outputs: [],
      sealed: [],
      unchecked,
    };
  }

  pack(): void {
    const before = this.#before;
    for (const { input, elements } of this.#plan.slots) {
      const { name = '', values = [] } = this.#program.inputs[input] ?? {};
      const node = before.input(name, values.length);
      before.graph.results.push(elements ? before.gather([node], elements) : node);
    }
  }

  assume(assumption: Assumption): void {
    const { node, label, span, ranges, from } = assumption;
    if (!canKnow(this.#program, node, this.#limits)) {
      if (!showsOnDecryption(this.#program, node)) this.part.unchecked.assumptions.push(assumption);
      return;
    }
    const size = [...ranges.low, ...ranges.high]
      .filter(Number.isFinite)
      .reduce((most, bound) => Math.max(most, Math.abs(bound)), 0);
    this.#before.check(
      this.#before.meaning(node),
      { label, shape: this.#program.graph[node]?.shape ?? [] },
      [ranges.low, ranges.high],
      `${WHY[from]} (line ${span.line})`,
      size * 2 ** -40,
    );
  }

  #decrypted(step: number): number {
    const { routines, readings, parameters } = this.#plan;
    const index = routines.decrypt.results.findIndex((node) => node === readings.get(step));
    return this.#after.once(`decrypted ${index}`, () =>
      this.#after.add({ op: 'decrypted', index }, [], slotCount(parameters)),
    );
  }

  #unpacked({ steps, positions }: Placement): number {
    return this.#after.gather(
      steps.map((step) => this.#decrypted(step)),
      positions,
    );
  }

  /** A decrypted value must lie in its known range, give or take its error. */
  #checkRange(node: number, subject: Subject, range: Interval | null, error: number): void {
    const wraps =
      this.#program.parameters.integers === 'modular' && this.#program.parameters.scheme !== 'ckks';
    if (!range || wraps || !Number.isFinite(error)) return;
    const rounding = Math.max(-range[0], range[1]) * 2 ** -48;
    this.#after.checkWithin(node, subject, range, WHY.range, 2 * error + rounding);
  }

  #revealed(node: number, sign: number): number | undefined {
    const index = this.#program.revealed.findIndex((each) => each.node === node);
    const revealed = this.#program.revealed[index];
    if (!revealed) return undefined;
    const { placement, range, bound } = revealed;
    const after = this.#after;
    const read = after.once(revealed, () => {
      const unpacked = this.#unpacked(placement);
      this.#checkRange(unpacked, revealed, range, bound);
      return unpacked;
    });
    if (sign === 0) return read;
    const moves = after.constant([bound * sign ** index, bound * sign ** (index + 1)]);
    return after.map('add', after.sizeOf(read), read, moves);
  }

  #clientsPart(output: Output, node: number): number {
    const { name, tolerance, bound, builtFor = tolerance } = output;
    const [exact, ...moved] = this.#parts;
    const value = exact?.(node) ?? 0;
    this.#after.checkWithin(value, subjectOf(output), ANY, WHY.finite);
    const { graph } = this.#program;
    const isLabel = jumps(graph, nodesBehind(graph, node, isReveal));
    if (bound > 0 && isLabel) this.part.unchecked.labels.push(output);
    if (tolerance === 0 || bound > tolerance || isLabel) return value;
    for (const part of moved)
      this.#after.add({ op: 'compare', label: name, slack: builtFor, why: WHY.sensitive }, [
        value,
        part(node),
      ]);
    return value;
  }

  #read(output: Output): number {
    const { node, step, from, to, placement, revealed, tolerance, bound } = output;
    if (revealed.length > 0) return this.#clientsPart(output, node ?? -1);
    const value = placement
      ? this.#unpacked(placement)
      : this.#after.slice(this.#decrypted(step ?? -1), from, to);
    const line = this.#program.values[output.value ?? -1];
    const range = line && to <= line.length ? line.range : null;
    // Under other keys, CKKS gives values far beyond those that the modulus holds.
    const room = 2 * roomOf(this.#program, step);
    if (range) this.#checkRange(value, subjectOf(output), range, Math.max(tolerance, bound));
    else if (room < Infinity) this.#after.checkWithin(value, subjectOf(output), [-room, room], WHY.noise);
    return value;
  }

  /** The part of an output's meaning that is reported, where the client can know it. */
  #meaning(checker: CheckedGraph, { node, from, to }: Output): number | null {
    if (!canKnow(this.#program, node, this.#limits)) return null;
    const size = elementCount(this.#program.graph[node]?.shape ?? []);
    if (to > size) return null;
    return to - from === size ? checker.meaning(node) : checker.slice(checker.meaning(node), from, to);
  }

  /** BFV, BGV: refuses inputs for which a decrypted value would wrap around. False where it cannot know. */
  #guardWrapping(output: Output): boolean {
    const { revealed, values, graph } = this.#program;
    const sent = output.revealed.flatMap((index) => revealed[index] ?? []);
    const own = { ...subjectOf(output), range: values[output.value ?? -1]?.range ?? null, node: null };
    const risky = (sent.length > 0 ? sent : [own]).filter(
      ({ range, node }) => mayWrap(this.#program, range) && !graph[node ?? output.node ?? -1]?.wraps,
    );
    return risky
      .map(({ node, ...subject }) => {
        const known = canKnow(this.#program, node, this.#limits) ? this.#before.meaning(node) : null;
        const meaning = node === null ? this.#meaning(this.#before, output) : known;
        if (meaning !== null)
          this.#before.checkWithin(meaning, subject, plainRange(this.#program) ?? ANY, WHY.wraps);
        return meaning;
      })
      .every((meaning) => meaning !== null);
  }

  /** BFV, BGV: refuses inputs for which two values differ by a multiple of the plain modulus. False where it cannot know. */
  #guardEquality({ operands, shape, label }: GraphNode): boolean {
    if (!operands.every((operand) => canKnow(this.#program, operand, this.#limits))) return false;
    const [before, size] = [this.#before, elementCount(shape)];
    const gap = before.map('subtract', size, ...operands.map(before.meaning));
    const rest = before.wrapped(gap, { modulus: this.#program.parameters.plainModulus ?? 1n, lowest: 0n });
    const isZero = before.map('equal', size, rest, before.constant([0n]));
    const subject = { label: `the difference in ${label}`, shape };
    before.checkWithin(before.map('multiply', size, gap, isZero), subject, [0, 0], WHY.equal);
    return true;
  }

  /** CKKS: holds the result against the cleartext, where the parameters do not vouch for it. False where it cannot. */
  #guardError(output: Output, value: number): boolean {
    if (!mayBeOff(this.#program, output)) return true;
    const blurs = jumps(this.#program.graph, nodesBehind(this.#program.graph, output.node ?? -1));
    const meaning = blurs ? null : this.#meaning(this.#after, output);
    if (meaning !== null)
      this.#after.add({ op: 'compare', label: output.name, slack: output.tolerance, why: WHY.differs }, [
        value,
        meaning,
      ]);
    return meaning !== null;
  }

  /** An output whose steps cannot all run is left out. */
  output(output: Output): void {
    const { name, from, to } = output;
    const readings = stepsOfOutput(this.#program, output).map((step) => this.#plan.readings.get(step));
    if (readings.length === 0 || readings.includes(undefined)) return;
    const files = readings.flatMap((node) => (node?.op === 'keep' ? (node.file ?? []) : []));
    const equalities = riskyEqualities(this.#program, output.node ?? -1).map((node) =>
      this.#guardEquality(node),
    );
    let isGuarded = this.#guardWrapping(output) && !equalities.includes(false);
    if (files.length > 0) this.part.sealed.push(...files.map((file) => ({ name, file })));
    else {
      const value = this.#read(output);
      isGuarded &&= this.#guardError(output, value);
      this.#after.graph.results.push(value);
      this.part.outputs.push({
        name,
        shape: elementCount(output.shape) === to - from ? output.shape : [to - from],
      });
    }
    if (!isGuarded) this.part.unchecked.outputs.push(output);
  }
}

export function planClient(program: Program, plan: ExportPlan, bigIntegers: boolean): ClientWork {
  const planner = new ClientPlanner(program, plan, bigIntegers);
  planner.pack();
  for (const assumption of program.assumptions) planner.assume(assumption);
  for (const output of program.outputs) planner.output(output);
  return planner.part;
}
