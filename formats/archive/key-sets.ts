import * as z from 'zod/mini';
import { KEY_KINDS, type KeySet } from '../parameters/keys.ts';
import type { KeyKind } from '../parameters/model.ts';
import type { Entries } from './archive.ts';

export interface ArchivedKeySet {
  name: string;
  active: boolean;
  keys: KeySet;
}

export const KEYS_FOLDER = 'ringside-keys';

/** A key set as the manifest lists it. Its keys lie in the folder that has its number. */
export const keySetEntry = z.object({
  name: z.string(),
  active: z.boolean(),
  fingerprint: z.string().check(z.regex(/^(?:bfv|bgv|ckks)\/\d{4,5}\/[\d,]{1,1300}\/\d{1,19}$/)),
  keys: z.array(z.enum(KEY_KINDS)),
  removed: z.array(z.enum(KEY_KINDS)),
  extra: z.object({ relin: z.boolean(), galois: z.union([z.array(z.int()), z.literal('all')]) }),
});

export type KeySetEntry = z.infer<typeof keySetEntry>;

export function keyPath(set: number, kind: KeyKind): string {
  return `${KEYS_FOLDER}/${set + 1}/${kind}.seal`;
}

export function recordOf({ name, active, keys }: ArchivedKeySet): KeySetEntry {
  const { fingerprint, removed, extra, bytes } = keys;
  return { name, active, fingerprint, keys: KEY_KINDS.filter((kind) => bytes[kind]), removed, extra };
}

export function keySetOf(record: KeySetEntry, index: number, entries: Entries): ArchivedKeySet {
  const { name, active, fingerprint, removed, extra } = record;
  const bytes: KeySet['bytes'] = {};
  for (const kind of new Set(record.keys)) {
    // The secret key is listed also where it was left out or is still locked.
    const entry = entries.get(keyPath(index, kind));
    if (entry) bytes[kind] = entry.read();
  }
  return { name, active, keys: { fingerprint, bytes, removed, extra } };
}
