import { readMessage, type Reply, type Request } from '../engine/exchange/message.ts';

export type RequestSummary = Omit<Request, 'files'>;
export type ReplySummary = Omit<Reply, 'files'>;

/** A message as it travels. */
export interface Sealed {
  name: string;
  bytes: Uint8Array;
}

export function summarize({ name, bytes }: Sealed): RequestSummary | ReplySummary {
  const { files: _, ...summary } = readMessage(name, bytes);
  return summary;
}
