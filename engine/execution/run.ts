import { sliceSlots } from '../../compiler/clear/slots.ts';
import type { Compilation } from '../../compiler/compilation.ts';
import { outerLine } from '../../compiler/origins.ts';
import { readOutput, stepsOfOutput } from '../../compiler/outputs.ts';
import type { Output, Program, Step } from '../../compiler/program.ts';
import type { Problem } from '../../formats/common/diagnostic.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { keyBytes, slotCount, valueBytes } from '../../formats/parameters/facts.ts';
import { present } from '../../formats/parameters/integers.ts';
import { isWritten, type Sample, sampleOf } from '../checks/sampling.ts';
import { judgeOutput, unreadOutput, withShares } from '../checks/verdict.ts';
import type { Evidence } from '../diagnosis/evidence.ts';
import { stepMs } from '../estimate.ts';
import type { KeyPlan } from '../keys/plan.ts';
import type { OutputReport, RunEvent, RunRequest, StepReport, StepStatus } from '../report.ts';
import type { Node } from './graph.ts';
import type { Machine } from './machine.ts';
import { KEPT_BYTES, type MemoryPlan, planMemory } from '../../compiler/memory/results.ts';
import type { Pacer } from './pacer.ts';

export interface Job {
  request: RunRequest;
  compilation: Compilation;
  program: Program;
  pacer: Pacer;
  listen: (event: RunEvent) => void;
  /** The steps that failed in an instance which then had to be replaced. They are not tried again. */
  failures: Map<number, Problem>;
}

/** Thrown when the instance must be replaced before the run can go on. */
export class WornOut extends Error {}

export function isWithin(program: Program, step: Step, { untilLine }: RunRequest): boolean {
  return untilLine === undefined || outerLine(program, step) <= untilLine;
}

/** One pass over a program: keys, steps, outputs and checks, in that order. */
export class Run {
  readonly machine: Machine;
  readonly compilation: Compilation;
  readonly program: Program;
  readonly ms = { setup: 0, steps: 0, checks: 0 };
  /** What `estimate` expects of the steps that really ran. */
  expectedMs = 0;
  /** The step that SEAL is working on. */
  current: Step | null = null;
  readonly #job: Job;
  readonly #nodes: (Node | null)[];
  readonly #fresh = new Set<Node>();
  readonly #sample: Sample;
  readonly #memory: MemoryPlan;
  readonly #checks: boolean;

  constructor(job: Job, machine: Machine) {
    const { program, request } = job;
    this.#job = job;
    this.machine = machine;
    this.compilation = job.compilation;
    this.program = program;
    this.#checks = request.checks !== false;
    this.#sample = this.#checks ? sampleOf(program) : { read: new Set(), measured: new Set() };
    this.#memory = planMemory(program, machine.keptBytes);
    // With a key file that cannot be read, a result would only be wrong in a second way.
    this.#nodes = machine.keys.unreadable.size > 0 ? [] : machine.graph.match(program.steps, request.files);
    for (const node of this.#within()) node.failure ??= job.failures.get(node.step.id) ?? null;
  }

  #within(): Node[] {
    return this.#memory.order
      .filter((step) => isWithin(this.#job.program, step, this.#job.request))
      .flatMap(({ id }) => this.#nodes[id] ?? []);
  }

  /** The node of a step that has a result. */
  nodeOf(id: number | null): Node | null {
    const [node, step] = [this.#nodes[id ?? -1], this.program.steps[id ?? -1]];
    return node && step && node.ms !== null && isWithin(this.#job.program, step, this.#job.request)
      ? node
      : null;
  }

  failures(): Map<number, Problem> {
    return new Map(
      this.#within().flatMap(({ step, failure }) => (failure ? [[step.id, failure] as const] : [])),
    );
  }

  /** Time that a phase inside it claims is not counted twice. */
  timed<T>(phase: keyof Run['ms'], work: () => T): T {
    const total = (): number => this.ms.setup + this.ms.steps + this.ms.checks;
    const [start, before] = [performance.now(), total()];
    const result = work();
    const claimed = total() - before;
    this.ms[phase] += performance.now() - start - claimed;
    return result;
  }

  /** If the work throws, `current` still says on which step. */
  #on<T>(node: Node, phase: keyof Run['ms'], work: () => T): T {
    const outer = this.current;
    this.current = node.step;
    const result = this.timed(phase, work);
    this.current = outer;
    return result;
  }

  async makeKeys(plan: KeyPlan): Promise<void> {
    const { keys, context } = this.machine;
    if (keyBytes(context.parameters, 'galois', keys.galoisSteps().length) > KEPT_BYTES)
      keys.keepGalois(plan.galois);
    const work: [string, () => unknown][] = [];
    if (plan.relin && keys.makes('relin') && !keys.state('relin').present)
      work.push(['relinearization keys', () => keys.relinKeys()]);
    const held = new Set(keys.galoisSteps());
    for (const step of keys.makes('galois') ? plan.galois : [])
      if (!held.has(step)) work.push([`Galois key for step ${step}`, () => keys.galoisKeys(step)]);
    for (const [done, [what, make]] of work.entries()) {
      this.#job.listen({ kind: 'progress', phase: 'keys', done, total: work.length, what });
      await this.#job.pacer.breathe();
      this.timed('setup', make);
    }
  }

  async runSteps(): Promise<void> {
    const { machine, program } = this;
    const { values } = machine;
    const waiting = this.#within().filter((node) => node.ms === null && !node.failure);
    const outputs = program.outputs
      .flatMap((output) => stepsOfOutput(program, output))
      .flatMap((id) => this.#nodes[id] ?? []);
    const isPassing = this.#passing();
    for (const node of [...outputs, ...waiting.flatMap((each) => each.operands)]) values.hold(node);
    // Checks wait until the outputs are out, but a result that has to make room is checked while it is there.
    values.beforeEviction = (node) => {
      if (this.#nodes[node.step.id] === node) this.#check(node);
    };
    for (const [done, node] of waiting.entries()) {
      await this.#breathe('steps', done, waiting.length, node);
      if (node.operands.every((operand) => operand.ms !== null)) this.#runStep(node);
      for (const operand of node.operands) values.release(operand);
      for (const operand of node.operands.filter(isPassing)) values.discard(operand);
      if (machine.context.isWorn) throw new WornOut();
    }
  }

  /** Tells the results that are worth nothing after their last use: no name keeps them, and no check reads them. */
  #passing(): (node: Node) => boolean {
    const kept = new Set([...this.#memory.named, ...this.#sample.read, ...this.#sample.measured]);
    // The compiler's own steps go even where there is room: memory that was used before is far quicker to fill.
    return ({ step }) => !kept.has(step.id) && (this.#memory.streams || !isWritten(step));
  }

  #runStep(node: Node): void {
    this.#on(node, 'steps', () =>
      this.machine.run(this.program, node, this.#memory.pinned.has(node.step.id)),
    );
    this.#fresh.add(node);
    if (!node.failure) this.expectedMs += stepMs(this.program, node.step);
  }

  #breathe(phase: 'steps' | 'checks', done: number, total: number, { step }: Node): Promise<void> {
    const report = (): void => this.#job.listen({ kind: 'progress', phase, done, total, what: step.label });
    if (done === 0) report();
    return this.#job.pacer.breathe(report);
  }

  #check(node: Node): void {
    this.#on(node, 'checks', () => {
      if (this.#sample.measured.has(node.step.id)) this.machine.checker.budget(node);
      if (this.#sample.read.has(node.step.id)) this.machine.checker.read(node);
    });
  }

  async checkSteps(): Promise<void> {
    const nodes = this.#checks ? this.#within().filter((node) => node.ms !== null) : [];
    for (const [done, node] of nodes.entries()) {
      await this.#breathe('checks', done, nodes.length, node);
      this.#check(node);
    }
  }

  /** Lets go of what was held for this run, however it ended. */
  end(): void {
    this.machine.values.beforeEviction = null;
    this.machine.values.releaseAll();
  }

  /** Null where one of the steps has no result. */
  #nodesOf(output: Output): Node[] | null {
    const nodes = stepsOfOutput(this.program, output).map((id) => this.nodeOf(id));
    return nodes.length > 0 && nodes.every((node) => node !== null) ? nodes : null;
  }

  #unpack(output: Output, nodes: Node[], tiles: (ArrayLike<Scalar> | null)[]): Scalar[] | null {
    if (tiles.includes(null)) return null;
    const slots = new Map(nodes.map((node, index) => [node.step.id, tiles[index]]));
    return readOutput(this.program, output, (id) => slots.get(id) ?? []);
  }

  readOutput(declared: Output): OutputReport {
    const output = this.#checks ? declared : { ...declared, expected: null };
    const nodes = this.#nodesOf(output);
    if (!nodes) return unreadOutput(this.program, output, 'skipped');
    const tiles = nodes.map((node) => this.#on(node, 'checks', () => this.machine.checker.outputSlots(node)));
    const isSecret = nodes.some(({ step }) => step.result.kind === 'ciphertext');
    return this.timed('checks', () => {
      const values = this.#unpack(output, nodes, tiles);
      if (values) return judgeOutput(this.program, output, values);
      return unreadOutput(this.program, output, isSecret ? 'encrypted' : 'unchecked');
    });
  }

  withShares(report: OutputReport, output: Output): OutputReport {
    const { parameters } = this.program;
    const nodes = this.#nodesOf(output);
    if (!nodes || report.maxError === null || parameters.scheme !== 'ckks') return report;
    const twins = this.machine.checker.twins.getAll(nodes);
    const tiles = twins.map((twin) => twin && sliceSlots(twin, 0, slotCount(parameters)));
    return withShares(report, output, this.#unpack(output, nodes, tiles));
  }

  evidence(): Evidence {
    const { checker, keys, foreign } = this.machine;
    const of =
      <T>(find: (node: Node) => T | null) =>
      (step: Step): T | null => {
        const node = this.nodeOf(step.id);
        return node && this.#checks ? find(node) : null;
      };
    return {
      compilation: this.compilation,
      program: this.program,
      steps: this.program.steps.filter((step) => this.nodeOf(step.id)),
      checked: this.#checks,
      failures: this.failures(),
      unreadable: keys.unreadable,
      foreign,
      secret: keys.state('secret').origin,
      budget: of((node) => checker.budget(node)),
      knownBudget: of((node) => checker.knownBudget(node)),
      twin: of((node) => checker.twins.get(node)),
      known: of((node) => checker.known(node)),
      read: of((node) => checker.read(node)),
      slots: of((node) => checker.slots(node)),
    };
  }

  #statusWithoutResult(step: Step): StepStatus {
    if (!isWithin(this.#job.program, step, this.#job.request)) return 'not-run';
    return step.status === 'refused' || this.#nodes[step.id]?.failure ? 'failed' : 'skipped';
  }

  /** `status` is the diagnosis's word on a step that ran. */
  stepReport(step: Step, status: StepStatus): StepReport {
    const { parameters } = this.program;
    const node = this.nodeOf(step.id);
    if (!node) return idleStep(step, this.#statusWithoutResult(step));
    const reading = this.#checks ? this.machine.checker.known(node) : null;
    return {
      id: step.id,
      status,
      ms: node.ms ?? 0,
      reused: !this.#fresh.has(node),
      bytes: valueBytes(parameters, step.result),
      noiseBudget: this.#checks ? this.machine.checker.knownBudget(node) : null,
      error: parameters.scheme === 'ckks' ? (reading?.gap?.used ?? null) : null,
      preview: reading?.preview.map((value) => present(value, parameters)) ?? null,
    };
  }
}

export function idleStep({ id }: Step, status: StepStatus): StepReport {
  return { id, status, ms: 0, reused: false, bytes: 0, noiseBudget: null, error: null, preview: null };
}
