import { basename, resolve } from 'node:path';
import { createEngine } from '../../engine/engine.ts';
import { readMessage } from '../../engine/exchange/message.ts';
import { makeRequest } from '../../engine/exchange/request.ts';
import { writeWorkspace } from '../../formats/archive/workspace.ts';
import type { KeySet } from '../../formats/parameters/keys.ts';
import { reportDiagnostics } from '../diagnostics.ts';
import { UsageError } from '../errors.ts';
import { messageLines } from '../inspect/archives.ts';
import { type Loaded, loadScript, withFileReasons } from '../load.ts';
import { withProgress } from '../progress.ts';
import { writeLines } from '../text.ts';
import { type FileToWrite, writeFiles } from '../write.ts';

export interface RequestOptions {
  out: string;
  keys?: string;
  allRotations?: boolean;
  force?: boolean;
}

/** A workspace file with nothing but the key set, so that the page opens it too. */
function keyFile(path: string, script: Loaded, keys: KeySet): FileToWrite {
  const passphrase = process.env['RINGSIDE_PASSPHRASE'];
  const name = `Keys of ${basename(script.path)}`;
  const workspace = { name, text: script.text, files: new Map(), keySets: [{ name, active: true, keys }] };
  const content = async (): Promise<Uint8Array> =>
    (await writeWorkspace(workspace, passphrase ? { passphrase } : 'include')).bytes;
  return { path, content, secret: true };
}

export async function request(path: string, options: RequestOptions): Promise<void> {
  const { out, keys: keysPath = `${out.replace(/\.zip$/i, '')}.secret-keys.zip` } = options;
  if (resolve(out) === resolve(keysPath))
    throw new UsageError('--out and --keys must be two files: only the request may be sent.');
  const script = await loadScript(path);
  const { text, files, keys } = script;
  const { bytes, keySet, diagnostics, notes } = await withProgress((listen) =>
    makeRequest(createEngine(), { text, files, keys, allRotations: options.allRotations }, listen),
  );
  reportDiagnostics(script, withFileReasons(script, diagnostics));
  if (!bytes) return;
  const isNew = keySet !== null && (keySet.fingerprint !== keys?.fingerprint || !keys.bytes.secret);
  // The keys come first: a request whose keys were not kept is of no use.
  await writeFiles(
    '',
    [...(isNew ? [keyFile(keysPath, script, keySet)] : []), { path: out, content: () => bytes }],
    options.force ?? false,
  );
  const [heading, ...parts] = messageLines(readMessage(out, bytes));
  const kept = isNew
    ? `Keep ${keysPath} to yourself: it holds the secret key and your script.`
    : 'It is for the keys that you gave.';
  writeLines(process.stdout, [`${out}: ${heading}`, ...parts, '', ...notes, `Send ${out}. ${kept}`]);
}
