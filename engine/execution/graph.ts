import type { Data, Step } from '../../compiler/program.ts';
import type { Problem } from '../../formats/common/diagnostic.ts';
import type { Files } from '../../formats/common/values.ts';
import { sameBytes } from '../bytes.ts';

/** A step by what it computes, whatever its name or line. It outlives edits that do not touch it. */
export interface Node {
  readonly id: number;
  /** As the latest run has it. */
  step: Step;
  readonly operands: readonly Node[];
  readonly file: Uint8Array | undefined;
  /** The last run that held it. */
  run: number;
  /** Null until it has run. */
  ms: number | null;
  failure: Problem | null;
}

/** Half-typed lines break the lines below them, whose results are worth keeping for a while. */
const KEPT_RUNS = 16;

function dataSignature(data: Data | undefined): string {
  if (!data) return '';
  if (data.kind === 'number') return String(data.value);
  // Masks and diagonals are mostly zeros, so a few of their values would not tell them apart.
  let mixed = 0;
  data.values.forEach((value, index) => (mixed += Number(value) * (index + 0.618)));
  return `${data.kind}${data.values.length}:${mixed}`;
}

/** Equal for equal steps. Data and files are compared apart, in full. */
function signature(step: Step, operands: readonly Node[]): string {
  const { level, scale, length, encoding } = step.result;
  const ids = operands.map((operand) => operand.id).join();
  const call = [step.op, ids, step.argument, step.galoisSteps, dataSignature(step.data)];
  return [...call, level, scale, length, encoding].join('|');
}

function sameData(a: Data | undefined, b: Data | undefined): boolean {
  if (a === b || !a || !b || a.kind === 'number' || b.kind === 'number') return true;
  return a.values.every((value, index) => value === b.values[index]);
}

/** The nodes of recent runs under one family of keys. */
export class Graph {
  readonly #nodes = new Map<string, Node[]>();
  #run = 0;
  #nextId = 0;

  /** The node of each step that can run. Equal steps get a node each, so two encryptions stay two. */
  match(steps: readonly Step[], files: Files): (Node | null)[] {
    this.#run += 1;
    const nodes: (Node | null)[] = [];
    for (const step of steps) {
      const operands = step.operands.flatMap((id) => nodes[id] ?? []);
      const ready = step.status === 'ready' && operands.length === step.operands.length;
      nodes.push(ready ? this.#take(step, operands, files) : null);
    }
    return nodes;
  }

  #take(step: Step, operands: Node[], files: Files): Node {
    const key = signature(step, operands);
    const file = step.file === undefined ? undefined : files.get(step.file);
    const alike = this.#nodes.get(key) ?? [];
    this.#nodes.set(key, alike);
    const known = alike.find(
      (node) => node.run !== this.#run && sameData(node.step.data, step.data) && sameBytes(node.file, file),
    );
    if (known) return Object.assign(known, { step, run: this.#run });
    const node = { id: this.#nextId++, step, operands, file, run: this.#run, ms: null, failure: null };
    alike.push(node);
    return node;
  }

  /** Forgets the nodes that recent runs did not hold (or, if `tight`, the last one), and returns them. */
  prune(tight: boolean): Node[] {
    const isStale = (node: Node): boolean => this.#run - node.run > (tight ? 0 : KEPT_RUNS);
    const stale = [...this.#nodes.values()].flat().filter(isStale);
    if (stale.length === 0) return stale;
    for (const [key, alike] of this.#nodes) {
      const kept = alike.filter((node) => !isStale(node));
      if (kept.length > 0) this.#nodes.set(key, kept);
      else this.#nodes.delete(key);
    }
    return stale;
  }
}
