import type { Inspection, Report, RunEvent, Saveable, SaveOptions } from '../engine/report.ts';
import type { Files } from '../formats/common/values.ts';
import { fingerprint } from '../formats/parameters/facts.ts';
import type { Analysis } from '../workers/analysis.ts';
import { createEngineClient } from '../workers/client.ts';
import { advise, analyse, filesOf, stopCompiler } from './compiler.ts';
import { useFiles } from './files.ts';
import { keepKeys, keysFor, useKeySets } from './key-sets.ts';
import { messageOf } from './notices.ts';
import { isQuick, type PastRun } from './run-policy.ts';
import { NOTHING_RUN, useRun } from './run.ts';
import { useScript } from './script.ts';
import { selectLine } from './selection.ts';
import { IDLE_LIST, useStepList } from './step-editing.ts';
import { showOutputsAgain } from './view.ts';
import { useWorkspaces } from './workspaces.ts';

/** Long enough to see typing as one change. */
const SETTLE_MS = 120;

const AT_REST = { progress: null, earlyOutputs: null, failure: null } as const;

const engine = createEngineClient(() => useRun.setState({ live: false }));

/** Goes up with each change, Run and Stop. Work from an earlier turn is dropped when it answers. */
let turn = 0;
let settling: ReturnType<typeof setTimeout> | undefined;
/** Whether the store's analysis is of the script and the files as they are. */
let analysed = false;
let engineBusy = false;
let pace = 1;
let underWay: { turn: number; untilLine?: number; report: Promise<Report | null> } | null = null;
let pastRun: PastRun | null = null;

function nextTurn(): number {
  clearTimeout(settling);
  return (turn += 1);
}

function hear(event: RunEvent, mine: number): void {
  if (mine !== turn) return;
  if (event.kind === 'keys') keepKeys(event.keySet);
  // Events travel apart from the report, and may come after it.
  if (useRun.getState().status !== 'running') return;
  if (event.kind === 'progress') useRun.setState({ progress: event });
  if (event.kind === 'outputs') useRun.setState({ earlyOutputs: event.outputs });
}

async function execute(
  analysis: Analysis,
  files: Files,
  mine: number,
  untilLine?: number,
): Promise<Report | null> {
  const { text, program } = analysis;
  const keys = program && keysFor(fingerprint(program.parameters));
  const started = performance.now();
  useRun.setState({ status: 'running', live: false });
  engineBusy = true;
  const report = await engine.run({ text, files, keys, untilLine }, (event) => hear(event, mine));
  if (report) engineBusy = false;
  if (!report || mine !== turn) return null;
  pace = report.pace;
  if (report.keySet) keepKeys(report.keySet);
  if (untilLine === undefined) pastRun = { analysis, ms: performance.now() - started - report.ms.setup };
  useRun.setState({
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

function endEngine(): void {
  engine.stop();
  underWay = null;
  engineBusy = false;
  pastRun = null;
}

async function refresh(asked: { untilLine?: number } | null): Promise<Report | null> {
  const mine = nextTurn();
  const { text } = useScript.getState();
  const files = filesOf(text);
  useRun.setState({ ...AT_REST, status: 'compiling' });
  try {
    const analysis = analysed
      ? useRun.getState().analysis
      : await analyse(text, files, pace, () => mine === turn);
    if (!analysis || mine !== turn) return null;
    analysed = true;
    useRun.setState({ analysis });
    const quick = isQuick(analysis, pastRun, pace);
    const running = asked || quick ? execute(analysis, files, mine, asked?.untilLine) : null;
    underWay = running && { turn: mine, untilLine: asked?.untilLine, report: running };
    // A quick result should not have to share the processor with the search for advice.
    if (quick) await running;
    if (mine === turn) void advise(files);
    if (running) return await running;
    if (engineBusy) endEngine();
    useRun.setState({ status: 'waiting' });
  } catch (error) {
    if (mine !== turn) return null;
    endEngine();
    useRun.setState({ ...AT_REST, status: 'crashed', failure: messageOf(error) });
  }
  return null;
}

function changed(): void {
  nextTurn();
  analysed = false;
  useRun.setState({ ...AT_REST, status: 'compiling', stale: true });
  settling = setTimeout(() => void refresh(null), SETTLE_MS);
}

/** Runs the script, however heavy. Resolves to null where the run was stopped, overtaken or lost. */
export function run(options: { untilLine?: number } = {}): Promise<Report | null> {
  const { untilLine } = options;
  // Starting again what is already under way would only throw its progress away.
  if (underWay?.turn === turn && underWay.untilLine === untilLine && useRun.getState().status === 'running')
    return underWay.report.catch(() => null);
  return refresh({ untilLine });
}

export function stop(): void {
  nextTurn();
  stopCompiler();
  endEngine();
  useRun.setState({ ...AT_REST, status: 'stopped' });
}

/** Ends the worker, and with it every key and value in its memory. */
export function restartEngine(): void {
  endEngine();
  useRun.setState(({ report }) => ({ report: report && { ...report, keySet: null } }));
  changed();
}

export function inspect(step: number): Promise<Inspection> {
  return engine.inspect(step);
}

/** Where the worker has lost the last run, or that run is stale, the script runs first. */
export async function save(what: Saveable, options: SaveOptions): Promise<Uint8Array> {
  const { live, stale } = useRun.getState();
  const mustRun = !live || (stale && what.kind !== 'value');
  if (mustRun && stale && what.kind === 'value')
    throw new Error('The script has changed. Run it, and pick the value again.');
  if (mustRun && !(await run())) throw new Error('The run did not finish, so there is nothing to save.');
  return engine.save(what, options);
}

function workspaceChanged(): void {
  if (engineBusy) endEngine();
  pastRun = null;
  selectLine(null);
  useStepList.setState(IDLE_LIST);
  showOutputsAgain();
  useRun.setState(NOTHING_RUN);
  changed();
}

/** From here on, the run follows the script, its files and the keys. */
export function startRunner(): void {
  useScript.subscribe((now, before) => now.text !== before.text && changed());
  useFiles.subscribe((now, before) => now.files !== before.files && changed());
  useKeySets.subscribe((now, before) => now.revision !== before.revision && changed());
  useWorkspaces.subscribe((now, before) => now.opened !== before.opened && workspaceChanged());
  engine.warm();
  void refresh(null);
}
