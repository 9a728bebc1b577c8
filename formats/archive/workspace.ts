import * as z from 'zod/mini';
import { about, badFile, damaged } from '../bytes/problems.ts';
import { encodeText } from '../bytes/text.ts';
import { Problem } from '../common/diagnostic.ts';
import type { Files } from '../common/values.ts';
import { KEY_KINDS } from '../parameters/keys.ts';
import {
  type Entries,
  listEntries,
  MANIFEST,
  openArchive,
  readEntry,
  readScript,
  writeArchive,
  writeZip,
} from './archive.ts';
import { type ArchivedKeySet, keyPath, KEYS_FOLDER, keySetEntry, keySetOf, recordOf } from './key-sets.ts';
import { lock, type ScryptCost, unlock } from './lock.ts';
import { isSafePath, safeFileName } from './names.ts';
import { mayHoldSecret } from './secrets.ts';
import { checkShape } from './versions.ts';

export type { ArchivedKeySet } from './key-sets.ts';

export interface WorkspaceFile {
  name: string;
  text: string;
  files: Files;
  keySets: ArchivedKeySet[];
}

export interface OpenedWorkspace extends WorkspaceFile {
  /** It has secret keys that only `unlockWorkspace` gives. */
  locked: boolean;
  /** The attached files that are not here because they hold a secret key. */
  leftOut: string[];
}

/** What becomes of the key sets' secret keys, and of attached files that hold one. */
export type Secrets = 'omit' | 'include' | { passphrase: string; cost?: ScryptCost };

const SCRIPT = 'script.he';
const LOCKED = `${KEYS_FOLDER}/secrets.locked`;

const safePath = z.string().check(z.refine(isSafePath));
const manifestSchema = z.object({
  name: z.string(),
  script: safePath,
  files: z.array(z.object({ name: safePath, path: safePath, secret: z.boolean() })),
  key_sets: z.array(keySetEntry),
  secrets: z.enum(['omitted', 'included', 'locked']),
});

type Manifest = z.infer<typeof manifestSchema>;

interface PlacedFile {
  path: string;
  bytes: Uint8Array;
  secret: boolean;
}

/** Beside the script, so that the unpacked folder runs. A name that some system would refuse or confuse goes elsewhere. */
function placeFiles(files: Files): (PlacedFile & { name: string })[] {
  const taken = new Set([SCRIPT, MANIFEST, 'thumbs.db', 'desktop.ini']);
  return [...files].map(([name, bytes], index) => {
    if (!isSafePath(name))
      throw new Problem(
        'bad-file',
        `The file name "${name}" would reach outside the workspace's folder. Rename the file.`,
      );
    const portable =
      name.split('/').every((part) => safeFileName(part) === part) && !/^(?:ringside-|__)/i.test(name);
    const path =
      portable && !taken.has(name.toLowerCase()) ? name : `ringside-files/${index + 1}-${safeFileName(name)}`;
    taken.add(path.toLowerCase());
    return { name, path, bytes, secret: mayHoldSecret(bytes) };
  });
}

function placeKeys(keySets: ArchivedKeySet[]): PlacedFile[] {
  return keySets.flatMap(({ keys }, index) =>
    KEY_KINDS.flatMap((kind) => {
      const bytes = keys.bytes[kind];
      return bytes
        ? [{ path: keyPath(index, kind), bytes, secret: kind === 'secret' || mayHoldSecret(bytes) }]
        : [];
    }),
  );
}

function pairs(stored: PlacedFile[]): [string, Uint8Array][] {
  return stored.map(({ path, bytes }) => [path, bytes]);
}

/** `leftOut` names the attached files that were omitted. */
export async function writeWorkspace(
  workspace: WorkspaceFile,
  secrets: Secrets = 'omit',
): Promise<{ bytes: Uint8Array; leftOut: string[] }> {
  const files = placeFiles(workspace.files);
  const stored = [...files, ...placeKeys(workspace.keySets)];
  const hidden = stored.filter(({ secret }) => secret);
  const contents = pairs(stored.filter(({ secret }) => !secret || secrets === 'include'));
  const locks = typeof secrets === 'object' && hidden.length > 0;
  if (locks) contents.push([LOCKED, await lock(writeZip(pairs(hidden)), secrets.passphrase, secrets.cost)]);
  const manifest: Manifest = {
    name: workspace.name,
    script: SCRIPT,
    files: files.map(({ name, path, secret }) => ({ name, path, secret })),
    key_sets: workspace.keySets.map(recordOf),
    secrets: locks ? 'locked' : secrets === 'include' ? 'included' : 'omitted',
  };
  return {
    bytes: writeArchive('workspace', manifest, [[SCRIPT, encodeText(workspace.text)], ...contents]),
    leftOut: secrets === 'omit' ? files.filter(({ secret }) => secret).map(({ name }) => name) : [],
  };
}

function open(bytes: Uint8Array): { manifest: Manifest; entries: Entries } {
  const { kind, manifest, entries } = openArchive(bytes);
  if (kind !== 'workspace') throw badFile(`is a two-party ${kind}, not a workspace.`);
  if (manifest !== null) return { manifest: checkShape(manifestSchema, manifest), entries };
  const script = entries.keys().find((path) => path.endsWith('.he')) ?? SCRIPT;
  return {
    manifest: { name: script.replace(/\.he$/, ''), script, files: [], key_sets: [], secrets: 'omitted' },
    entries,
  };
}

function assemble(manifest: Manifest, entries: Entries, locked: boolean): OpenedWorkspace {
  const names = new Map(manifest.files.map(({ path, name }) => [path, name]));
  // Files that the user put into the folder count too, and those that they took out are simply gone.
  const attached = [...entries].filter(
    ([path]) => path !== manifest.script && !path.startsWith(`${KEYS_FOLDER}/`),
  );
  const nameOf = (path: string): string => names.get(path.normalize('NFC')) ?? path;
  const files = new Map(attached.map(([path, entry]) => [nameOf(path), entry.read()]));
  const keySets = manifest.key_sets.map((record, index) => keySetOf(record, index, entries));
  const lost = manifest.key_sets.find((record, index) =>
    record.keys.some(
      (kind) => !keySets[index]?.keys.bytes[kind] && !locked && manifest.secrets !== 'omitted',
    ),
  );
  if (lost) throw damaged(`a key of the key set "${lost.name}" is missing from it`);
  const leftOut = manifest.files
    .filter(({ secret, name }) => secret && !files.has(name))
    .map(({ name }) => name);
  return { name: manifest.name, text: readScript(entries, manifest.script), files, keySets, locked, leftOut };
}

/** All but the locked secret keys. */
export function readWorkspace(name: string, bytes: Uint8Array): OpenedWorkspace {
  return about(name, () => {
    const { manifest, entries } = open(bytes);
    return assemble(manifest, entries, manifest.secrets === 'locked');
  });
}

export async function unlockWorkspace(
  name: string,
  bytes: Uint8Array,
  passphrase: string,
): Promise<OpenedWorkspace> {
  const { manifest, entries } = about(name, () => open(bytes));
  if (manifest.secrets !== 'locked') return readWorkspace(name, bytes);
  const secrets = await unlock(
    name,
    about(name, () => readEntry(entries, LOCKED)),
    passphrase,
  );
  return about(name, () => assemble(manifest, new Map([...entries, ...listEntries(secrets)]), false));
}
