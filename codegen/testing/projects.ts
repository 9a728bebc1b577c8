import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { compile } from '../../compiler/compile.ts';
import { isError } from '../../formats/common/diagnostic.ts';
import type { Files } from '../../formats/common/values.ts';
import { generate, type GenerateOptions, type Project } from '../index.ts';
import { MESSAGES } from '../print/shared.ts';

export const NODE_MODULES = join(import.meta.dirname, '../../node_modules');

const folders: string[] = [];

export function temporaryFolder() {
  folders.push(mkdtempSync(join(tmpdir(), 'ringside-export-')));
  return folders.at(-1)!;
}

export function removeFolders() {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
}

/** The script must compile without an error. */
export function projectOf(script: string, options: GenerateOptions, files: Files = new Map()) {
  const { program, diagnostics } = compile(script, files);
  const [error] = diagnostics.filter(isError);
  if (error || !program) throw new Error(`Line ${error?.span.line}: ${error?.message}`);
  return generate(program, files, options);
}

export function textOf(project: Project, path: string) {
  const content = project.files.find((file) => file.path === path)?.content;
  if (typeof content !== 'string') throw new Error(`The project has no text file ${path}`);
  return content;
}

/** In place of `npm install`, the project gets this checkout's packages. */
export function writeProject({ files }: Project, folder = temporaryFolder()) {
  for (const { path, content } of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
    if (path.endsWith('package.json')) symlinkSync(NODE_MODULES, join(folder, dirname(path), 'node_modules'));
  }
  return folder;
}

export function attempt(command: string, items: string[], cwd: string, env = {}) {
  const options = {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    env: { ...process.env, FORCE_COLOR: undefined, ...env },
  } as const;
  const { status, stdout, stderr, error } = spawnSync(command, items, options);
  if (error) throw error;
  return { status, stdout, stderr };
}

export type ProcessResult = ReturnType<typeof attempt>;

/** Its standard output. Anything on standard error but the client's own reminder counts as a failure. */
export function succeeded({ status, stdout, stderr }: ProcessResult) {
  if (status !== 0 || stderr.replace(`${MESSAGES.keepPrivate}\n`, '') !== '')
    throw new Error(`Exit status ${status}\n${stderr}\n${stdout.slice(0, 4000)}`);
  return stdout;
}

/** An exported program that is ready to be given arguments. */
export type ExportRunner = (...items: string[]) => ProcessResult;

export function nodeRunner(folder: string, main = 'main.js'): ExportRunner {
  return (...items) => attempt(process.execPath, [main, ...items], folder);
}

export function runSplit(client: ExportRunner, server: ExportRunner, exchange = temporaryFolder()) {
  succeeded(client('encrypt', exchange));
  succeeded(server(exchange));
  return succeeded(client('decrypt', exchange));
}
