import { createReadStream } from 'node:fs';
import { readFile, realpath, stat } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { noSuchFile } from '../compiler/front/problems.ts';
import { referencedFiles } from '../compiler/references.ts';
import { parse } from '../compiler/syntax/parser.ts';
import { walk } from '../compiler/syntax/tree.ts';
import { decodeText } from '../formats/bytes/text.ts';
import { type Diagnostic, Problem } from '../formats/common/diagnostic.ts';
import { LIMITS } from '../formats/common/limits.ts';
import { formatBytes } from '../formats/common/units.ts';
import type { Files } from '../formats/common/values.ts';
import { looksLikeOnnx } from '../formats/onnx/recognise.ts';
import type { KeySet } from '../formats/parameters/keys.ts';
import { reasonOf, UsageError } from './errors.ts';

export interface Loaded {
  /** As the user gave it. */
  path: string;
  text: string;
  files: Files;
  /** A workspace file's active key set. */
  keys: KeySet | null;
  /** Why each file that is not in `files` could not be read. */
  unread: ReadonlyMap<string, Problem>;
}

/** Enough for the compiler to see that a script is too long, whatever its encoding. */
const MOST_SCRIPT_BYTES = 4 * (LIMITS.scriptCharacters + 2);

function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3 && bytes[3] === 4;
}

/** As a stream, because it may be a pipe, and may never end. */
async function readStart(path: string): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    const stream: AsyncIterable<Buffer> = path === '-' ? process.stdin : createReadStream(path);
    for await (const chunk of stream) {
      chunks.push(chunk);
      length += chunk.length;
      if (length > (isZip(chunks[0] ?? chunk) ? LIMITS.sealFileBytes : MOST_SCRIPT_BYTES)) break;
    }
  } catch (error) {
    throw new UsageError(`Cannot open ${path}: ${reasonOf(error)}.`);
  }
  return new Uint8Array(Buffer.concat(chunks));
}

async function readAttachment(folder: string, name: string): Promise<Uint8Array | Problem> {
  try {
    const path = resolve(folder, name);
    const facts = await stat(path);
    if (!facts.isFile())
      return new Problem(
        'bad-file',
        `${name} cannot be read: it is ${facts.isDirectory() ? 'a folder' : 'not a plain file'}.`,
      );
    if (facts.size > LIMITS.sealFileBytes)
      return new Problem(
        'limit',
        `${name} is ${formatBytes(facts.size)}, and no file may be over ${formatBytes(LIMITS.sealFileBytes)}.`,
      );
    const bytes = await readFile(path);
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  } catch (error) {
    return new Problem(
      'bad-file',
      `${name} cannot be read: ${reasonOf(error)}. Paths are relative to the script.`,
    );
  }
}

/** The files of weights beside a model. A link that leads out of the model's folder is not followed. */
export async function readWeights(folder: string, model: string, bytes: Uint8Array): Promise<Files> {
  const files = new Map<string, Uint8Array>();
  if (!looksLikeOnnx(bytes)) return files;
  const { weightFiles } = await import('../formats/onnx/read.ts');
  const path = resolve(folder, model);
  // A download cache may keep both files elsewhere, and link to them.
  const homes = [await realpath(dirname(path)), dirname(await realpath(path))];
  for (const name of weightFiles(bytes, model)) {
    const real = await realpath(resolve(folder, name)).catch(() => '');
    const read =
      homes.some((home) => real.startsWith(join(home, sep))) && (await readAttachment(folder, name));
    if (read instanceof Uint8Array) files.set(name, read);
  }
  return files;
}

function loadsValues(text: string): boolean {
  return parse(text).script.statements.some(
    (line) =>
      line.kind === 'binding' &&
      walk(line.value).some((part) => part.kind === 'call' && part.name === 'load'),
  );
}

async function loadWorkspace(path: string, bytes: Uint8Array): Promise<Loaded> {
  const { readWorkspace, unlockWorkspace } = await import('../formats/archive/workspace.ts');
  const passphrase = process.env['RINGSIDE_PASSPHRASE'];
  try {
    const opened = passphrase ? await unlockWorkspace(path, bytes, passphrase) : readWorkspace(path, bytes);
    const { text, files, keySets, locked, leftOut } = opened;
    const active = keySets.find((each) => each.active)?.keys ?? null;
    // Where the secret key was only left out of the file, new keys serve better, unless ciphertexts came along.
    const isWhole = active?.bytes.secret !== undefined || active?.removed.includes('secret');
    const keys = isWhole || loadsValues(text) ? active : null;
    const why = locked
      ? 'and is locked. Put the passphrase in RINGSIDE_PASSPHRASE'
      : 'and was left out of the workspace file';
    const unread = new Map(
      leftOut.map((name) => [name, new Problem('bad-file', `${name} holds a secret key, ${why}.`)]),
    );
    return { path, text, files, keys, unread };
  } catch (error) {
    throw error instanceof Problem ? new UsageError(`${error.message} (${error.code})`) : error;
  }
}

/** A script with the files that it names, or a workspace file. `-` is standard input. */
export async function loadScript(path: string): Promise<Loaded> {
  const bytes = await readStart(path);
  if (isZip(bytes)) return loadWorkspace(path, bytes);
  const text = decodeText(bytes);
  const files = new Map<string, Uint8Array>();
  const unread = new Map<string, Problem>();
  for (const name of referencedFiles(text)) {
    const read = await readAttachment(dirname(path), name);
    if (read instanceof Problem) unread.set(name, read);
    else
      for (const file of [[name, read] as const, ...(await readWeights(dirname(path), name, read))])
        files.set(...file);
  }
  return { path, text, files, keys: null, unread };
}

/** The compiler knows only that a file is not attached. This puts the reason in its place. */
export function withFileReasons({ unread }: Loaded, diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const names = [...unread.keys()];
  return diagnostics.map((diagnostic) => {
    const name =
      diagnostic.code.startsWith('bad-') &&
      names.find((each) => diagnostic.message.startsWith(noSuchFile(each)));
    const problem = typeof name === 'string' ? unread.get(name) : undefined;
    if (!problem) return diagnostic;
    return {
      ...diagnostic,
      code: problem.code === 'limit' ? 'limit' : diagnostic.code,
      message: problem.message,
    };
  });
}
