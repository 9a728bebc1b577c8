import type {
  ArrayInspection,
  Inspection,
  Report,
  RunEvent,
  Saveable,
  SaveOptions,
} from '../engine/report.ts';
import type { Files } from '../formats/common/values.ts';
import { fingerprint } from '../formats/parameters/facts.ts';
import type { Analysis } from '../workers/analysis.ts';
import type { EngineClient } from '../workers/client.ts';
import { CompilerQueue, filesOf } from './compiler.ts';
import { keepKeys, keysFor } from './key-sets.ts';
import { messageOf } from './notices.ts';
import { isQuick, type PastRun } from './run-policy.ts';
import { NOTHING_RUN } from './run.ts';
import { selectLine } from './selection.ts';
import type { State } from './state.ts';
import { IDLE_LIST } from './step-editing.ts';
import { showOutputsAgain } from './view.ts';

/** Long enough to see typing as one change. */
const SETTLE_MS = 120;

const AT_REST = { progress: null, earlyOutputs: null, failure: null } as const;

/** Keeps `state.run` in step with the script, its files and the keys. */
export class Runner {
  readonly compiler: CompilerQueue;
  readonly #state: State;
  readonly #engine: EngineClient;
  /** Goes up with each change, Run and Stop. Work from an earlier turn is dropped when it answers. */
  #turn = 0;
  #settling: ReturnType<typeof setTimeout> | undefined;
  /** Whether the store's analysis is of the script and the files as they are. */
  #analysed = false;
  #engineBusy = false;
  #pace = 1;
  #underWay: { turn: number; untilLine?: number; report: Promise<Report | null> } | null = null;
  #pastRun: PastRun | null = null;

  constructor(state: State) {
    this.#state = state;
    this.compiler = new CompilerQueue(state.workers.compiler());
    this.#engine = state.workers.engine(() => state.run.setState({ live: false }));
  }

  #nextTurn(): number {
    clearTimeout(this.#settling);
    return (this.#turn += 1);
  }

  #hear(event: RunEvent, mine: number): void {
    if (mine !== this.#turn) return;
    if (event.kind === 'keys') keepKeys(this.#state, event.keySet);
    // Events travel apart from the report, and may come after it.
    if (this.#state.run.getState().status !== 'running') return;
    if (event.kind === 'progress') this.#state.run.setState({ progress: event });
    if (event.kind === 'outputs') this.#state.run.setState({ earlyOutputs: event.outputs });
  }

  async #execute(analysis: Analysis, files: Files, mine: number, untilLine?: number): Promise<Report | null> {
    const { text, program, compiled } = analysis;
    const keys = program && keysFor(this.#state, fingerprint(program.parameters));
    const started = performance.now();
    this.#state.run.setState({ status: 'running', live: false });
    this.#engineBusy = true;
    const report = await this.#engine.run({ text, files, compiled, keys, untilLine }, (event) =>
      this.#hear(event, mine),
    );
    if (report) this.#engineBusy = false;
    if (!report || mine !== this.#turn) return null;
    this.#pace = report.pace;
    if (report.keySet) keepKeys(this.#state, report.keySet);
    if (untilLine === undefined)
      this.#pastRun = { analysis, ms: performance.now() - started - report.ms.setup };
    this.#state.run.setState({
      ...AT_REST,
      status: 'done',
      report,
      reportText: text,
      stale: false,
      live: true,
      untilLine: untilLine ?? null,
    });
    return report;
  }

  #endEngine(): void {
    this.#engine.stop();
    this.#underWay = null;
    this.#engineBusy = false;
    this.#pastRun = null;
  }

  async #refresh(asked: { untilLine?: number } | null): Promise<Report | null> {
    const mine = this.#nextTurn();
    const { text } = this.#state.script.getState();
    const files = filesOf(this.#state, text);
    this.#state.run.setState({ ...AT_REST, status: 'compiling' });
    try {
      const analysis = this.#analysed
        ? this.#state.run.getState().analysis
        : await this.compiler.analyse(text, files, this.#pace, () => mine === this.#turn);
      if (!analysis || mine !== this.#turn) return null;
      this.#analysed = true;
      this.#state.run.setState({ analysis });
      const quick = isQuick(analysis, this.#pastRun, this.#pace);
      const running = asked || quick ? this.#execute(analysis, files, mine, asked?.untilLine) : null;
      this.#underWay = running && { turn: mine, untilLine: asked?.untilLine, report: running };
      // A quick result should not have to share the processor with the search for advice.
      if (quick) await Promise.all([running, this.#state.firstResult]);
      if (mine === this.#turn) void this.compiler.advise(this.#state.run, files);
      if (running) return await running;
      if (this.#engineBusy) this.#endEngine();
      this.#state.run.setState({ status: 'waiting' });
    } catch (error) {
      if (mine !== this.#turn) return null;
      this.#endEngine();
      this.#state.run.setState({ ...AT_REST, status: 'crashed', failure: messageOf(error) });
    }
    return null;
  }

  #changed(): void {
    this.#nextTurn();
    this.#analysed = false;
    this.#state.run.setState({ ...AT_REST, status: 'compiling', stale: true });
    this.#settling = setTimeout(() => void this.#refresh(null), SETTLE_MS);
  }

  /** Runs the script, however heavy. Resolves to null where the run was stopped, overtaken or lost. */
  run(options: { untilLine?: number } = {}): Promise<Report | null> {
    const { untilLine } = options;
    // Starting again what is already under way would only throw its progress away.
    if (
      this.#underWay?.turn === this.#turn &&
      this.#underWay.untilLine === untilLine &&
      this.#state.run.getState().status === 'running'
    )
      return this.#underWay.report.catch(() => null);
    return this.#refresh({ untilLine });
  }

  stop(): void {
    this.#nextTurn();
    this.compiler.stop();
    this.#endEngine();
    this.#state.run.setState({ ...AT_REST, status: 'stopped' });
  }

  /** Ends the worker, and with it every key and value in its memory. */
  restartEngine(): void {
    this.#endEngine();
    this.#state.run.setState(({ report }) => ({ report: report && { ...report, keySet: null } }));
    this.#changed();
  }

  inspect(step: number): Promise<Inspection> {
    return this.#engine.inspect(step);
  }

  inspectArray(value: number): Promise<ArrayInspection> {
    return this.#engine.inspectArray(value);
  }

  /** Where the worker has lost the last run, or that run is stale, the script runs first. */
  async save(what: Saveable, options: SaveOptions): Promise<Uint8Array> {
    const { live, stale } = this.#state.run.getState();
    const mustRun = !live || (stale && what.kind !== 'value');
    if (mustRun && stale && what.kind === 'value')
      throw new Error('The script has changed. Run it, and pick the value again.');
    if (mustRun && !(await this.run()))
      throw new Error('The run did not finish, so there is nothing to save.');
    return this.#engine.save(what, options);
  }

  #workspaceChanged(): void {
    if (this.#engineBusy) this.#endEngine();
    this.#pastRun = null;
    selectLine(this.#state, null);
    this.#state.stepList.setState(IDLE_LIST);
    showOutputsAgain(this.#state);
    this.#state.run.setState(NOTHING_RUN);
    this.#changed();
  }

  /** From here on, the run follows the script, its files and the keys. */
  start(): void {
    this.#state.script.subscribe((now, before) => now.text !== before.text && this.#changed());
    this.#state.files.subscribe((now, before) => now.files !== before.files && this.#changed());
    this.#state.keySets.subscribe((now, before) => now.revision !== before.revision && this.#changed());
    this.#state.workspaces.subscribe(
      (now, before) => now.opened !== before.opened && this.#workspaceChanged(),
    );
    this.#engine.warm();
    void this.#refresh(null);
  }
}
