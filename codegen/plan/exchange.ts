import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Program } from '../../compiler/program.ts';
import { fingerprint } from '../../formats/parameters/facts.ts';
import { fileNamer } from './file-names.ts';
import type { ExportCall, ExportPlan, Transfer } from './model.ts';

const FORMAT = 'ringside-exchange/1';

type Exchange = Pick<ExportPlan, 'request' | 'reply' | 'protocol'>;
type Parties = Pick<ExportPlan, 'routines' | 'keysOf' | 'galoisSteps'>;

function layoutsOf({ inputs, outputs, revealed }: Program): Int32Array[] {
  return [
    ...inputs.flatMap(({ tiles }) => tiles.flatMap(({ elements }) => elements ?? [])),
    ...[...outputs, ...revealed].flatMap(({ placement }) => placement?.positions ?? []),
  ];
}

/** It covers the shapes and layouts of what crosses, and no data, so it may be shown to anyone. */
function protocolOf(program: Program, { keysOf, galoisSteps }: Parties, transfers: Transfer[]): string {
  const shapes = transfers.map(({ file, node: { result } }) => [
    file,
    result.kind,
    result.level,
    result.scale,
  ]);
  const hash = sha256.create();
  hash.update(
    utf8ToBytes(JSON.stringify([fingerprint(program.parameters), keysOf.server, galoisSteps, shapes])),
  );
  for (const { buffer, byteOffset, byteLength } of layoutsOf(program))
    hash.update(new Uint8Array(buffer, byteOffset, byteLength));
  return `${FORMAT} ${bytesToHex(hash.digest()).slice(0, 16)}`;
}

export function planExchange(program: Program, parties: Parties): Exchange {
  const fileName = fileNamer();
  const transfers = (prefix: string, nodes: ExportCall[]): Transfer[] =>
    nodes.map((node) => ({ node, file: fileName(`${prefix}-${node.name ?? ''}`, '.seal') }));
  const request = transfers('input', parties.routines.encrypt.results);
  const reply = transfers('output', parties.routines.compute.results);
  return { request, reply, protocol: protocolOf(program, parties, [...request, ...reply]) };
}

/** A ciphertext made with the secret key can be saved as one polynomial and a seed for the other. */
export function seedFreshCiphertexts({ routines, request }: Pick<ExportPlan, 'routines' | 'request'>): void {
  const read = new Set(routines.encrypt.nodes.flatMap((node) => node.operands));
  for (const { node } of request) {
    if (read.has(node) || (node.op !== 'encrypt' && node.op !== 'encrypt_symmetric')) continue;
    node.op = 'encrypt_symmetric';
    node.seeded = true;
    node.reason = 'Made with the secret key, a ciphertext can be sent at half its size.';
  }
}
