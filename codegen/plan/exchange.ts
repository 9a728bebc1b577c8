import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { fingerprint } from '../../formats/parameters/facts.ts';
import { fileNamer } from './file-names.ts';
import type { Node, Plan, Transfer } from './model.ts';

const FORMAT = 'ringside-exchange/1';

type Exchange = Pick<Plan, 'request' | 'reply' | 'protocol'>;
type Parties = Pick<Plan, 'parameters' | 'routines' | 'printouts' | 'computeKeys' | 'galoisSteps'>;

export const NO_EXCHANGE: Exchange = { request: [], reply: [], protocol: '' };

/** It covers the shape of what crosses, and no data, so it may be shown to anyone. */
function protocolOf({ parameters, computeKeys, galoisSteps }: Parties, transfers: Transfer[]): string {
  const shapes = transfers.map(({ file, node: { result } }) => [
    file,
    result.kind,
    result.level,
    result.scale,
  ]);
  const text = JSON.stringify([fingerprint(parameters), computeKeys, galoisSteps, shapes]);
  return `${FORMAT} ${bytesToHex(sha256(utf8ToBytes(text))).slice(0, 16)}`;
}

export function planExchange(parties: Parties, confidential: ReadonlySet<Node>): Exchange {
  const { encrypt, compute } = parties.routines;
  const fileName = fileNamer();
  const request = encrypt.results.map((node): Transfer => {
    const file = fileName(`input-${node.name ?? ''}`, '.seal');
    return { node, file, place: confidential.has(node) ? 'vault' : 'exchange' };
  });
  const returned = compute.results.map((node): Transfer => {
    return { node, file: fileName(`output-${node.name ?? ''}`, '.seal'), place: 'exchange' };
  });
  const reply = [...returned, ...request.filter(({ place }) => place === 'vault')];
  return { request, reply, protocol: protocolOf(parties, [...request, ...returned]) };
}

/** A ciphertext made with the secret key can be saved as one polynomial and a seed for the other. */
export function seedFreshCiphertexts({ routines, request }: Pick<Plan, 'routines' | 'request'>): void {
  const read = new Set(routines.encrypt.nodes.flatMap((node) => node.operands));
  for (const { node } of request) {
    if (read.has(node) || (node.op !== 'encrypt' && node.op !== 'encrypt_symmetric')) continue;
    node.op = 'encrypt_symmetric';
    node.seeded = true;
    node.reason = 'Made with the secret key, a ciphertext can be sent at half its size.';
  }
}
