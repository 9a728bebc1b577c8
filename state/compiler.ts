import { referencedFiles } from '../compiler/references.ts';
import type { Files } from '../formats/common/values.ts';
import type { Analysis } from '../workers/analysis.ts';
import { createCompilerClient } from '../workers/client.ts';
import { useFiles } from './files.ts';
import { notify } from './notices.ts';
import { applyFix, useRun } from './run.ts';
import { useScript } from './script.ts';

/** How long new work waits for stale work, before the compiler's worker is replaced. */
const PATIENCE_MS = 800;
const NO_BYTES = new Uint8Array();

const compiler = createCompilerClient();
const unanswered = new Set<Promise<unknown>>();
const advised = new WeakSet<Analysis>();

function tracked<Result>(work: Promise<Result>): Promise<Result> {
  const forget = (): boolean => unanswered.delete(work);
  unanswered.add(work);
  work.then(forget, forget);
  return work;
}

/** Files that the script does not name may be large, so only their names travel, for messages to suggest. */
export function filesOf(text: string): Files {
  const { files } = useFiles.getState();
  const named = new Set(files.size > 0 ? referencedFiles(text) : []);
  return new Map([...files].map(([name, bytes]) => [name, named.has(name) ? bytes : NO_BYTES]));
}

export function stopCompiler(): void {
  if (unanswered.size > 0) compiler.stop();
}

/** Resolves to null where the analysis stopped being wanted while it waited. */
export async function analyse(
  text: string,
  files: Files,
  pace: number,
  isWanted: () => boolean,
): Promise<Analysis | null> {
  if (unanswered.size > 0) {
    await Promise.race([
      Promise.allSettled(unanswered),
      new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
    ]);
    if (!isWanted()) return null;
    stopCompiler();
  }
  return tracked(compiler.analyse(text, files, pace));
}

/** Adds to the present analysis what takes a search. */
export async function advise(files: Files): Promise<void> {
  const { analysis } = useRun.getState();
  if (!analysis || advised.has(analysis)) return;
  advised.add(analysis);
  // The page is whole without the advice, and a fault of the compiler shows in the analysis.
  const more = await tracked(compiler.advise(analysis.text, files)).catch(() => null);
  if (!more || useRun.getState().analysis !== analysis) return;
  const complete = { ...analysis, ...more };
  advised.add(complete);
  useRun.setState({ analysis: complete });
}

/** Replaces the formula on a line by the calls that it stands for. */
export async function expandLine(line: number): Promise<void> {
  const { text } = useScript.getState();
  const edits = await compiler.expandLine(text, filesOf(text), line);
  if (edits.length > 0) applyFix({ title: 'Expand', edits }, text);
  else notify('This line has no calls to write out.');
}
