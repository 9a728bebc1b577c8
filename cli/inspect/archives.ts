import { readMessage, type Reply, type Request } from '../../engine/exchange/message.ts';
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

function remarkOn(message: Request | Reply, path: string): string {
  if (message.kind === 'reply') {
    const output = message.outputs.find(({ file }) => file === path);
    return output ? `${output.name}: ${counted(output.length, 'value')}` : '';
  }
  const input = message.inputs.find(({ file }) => file === path);
  if (!input) return '';
  return `${input.name}: ${counted(input.length, 'value')}${input.range ? ` in ${shownRange(input.range)}` : ''}`;
}

/** What a request or reply holds, a line for each part. */
export function messageLines(message: Request | Reply): string[] {
  const rows = message.entries.map(({ path, kind, bytes }) => [
    path,
    kind === 'script' ? 'the computation' : KIND_NAMES[kind],
    formatBytes(bytes),
    kind === 'galois' && message.kind === 'request'
      ? `steps ${message.rotations.join(', ')}`
      : remarkOn(message, path),
  ]);
  const heading = `a two-party ${message.kind} for the keys ${message.keyId.slice(0, 8)}`;
  return [heading, ...indented([describeParameters(message.parameters), ...table(rows, [2])])];
}

/** The first line goes on from the file's name. */
export function describeArchive(path: string, bytes: Uint8Array, kind: ArchiveKind): string[] {
  return kind === 'workspace' ? describeWorkspace(path, bytes) : messageLines(readMessage(path, bytes));
}
