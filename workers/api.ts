import { releaseProxy, transfer } from 'comlink';
import type { Compilation } from '../compiler/compilation.ts';
import { compile } from '../compiler/compile.ts';
import { explainUnknownNames } from '../editing/edits/unknown-names.ts';
import { pinChoices } from '../editing/fixes/pin.ts';
import { createEngine } from '../engine/engine.ts';
import { estimate } from '../engine/estimate.ts';
import type {
  ArrayInspection,
  Engine,
  Inspection,
  Report,
  RunEvent,
  RunRequest,
  Saveable,
  SaveOptions,
} from '../engine/report.ts';
import type { TextEdit } from '../formats/common/diagnostic.ts';
import type { Files } from '../formats/common/values.ts';
import type { Analysis } from './analysis.ts';
import { loadModelsFor } from './deferred-models.ts';
import { loadReaders } from './deferred-readers.ts';
import { type FileChanges, withChanges } from './file-mirror.ts';
import { pack, type Packed, unpack } from './long-lists.ts';

type Listener = ((event: Packed<RunEvent>) => void) & { [releaseProxy]?: () => void };

/** More reports of progress than the eye can follow would only keep the page busy. */
const PROGRESS_MS = 500;

let files: Files = new Map();
let compilation: Compilation | null = null;
let engine: Engine | null = null;
let latestRun: object | null = null;

/** Takes the changes in at once, as the next call's changes build on them. */
async function receive(changes: FileChanges, needsReaders = changes.size > 0): Promise<Files> {
  if (changes.size !== files.size || changes.values().some((bytes) => bytes !== null))
    files = withChanges(files, changes);
  const received = files;
  if (needsReaders) await loadReaders();
  await loadModelsFor(received);
  return received;
}

async function compiled(text: string, changes: FileChanges): Promise<Compilation> {
  const received = await receive(changes);
  if (compilation?.script.text !== text || compilation.files !== received)
    compilation = compile(text, received);
  return compilation;
}

function throttled(listen: Listener): (event: RunEvent) => void {
  let lastAt = 0;
  let lastPhase = '';
  return (event) => {
    if (event.kind === 'progress') {
      // Making one key can take seconds, and the page must say which it is.
      if (event.phase === lastPhase && event.phase !== 'keys' && performance.now() - lastAt < PROGRESS_MS)
        return;
      [lastAt, lastPhase] = [performance.now(), event.phase];
    }
    listen(pack(event));
  };
}

function ranEngine(): Engine {
  if (!engine) throw new Error('Nothing has run yet. Run the script first.');
  return engine;
}

/** One script serves as compiler and as engine, in two workers, so that it is downloaded once. */
export const api = {
  ready(): void {},

  async analyse(text: string, changes: FileChanges, pace?: number): Promise<Packed<Analysis>> {
    const result = await compiled(text, changes);
    const { scheme, program, diagnostics, choices } = result;
    const { files: _, ...withoutFiles } = result;
    const pin = program && choices.length > 0 ? pinChoices(result) : null;
    return pack({
      text,
      compiled: withoutFiles,
      scheme,
      program,
      diagnostics: explainUnknownNames(result.script, diagnostics),
      choices,
      pin,
      estimate: program && estimate(program, pace),
      advice: null,
    });
  },

  /** The parts of an analysis that take a search. */
  async advise(text: string, changes: FileChanges): Promise<Pick<Analysis, 'advice' | 'diagnostics'>> {
    const result = await compiled(text, changes);
    const { clientAdvice, groupAdvice, smallerParameters, withFixes } = await import('./advice.ts');
    return {
      advice: smallerParameters(result) ?? groupAdvice(result) ?? clientAdvice(result),
      diagnostics: withFixes(result, result.diagnostics),
    };
  },

  async expandLine(text: string, changes: FileChanges, line: number): Promise<TextEdit[]> {
    const result = await compiled(text, changes);
    const { expandLine } = await import('./advice.ts');
    const index = result.program?.values.findIndex((value) => value.line === line) ?? -1;
    return index < 0 ? [] : expandLine(result, index);
  },

  async run(
    packed: Packed<Omit<RunRequest, 'files'>>,
    changes: FileChanges,
    listen: Listener,
  ): Promise<Packed<Report> | null> {
    const ticket = (latestRun = {});
    const request = unpack(packed);
    const received = await receive(changes, changes.size > 0 || request.keys !== null);
    engine ??= createEngine();
    try {
      if (ticket !== latestRun) return null;
      const report = await engine.run({ ...request, files: received }, throttled(listen));
      // A caller that sent the program has it already, and copying a large one back holds up the page.
      return report && pack(request.compiled ? { ...report, program: null } : report);
    } finally {
      listen[releaseProxy]?.();
    }
  },

  inspect(step: number): Promise<Inspection> {
    return ranEngine().inspect(step);
  },

  async inspectArray(value: number): Promise<Packed<ArrayInspection>> {
    return pack(await ranEngine().inspectArray(value));
  },

  async save(what: Saveable, options: SaveOptions): Promise<Uint8Array> {
    await loadReaders();
    const bytes = await ranEngine().save(what, options);
    // The engine may keep what it returns, so only a copy can be given away.
    const copy = bytes.slice();
    return transfer(copy, [copy.buffer]);
  },
};

export type WorkerApi = typeof api;
