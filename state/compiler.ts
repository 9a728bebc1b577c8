import type { Files } from '../formats/common/values.ts';
import type { Analysis } from '../workers/analysis.ts';
import type { CompilerClient } from '../workers/client.ts';
import { namedFiles } from './named-files.ts';
import { notify } from './notices.ts';
import { applyFix } from './run.ts';
import type { State } from './state.ts';

/** How long new work waits for stale work, before the compiler's worker is replaced. */
const PATIENCE_MS = 800;
const NO_BYTES = new Uint8Array();

/** Files that the script does not name may be large, so only their names travel, for messages to suggest. */
export function filesOf(state: State, text: string): Files {
  const { files } = state.files.getState();
  const named = namedFiles(state, text);
  return new Map(files.keys().map((name) => [name, named.get(name) ?? NO_BYTES]));
}

/** The sandbox's compiler: new work does not wait long for stale work. */
export class CompilerQueue {
  readonly client: CompilerClient;
  readonly #unanswered = new Set<Promise<unknown>>();
  readonly #advised = new WeakSet<Analysis>();

  constructor(client: CompilerClient) {
    this.client = client;
  }

  #tracked<Result>(work: Promise<Result>): Promise<Result> {
    const forget = (): boolean => this.#unanswered.delete(work);
    this.#unanswered.add(work);
    work.then(forget, forget);
    return work;
  }

  stop(): void {
    if (this.#unanswered.size > 0) this.client.stop();
  }

  /** Resolves to null where the analysis stopped being wanted while it waited. */
  async analyse(text: string, files: Files, pace: number, isWanted: () => boolean): Promise<Analysis | null> {
    if (this.#unanswered.size > 0) {
      await Promise.race([
        Promise.allSettled(this.#unanswered),
        new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
      ]);
      if (!isWanted()) return null;
      this.stop();
    }
    return this.#tracked(this.client.analyse(text, files, pace));
  }

  /** Adds to the present analysis what takes a search. */
  async advise(run: State['run'], files: Files): Promise<void> {
    const { analysis } = run.getState();
    if (!analysis || this.#advised.has(analysis)) return;
    this.#advised.add(analysis);
    // The page is whole without the advice, and a fault of the compiler shows in the analysis.
    const more = await this.#tracked(this.client.advise(analysis.text, files)).catch(() => null);
    if (!more || run.getState().analysis !== analysis) return;
    const complete = { ...analysis, ...more };
    this.#advised.add(complete);
    run.setState({ analysis: complete });
  }
}

/** Replaces the formula on a line by the calls that it stands for. */
export async function expandLine(state: State, line: number): Promise<void> {
  const { text } = state.script.getState();
  const edits = await state.runner.compiler.client.expandLine(text, filesOf(state, text), line);
  if (edits.length > 0) applyFix(state, { title: 'Expand', edits }, text);
  else notify(state, 'This line has no calls to write out.');
}
