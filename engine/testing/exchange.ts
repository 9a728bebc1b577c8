import { createEngine } from '../engine.ts';
import { openReply } from '../exchange/decrypt.ts';
import { readMessage, type Reply, type Request } from '../exchange/message.ts';
import { answerRequest } from '../exchange/reply.ts';
import { makeRequest, type Owner } from '../exchange/request.ts';
import type { Report } from '../report.ts';

export const [owner, partner] = [createEngine(), createEngine()];

export const errorsOf = ({ diagnostics }: Pick<Report, 'diagnostics'>) =>
  diagnostics.filter(({ severity }) => severity === 'error');

export const valuesOf = ({ outputs }: Pick<Report, 'outputs'>) =>
  Object.fromEntries(outputs.map(({ name, values }) => [name, values!.map(Number)]));

function bytesOf(result: Pick<Report, 'diagnostics'> & { bytes: Uint8Array | null }): Uint8Array {
  if (result.bytes) return result.bytes;
  throw new Error(errorsOf(result)[0].message);
}

/** There and back. `own` is the partner's own script. */
export async function roundTrip(asking: Owner, own?: string) {
  const made = await makeRequest(owner, asking);
  const request = readMessage('request', bytesOf(made)) as Request;
  const replyBytes = bytesOf(
    await answerRequest(partner, request, own ? { text: own, files: new Map() } : undefined),
  );
  const reply = readMessage('reply', replyBytes) as Reply;
  const candidates = { keySets: made.keySet ? [made.keySet] : [], files: asking.files };
  return {
    made,
    request,
    reply,
    replyBytes,
    opened: await openReply(owner, reply, candidates, made.expectation),
  };
}
