import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import * as z from 'zod/mini';
import { type Stored, stored } from './stored.ts';

export type MessageKind = 'request' | 'reply';

export interface MessageRecord {
  name: string;
  bytes: Uint8Array;
  /** The workspace that it was made in. Null where it came as a file. */
  workspace: string | null;
}

interface Schema extends DBSchema {
  messages: { key: MessageKind; value: MessageRecord };
}

/** A database of its own, as a message that came as a file belongs to no workspace. */
async function withDatabase<Result>(
  work: (database: IDBPDatabase<Schema>) => Promise<Result>,
): Promise<Result> {
  const database = await openDB<Schema>('ringside.exchange', 1, {
    upgrade: (empty) => void empty.createObjectStore('messages'),
  });
  return work(database).finally(() => database.close());
}

export function readMessageRecord(kind: MessageKind): Promise<MessageRecord | undefined> {
  return withDatabase((database) => database.get('messages', kind));
}

export function writeMessageRecord(kind: MessageKind, record: MessageRecord | null): Promise<unknown> {
  return withDatabase<unknown>((database) =>
    record ? database.put('messages', record, kind) : database.delete('messages', kind),
  );
}

/** The evaluator's own scripts, the latest first. localStorage writes at once, so a reload loses no keystroke. */
export function createComputations(): Stored<{ request: string; text: string }[]> {
  return stored('computations', 1, z.array(z.object({ request: z.string(), text: z.string() })), []);
}
