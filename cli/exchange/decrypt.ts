import { createEngine } from '../../engine/engine.ts';
import { type Candidates, openReply } from '../../engine/exchange/decrypt.ts';
import { readMessage } from '../../engine/exchange/message.ts';
import { KEEP_RESULTS_PRIVATE } from '../../engine/exchange/secrecy.ts';
import { revealedJson, scalarJson } from '../../engine/json.ts';
import type { OutputReport } from '../../engine/report.ts';
import { archiveKind } from '../../formats/archive/archive.ts';
import { isLocked, unlock } from '../../formats/archive/lock.ts';
import { readWorkspace, unlockWorkspace } from '../../formats/archive/workspace.ts';
import { describeFile } from '../../formats/seal/describe.ts';
import { resultsToCsv } from '../../formats/tables/results.ts';
import { statusOf } from '../diagnostics.ts';
import { UsageError } from '../errors.ts';
import { readWhole } from '../read.ts';
import { clientLines, nestedList, outputLabel } from '../run/values.ts';
import { writeLines } from '../text.ts';

export interface DecryptOptions {
  keys: string;
  json?: boolean;
  csv?: boolean;
}

function passphraseFor(path: string): string {
  const passphrase = process.env['RINGSIDE_PASSPHRASE'];
  if (!passphrase) throw new UsageError(`${path} is locked. Put its passphrase in RINGSIDE_PASSPHRASE.`);
  return passphrase;
}

async function loadKeys(path: string): Promise<Candidates> {
  const stored = await readWhole(path);
  if (archiveKind(stored) === null) {
    const bytes = isLocked(stored) ? await unlock(path, stored, passphraseFor(path)) : stored;
    // A damaged key should say so, and not pass for another key.
    describeFile(path, bytes);
    return { keySets: [], files: new Map([[path, bytes]]) };
  }
  const open = readWorkspace(path, stored);
  const { keySets, files } = open.locked ? await unlockWorkspace(path, stored, passphraseFor(path)) : open;
  return { keySets: keySets.map(({ keys }) => keys), files };
}

function outputLines(output: OutputReport): string[] {
  const { name, shape, values } = output;
  if (!values) return [`${name} could not be decrypted.`];
  const list = nestedList(shape, values.length, Infinity, (index) => {
    const value = values[index] ?? NaN;
    return String(typeof value === 'bigint' ? value : Number(value.toPrecision(7)));
  });
  return [`${outputLabel(output)} = ${list}`, ...clientLines(output)];
}

export async function decrypt(path: string, options: DecryptOptions): Promise<void> {
  if (options.json && options.csv) throw new UsageError('Choose one of --json and --csv.');
  const reply = readMessage(path, await readWhole(path));
  if (reply.kind !== 'reply')
    throw new UsageError(`${path} is a request. A partner answers it with "ringside reply".`);
  const { outputs, diagnostics } = await openReply(createEngine(), reply, await loadKeys(options.keys));
  process.exitCode = statusOf(diagnostics);
  writeLines(process.stderr, [`warning: ${KEEP_RESULTS_PRIVATE}`]);
  if (options.json) {
    const listed = outputs.map((output) => {
      const { name, shape, values, from, status } = output;
      return [
        name,
        { shape, values: values?.map(scalarJson) ?? null, from, status, revealed: revealedJson(output) },
      ] as const;
    });
    const found = diagnostics.map(({ code, severity, message }) => ({ code, severity, message }));
    process.stdout.write(
      `${JSON.stringify({ own_script: reply.ownScript, outputs: Object.fromEntries(listed), diagnostics: found })}\n`,
    );
    return;
  }
  if (options.csv) process.stdout.write(resultsToCsv(outputs));
  else writeLines(process.stdout, outputs.flatMap(outputLines));
  const notes = diagnostics.map(({ severity, code, message }) => `${severity} ${code}: ${message}`);
  writeLines(process.stderr, [
    ...(reply.ownScript ? ['note: the partner says that they ran a script of their own.'] : []),
    ...notes,
  ]);
}
