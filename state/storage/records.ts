import { KEY_KINDS } from '../../formats/parameters/keys.ts';
import type { KeyKind } from '../../formats/parameters/model.ts';
import { type Keyring, type NamedKeySet, newId, type Workspace, type WorkspaceSummary } from './model.ts';

export const RECORD_VERSION = 1;

interface KeySetRecord extends Omit<NamedKeySet, 'bytes'> {
  blobs: [kind: KeyKind, blob: string][];
}

/** Bytes lie in a store of their own, so that a keystroke rewrites the script and nothing else. */
export interface WorkspaceRecord extends WorkspaceSummary {
  version: number;
  /** `writer:count`. It tells a tab whether another one has written since it read. */
  stamp: string;
  text: string;
  files: [name: string, blob: string][];
  keySets: KeySetRecord[];
  storesGenerated: boolean;
}

export type Blobs = Map<string, Uint8Array>;

/** Bytes are never changed in place, so their identity says whether they are stored already. */
const blobIds = new WeakMap<Uint8Array, string>();

export function storedSets({ sets, storesGenerated }: Keyring): NamedKeySet[] {
  return sets.filter((set) => set.kept || storesGenerated);
}

export function summaryOf({ id, name, origin, touched, updatedAt }: WorkspaceSummary): WorkspaceSummary {
  return { id, name, origin, touched, updatedAt };
}

export function toRecord(workspace: Workspace, stamp: string): { record: WorkspaceRecord; blobs: Blobs } {
  const blobs: Blobs = new Map();
  const refer = (bytes: Uint8Array): string => {
    const id = blobIds.get(bytes) ?? newId();
    blobIds.set(bytes, id);
    blobs.set(id, bytes);
    return id;
  };
  const keySets = storedSets(workspace.keyring).map(({ bytes, ...set }) => ({
    ...set,
    blobs: KEY_KINDS.flatMap((kind): KeySetRecord['blobs'] =>
      bytes[kind] ? [[kind, refer(bytes[kind])]] : [],
    ),
  }));
  const record: WorkspaceRecord = {
    ...summaryOf(workspace),
    version: RECORD_VERSION,
    stamp,
    text: workspace.text,
    files: Array.from(workspace.files, ([name, bytes]) => [name, refer(bytes)]),
    keySets,
    storesGenerated: workspace.keyring.storesGenerated,
  };
  return { record, blobs };
}

/** `missing` names what storage had no room for when the record was written. */
export function fromRecord(
  record: WorkspaceRecord,
  blobs: Blobs,
): { workspace: Workspace; missing: string[] } {
  for (const [id, bytes] of blobs) blobIds.set(bytes, id);
  const missing: string[] = [];
  const files = new Map<string, Uint8Array>();
  for (const [name, blob] of record.files) {
    const bytes = blobs.get(blob);
    if (bytes) files.set(name, bytes);
    else missing.push(name);
  }
  const sets: NamedKeySet[] = [];
  for (const { blobs: keys, ...set } of record.keySets) {
    // Half a key set would be filled up with keys of another pair.
    if (keys.every(([, blob]) => blobs.has(blob)))
      sets.push({ ...set, bytes: Object.fromEntries(keys.map(([kind, blob]) => [kind, blobs.get(blob)])) });
    else if (set.kept) missing.push(`the key set ${set.name}`);
  }
  const keyring = { sets, storesGenerated: record.storesGenerated };
  return { workspace: { ...summaryOf(record), text: record.text, files, keyring }, missing };
}
