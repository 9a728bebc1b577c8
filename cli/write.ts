import { lstatSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { reasonOf, UsageError } from './errors.ts';

export interface FileToWrite {
  /** Inside the folder. */
  path: string;
  /** Called when its turn comes, so that large files are not all held at once. */
  content: () => Uint8Array | string | Promise<Uint8Array | string>;
  /** Readable by its owner only. */
  secret?: boolean;
}

type Rename = [from: string, to: string];

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function writing<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new UsageError(`Cannot write ${path}: ${reasonOf(error)}. Nothing was changed.`);
  }
}

export function exists(path: string): boolean {
  return writing(path, () => lstatSync(path, { throwIfNoEntry: false }) !== undefined);
}

/** Hidden folders where files wait. A file can be renamed only within its disk, so each waits beside its place. */
class StagingFolders {
  readonly #folders = new Map<string, string>();
  #count = 0;

  placeFor(path: string): string {
    let parent = dirname(resolve(path));
    while (!exists(parent)) parent = dirname(parent);
    const folder = this.#folders.get(parent) ?? writing(path, () => mkdtempSync(join(parent, '.ringside-')));
    this.#folders.set(parent, folder);
    return join(folder, String((this.#count += 1)));
  }

  remove(): void {
    for (const folder of this.#folders.values()) rmSync(folder, { recursive: true, force: true });
  }
}

/** It never waits, so no handler of a signal can come between two moves. A failure undoes them all. */
function moveAll(moves: readonly Rename[]): void {
  const done: Rename[] = [];
  try {
    for (const [from, to] of moves) {
      writing(to, () => {
        mkdirSync(dirname(to), { recursive: true });
        renameSync(from, to);
      });
      done.push([from, to]);
    }
  } catch (error) {
    for (const [from, to] of done.toReversed()) renameSync(to, from);
    throw error;
  }
}

function checkReplaceable(path: string, force: boolean): void {
  if (!force)
    throw new UsageError(
      `${path} is there already, so nothing was written. Choose another folder, or add --force.`,
    );
  if (lstatSync(path).isDirectory()) throw new UsageError(`Cannot write ${path}: it is a folder.`);
}

/**
 * Writes all the files or none, also when the disk fills up or the user interrupts. Files that are there are
 * replaced only with `force`. `outdated` names others that must not stay beside the new ones.
 */
export async function writeFiles(
  folder: string,
  files: readonly FileToWrite[],
  force: boolean,
  outdated: readonly string[] = [],
): Promise<void> {
  const paths = new Set([...files.map(({ path }) => path), ...outdated].map((path) => join(folder, path)));
  const old = [...paths].filter(exists);
  for (const path of old) checkReplaceable(path, force);

  const staging = new StagingFolders();
  const stop = (signal: NodeJS.Signals): void => {
    staging.remove();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, stop);
  try {
    // The old files all leave before a new one comes, so that even a power cut leaves no mixture.
    const moves = old.map((path): Rename => [path, staging.placeFor(path)]);
    for (const file of files) {
      const path = join(folder, file.path);
      const [staged, content] = [staging.placeFor(path), await file.content()];
      writing(path, () => writeFileSync(staged, content, { mode: file.secret ? 0o600 : 0o666 }));
      moves.push([staged, path]);
      await setImmediate();
    }
    moveAll(moves);
  } finally {
    staging.remove();
    for (const signal of SIGNALS) process.off(signal, stop);
  }
}
