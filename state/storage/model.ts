import type { Files } from '../../formats/common/values.ts';
import type { KeySet } from '../../formats/parameters/keys.ts';
import type { KeyKind } from '../../formats/parameters/model.ts';

export interface NamedKeySet extends KeySet {
  id: string;
  name: string;
  /** Set once something outside the page may depend on it. Only the user removes such a set. */
  kept: boolean;
  uploaded: KeyKind[];
}

export interface Keyring {
  /** The one that was used last comes first: of those that fit the parameters, it is the active one. */
  sets: NamedKeySet[];
  /** False after "Forget keys": keys that the page makes by itself then stay in memory. */
  storesGenerated: boolean;
}

export type Origin = 'user' | 'example' | 'link' | 'file';

export interface WorkspaceLabel {
  id: string;
  name: string;
  origin: Origin;
  /** Whether the user has changed anything in it. */
  touched: boolean;
}

export interface WorkspaceSummary extends WorkspaceLabel {
  updatedAt: number;
}

export interface Workspace extends WorkspaceSummary {
  text: string;
  files: Files;
  keyring: Keyring;
}

export const EMPTY_KEYRING: Keyring = { sets: [], storesGenerated: true };

/** `crypto.randomUUID` is missing over plain HTTP. */
export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** `wanted`, or the first of its numbered forms that is free. */
export function freeName(
  wanted: string,
  taken: Iterable<string>,
  numbered = (count: number): string => `${wanted} ${count}`,
): string {
  const used = new Set(taken);
  let name = wanted;
  for (let count = 2; used.has(name); count += 1) name = numbered(count);
  return name;
}

export function sameBytes(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  if (a === b) return true;
  if (!a || a.length !== b?.length) return false;
  for (let index = 0; index < a.length; index += 1) if (a[index] !== b[index]) return false;
  return true;
}
