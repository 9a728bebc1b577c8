import { type Zippable, zipSync } from 'fflate';
import * as z from 'zod/mini';
import { badFile, damaged } from '../bytes/problems.ts';
import { decodeText, encodeText } from '../bytes/text.ts';
import { listZip, looksLikeZip, type ZipEntry } from '../bytes/zip.ts';
import { Problem } from '../common/diagnostic.ts';
import { FILE_LIMITS } from '../common/file-limits.ts';
import { LIMITS } from '../common/limits.ts';
import { excerpt, formatCount, formatLimit } from '../common/words.ts';
import { startsWithHeader } from '../seal/header.ts';
import { isSafePath } from './names.ts';
import { checkShape, checkVersion, FORMAT_VERSION, parseJson } from './versions.ts';

export type ArchiveKind = 'workspace' | 'request' | 'reply';

/** The files of a zip by their safe paths. Nothing is unpacked until it is read. */
export type Entries = Map<string, ZipEntry>;

export const MANIFEST = 'ringside.json';

const KINDS: readonly ArchiveKind[] = ['workspace', 'request', 'reply'];
const NEWEST: Readonly<Record<ArchiveKind, number>> = { workspace: FORMAT_VERSION, request: 2, reply: 2 };
const MAX_MANIFEST_BYTES = 8 * 2 ** 20;

/** What file managers add to a folder that is zipped. */
const LITTER = /(?:^|\/)(?:__MACOSX\/|(?:\.DS_Store|Thumbs\.db|desktop\.ini|\._[^/]*)$)|\/$/;

const envelope = z.object({ format: z.string(), version: z.int() });

function unpackedLimit(packedBytes: number): number {
  const { archiveUnpackedBytes, archiveUnpackedFloor, archiveUnpackedRatio } = FILE_LIMITS;
  return Math.min(archiveUnpackedBytes, Math.max(archiveUnpackedFloor, archiveUnpackedRatio * packedBytes));
}

function pathOf({ name }: ZipEntry): string {
  // Windows PowerShell writes backslashes, and `tar` a leading dot.
  return name.replaceAll('\\', '/').replace(/^(?:\.\/)+(?=.)/, '');
}

export function listEntries(bytes: Uint8Array): Entries {
  if (!looksLikeZip(bytes)) throw badFile(bytes.length === 0 ? 'is empty.' : 'is not a zip file.');
  const listed = listZip(bytes).filter((entry) => !LITTER.test(pathOf(entry)));
  const limit = unpackedLimit(bytes.length);
  if (listed.reduce((total, { size }) => total + size, 0) > limit)
    throw new Problem(
      'limit',
      `unpacks to more than ${formatLimit(limit)}, the limit for a zip of its size.`,
    );
  const entries: Entries = new Map();
  for (const entry of listed) {
    const path = pathOf(entry);
    if (!isSafePath(path))
      throw badFile(`holds the file name ${excerpt(path)}, which could reach outside its folder.`);
    if (entries.has(path)) throw damaged(`it holds ${excerpt(path)} twice`);
    entries.set(path, entry);
  }
  return entries;
}

/** The file that marks an archive's folder: the topmost manifest, or else the only script. */
function anchorOf(paths: string[]): string | undefined {
  const manifests = paths.filter((path) => path === MANIFEST || path.endsWith(`/${MANIFEST}`));
  const scripts = paths.filter((path) => path.endsWith('.he'));
  return (
    manifests.toSorted((a, b) => a.length - b.length)[0] ?? (scripts.length === 1 ? scripts[0] : undefined)
  );
}

/** A zip that was unpacked and zipped again has everything inside a folder. */
function fromFolder(entries: Entries): Entries {
  const folder = anchorOf([...entries.keys()])?.replace(/[^/]*$/, '') ?? '';
  const inside = [...entries].filter(([path]) => path.startsWith(folder));
  return new Map(inside.map(([path, entry]) => [path.slice(folder.length), entry]));
}

export function readEntry(entries: Entries, path: string): Uint8Array {
  // macOS takes accented letters apart in file names.
  const entry = entries.get(path) ?? entries.get(path.normalize('NFD'));
  if (!entry) throw damaged(`${excerpt(path)} is missing from it`);
  return entry.read();
}

export function readScript(entries: Entries, path: string): string {
  const limit = LIMITS.scriptCharacters;
  const tooLong = new Problem('limit', `holds a script of more than ${formatCount(limit)} characters.`);
  if ((entries.get(path)?.size ?? 0) > 4 * limit) throw tooLong;
  return decodeText(readEntry(entries, path));
}

export interface Archive {
  kind: ArchiveKind;
  /** Its format and version are checked. Null for a plain zip of a script and its files. */
  manifest: unknown;
  entries: Entries;
}

function readManifest(entry: ZipEntry): { kind: ArchiveKind; version: number; manifest: unknown } {
  if (entry.size > MAX_MANIFEST_BYTES) throw damaged('its manifest is far too large');
  const manifest = parseJson(decodeText(entry.read()));
  const { format, version } = checkShape(envelope, manifest);
  const kind = KINDS.find((each) => format === `ringside-${each}`);
  if (!kind) throw badFile(`has the format ${excerpt(format)}, which this Ringside does not know.`);
  return { kind, version, manifest };
}

export function openArchive(bytes: Uint8Array): Archive {
  const entries = fromFolder(listEntries(bytes));
  const entry = entries.get(MANIFEST);
  if (!entry && anchorOf([...entries.keys()])) return { kind: 'workspace', manifest: null, entries };
  if (!entry)
    throw badFile(
      `is a zip file, but not one of Ringside's: it holds neither ${MANIFEST} nor exactly one script.`,
    );
  const { kind, version, manifest } = readManifest(entry);
  checkVersion(version, NEWEST[kind]);
  entries.delete(MANIFEST);
  return { kind, manifest, entries };
}

/** Which reader a file is for. A damaged zip counts as a workspace, whose reader then says what is wrong. */
export function archiveKind(bytes: Uint8Array): ArchiveKind | null {
  if (!looksLikeZip(bytes)) return null;
  try {
    const listed = listZip(bytes).filter((entry) => !LITTER.test(pathOf(entry)));
    const anchor = anchorOf(listed.map(pathOf));
    const entry = listed.find((each) => pathOf(each) === anchor);
    if (!entry) return null;
    return entry.name.endsWith(MANIFEST) ? readManifest(entry).kind : 'workspace';
  } catch (error) {
    if (error instanceof Problem) return 'workspace';
    throw error;
  }
}

export function writeZip(files: Iterable<readonly [string, Uint8Array]>): Uint8Array {
  const all = [...files];
  const size = all.reduce((total, [, bytes]) => total + bytes.length, 0);
  if (size > FILE_LIMITS.archiveUnpackedBytes || all.length > FILE_LIMITS.zipEntries)
    throw new Problem(
      'limit',
      `One file may hold ${formatLimit(FILE_LIMITS.archiveUnpackedBytes)} in ${formatCount(FILE_LIMITS.zipEntries)} parts, and this would hold ${formatLimit(size)} in ${formatCount(all.length)}.`,
    );
  // SEAL's random numbers hardly shrink. Past the floor nothing is packed, so that no reader takes it for a bomb.
  const packs = (bytes: Uint8Array): boolean =>
    !startsWithHeader(bytes) && size <= FILE_LIMITS.archiveUnpackedFloor;
  const zippable: Zippable = Object.fromEntries(
    all.map(([path, bytes]) => [path, [bytes, { level: packs(bytes) ? 6 : 0 }]]),
  );
  return zipSync(zippable);
}

export function writeArchive(
  kind: ArchiveKind,
  manifest: object,
  files: Iterable<readonly [string, Uint8Array]>,
  version = FORMAT_VERSION,
): Uint8Array {
  // Indented, a layout would take a line for each number.
  const json = JSON.stringify(
    { format: `ringside-${kind}`, version, ...manifest },
    null,
    version > 1 ? 0 : 2,
  );
  return writeZip([[MANIFEST, encodeText(`${json}\n`)], ...files]);
}
