import {
  type Entry,
  pathOfValue,
  readMessage,
  type Reply,
  type Request,
  type SentValue,
  valuesOfReply,
} from '../../engine/exchange/message.ts';
import type { ArchiveKind } from '../../formats/archive/archive.ts';
import { readWorkspace } from '../../formats/archive/workspace.ts';
import { formatBytes } from '../../formats/common/units.ts';
import { counted, shownRange } from '../../formats/common/words.ts';
import { describeParameters, KIND_NAMES } from '../../formats/seal/words.ts';
import { table } from '../text.ts';

function indented(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

function describeWorkspace(path: string, bytes: Uint8Array): string[] {
  const { name, files, keySets, locked, leftOut } = readWorkspace(path, bytes);
  const rows = [
    ...[...files].map(([file, { length }]) => ['file', file, formatBytes(length)]),
    ...leftOut.map((file) => ['file', file, locked ? 'locked' : 'left out']),
    ...keySets.map((set) => ['key set', set.name, Object.keys(set.keys.bytes).join(', ')]),
  ];
  return [
    `the workspace "${name}"${locked ? ', with secret keys under a passphrase' : ''}`,
    ...indented(table(rows)),
  ];
}

function sizeOf({ length, array }: SentValue): string {
  const values =
    array && array.shape.length > 1 ? `${array.shape.join(' x ')} values` : counted(length, 'value');
  return array && array.files.length > 1
    ? `${values} in ${counted(array.files.length, 'ciphertext')}`
    : values;
}

function remarkOn(message: Request | Reply, path: string): string {
  if (message.kind === 'reply') {
    const output = valuesOfReply(message).find((each) => pathOfValue(each) === path);
    const revealed = message.revealed.find((each) => each === output);
    return output ? `${revealed ? `revealed ${revealed.label}` : output.name}: ${sizeOf(output)}` : '';
  }
  const input = message.inputs.find((each) => pathOfValue(each) === path);
  if (!input) return '';
  return `${input.name}: ${sizeOf(input)}${input.range ? `${input.array ? ', within' : ' in'} ${shownRange(input.range)}` : ''}`;
}

function kindOf(message: Request | Reply, { kind }: Entry): string {
  if (kind === 'script') return message.kind === 'request' ? 'the computation' : "the client's part";
  return kind === 'data' ? 'public data' : KIND_NAMES[kind];
}

/** What a request or reply holds, a line for each part. */
export function messageLines(message: Request | Reply): string[] {
  const rows = message.entries.map((entry) => [
    entry.path,
    kindOf(message, entry),
    formatBytes(entry.bytes),
    entry.kind === 'galois' && message.kind === 'request'
      ? `steps ${message.rotations.join(', ')}`
      : remarkOn(message, entry.path),
  ]);
  const heading = `a two-party ${message.kind} for the keys ${message.keyId.slice(0, 8)}`;
  return [heading, ...indented([describeParameters(message.parameters), ...table(rows, [2])])];
}

/** The first line goes on from the file's name. */
export function describeArchive(path: string, bytes: Uint8Array, kind: ArchiveKind): string[] {
  return kind === 'workspace' ? describeWorkspace(path, bytes) : messageLines(readMessage(path, bytes));
}
