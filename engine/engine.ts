import type { Compilation } from '../compiler/compilation.ts';
import { compile } from '../compiler/compile.ts';
import { Problem } from '../formats/common/diagnostic.ts';
import { sameBytes } from './bytes.ts';
import type { Node } from './execution/graph.ts';
import { KEPT_BYTES } from '../compiler/memory/results.ts';
import { Pacer, Superseded } from './execution/pacer.ts';
import type { Run } from './execution/run.ts';
import { inspectArray, inspectNode } from './inspect.ts';
import type {
  ArrayInspection,
  Engine,
  Inspection,
  Report,
  RunEvent,
  RunRequest,
  Saveable,
  SaveOptions,
} from './report.ts';
import { notRun, runProgram } from './runner.ts';
import { keyFile, parametersFile, valueFile } from './save.ts';
import { isFatal, sealWords } from './seal/errors.ts';
import { Session } from './session.ts';

export interface EngineOptions {
  /** How much is kept of results that no later step needs. */
  keptBytes?: number;
}

/** A first guess counts as this much measured work, so that one short run does not decide the pace. */
const PRIOR_MS = 50;

function isCompilationOf(compilation: Compilation, { text, files }: RunRequest): boolean {
  if (compilation.script.text !== text || compilation.files.size !== files.size) return false;
  return [...files].every(([name, bytes]) => sameBytes(bytes, compilation.files.get(name)));
}

function compilationOf({ text, files, compiled }: RunRequest): Compilation {
  return compiled ? { ...compiled, files: new Map(files) } : compile(text, new Map(files));
}

function resultOf(run: Run, step: number): Node {
  const node = run.nodeOf(step);
  if (node) return node;
  throw new Problem(
    'unknown-name',
    `${run.program.steps[step]?.label ?? `Step ${step}`} has no result in the last run.`,
  );
}

export class SealEngine implements Engine {
  readonly #session: Session;
  #queue: Promise<unknown> = Promise.resolve();
  #latest = 0;
  #compilation: Compilation | null = null;
  #last: Run | null = null;
  #measuredMs = PRIOR_MS;
  #expectedMs = PRIOR_MS;

  constructor({ keptBytes = KEPT_BYTES }: EngineOptions) {
    this.#session = new Session(keptBytes);
  }

  /** The peak of the present instance of SEAL. */
  get memoryBytes(): number {
    return this.#session.machine?.context.seal.memoryBytes() ?? 0;
  }

  #enqueue<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  run(request: RunRequest, listen: (event: RunEvent) => void = () => {}): Promise<Report | null> {
    const turn = (this.#latest += 1);
    return this.#enqueue(async () => {
      try {
        return await this.#run(request, listen, new Pacer(() => turn !== this.#latest));
      } catch (error) {
        if (error instanceof Superseded) return null;
        throw this.#translated(error);
      }
    });
  }

  async #run(request: RunRequest, listen: (event: RunEvent) => void, pacer: Pacer): Promise<Report> {
    await pacer.breathe();
    const known = this.#compilation && isCompilationOf(this.#compilation, request) ? this.#compilation : null;
    const compilation = known ?? compilationOf(request);
    this.#compilation = compilation;
    // The last run would keep an instance alive while the next one is set up.
    this.#last = null;
    await pacer.breathe();
    const { program } = compilation;
    const { report, run } = program
      ? await runProgram(this.#session, { request, compilation, program, pacer, listen, failures: new Map() })
      : await notRun(compilation, request.keys);
    this.#last = run;
    run?.machine.tidy();
    this.#measuredMs += run?.ms.steps ?? 0;
    this.#expectedMs += run?.expectedMs ?? 0;
    return { ...report, pace: this.#measuredMs / this.#expectedMs };
  }

  /** A C++ exception is no `Error`, and cannot leave a worker. */
  #translated(error: unknown): unknown {
    const seal = sealWords(error);
    if (seal === null && !isFatal(error)) return error;
    this.#session.abandon();
    this.#last = null;
    return new Problem('limit', `SEAL stopped (${seal ?? String(error)}). Run again; the keys are kept.`);
  }

  #aboutLastRun<T>(work: (run: Run) => T): Promise<T> {
    return this.#enqueue(() => {
      if (!this.#last)
        throw new Problem('unknown-name', 'There is no finished run to read from. Run the script first.');
      try {
        return work(this.#last);
      } catch (error) {
        throw this.#translated(error);
      }
    });
  }

  inspect(step: number): Promise<Inspection> {
    return this.#aboutLastRun((run) =>
      inspectNode(run.machine, resultOf(run, step), step, run.program.parameters),
    );
  }

  inspectArray(value: number): Promise<ArrayInspection> {
    return this.#aboutLastRun((run) => inspectArray(run, value));
  }

  save(what: Saveable, options: SaveOptions): Promise<Uint8Array> {
    return this.#aboutLastRun((run) => {
      if (what.kind === 'parameters') return parametersFile(run.machine, options);
      if (what.kind === 'key') return keyFile(run.machine, what.key, options);
      return valueFile(run.machine, resultOf(run, what.step), options, what.hiding);
    });
  }

  dispose(): void {
    this.#latest += 1;
    void this.#enqueue(() => {
      this.#session.abandon();
      this.#last = this.#compilation = null;
    });
  }
}

export function createEngine(options: EngineOptions = {}): SealEngine {
  return new SealEngine(options);
}
