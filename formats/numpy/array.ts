import { createCache } from '../bytes/cache.ts';
import { about, aboutSubject, badFile, damaged } from '../bytes/problems.ts';
import { listZip, looksLikeZip, type ZipEntry } from '../bytes/zip.ts';
import { Problem } from '../common/diagnostic.ts';
import type { NumberArray } from '../common/values.ts';
import { excerpt, listed } from '../common/words.ts';
import { looksLikeNpy, MAX_HEADER_BYTES, readNpyHeader } from './header.ts';
import { checkLength, readNpy } from './npy.ts';

const LISTED_MEMBERS = 20;

function membersOf(bytes: Uint8Array): Map<string, ZipEntry> {
  const entries = listZip(bytes);
  const arrays = entries.filter(({ name }) => name.endsWith('.npy'));
  if (arrays.length > 0) return new Map(arrays.map((entry) => [entry.name.slice(0, -4), entry]));
  if (entries.some(({ name }) => name.endsWith('.pkl')))
    throw badFile('is a pickle of PyTorch, which is never opened. Save np.save(file, tensor.numpy()).');
  throw badFile('is a zip file with no NumPy array in it.');
}

function chooseMember(bytes: Uint8Array, member: string | undefined): ZipEntry {
  const members = membersOf(bytes);
  const [first = '', ...others] = members.keys();
  const wanted = member ?? (others.length === 0 ? first : null);
  const entry = wanted !== null && (members.get(wanted) ?? members.get(wanted.replace(/\.npy$/, '')));
  if (entry) return entry;
  const names = listed([first, ...others].map(excerpt), 'and', LISTED_MEMBERS);
  throw new Problem(
    'bad-data',
    member === undefined
      ? `holds the arrays ${names}. Name one, as in array(…, ${excerpt(first)}).`
      : `has no array ${excerpt(member)}. It has ${names}.`,
  );
}

/** The header is unpacked alone first, so that an array that is too large costs no memory. */
function readMember(entry: ZipEntry): NumberArray {
  const end = checkLength(readNpyHeader(entry.peek(MAX_HEADER_BYTES)), entry.size);
  if (entry.size > end) throw damaged('it is longer than its header states');
  return readNpy(entry.read());
}

function read(bytes: Uint8Array, member: string | undefined): NumberArray {
  if (looksLikeZip(bytes)) {
    const entry = chooseMember(bytes, member);
    return aboutSubject(`has an array ${excerpt(entry.name.slice(0, -4))} that`, () => readMember(entry));
  }
  if (member !== undefined && looksLikeNpy(bytes))
    throw new Problem('bad-data', `holds one array, which has no name. Leave out ${excerpt(member)}.`);
  return readNpy(bytes);
}

const cache = createCache<NumberArray>();

/** The array of a .npy file, or one of a .npz file. A file is known by its content, whatever it is called. */
export function readArray(bytes: Uint8Array, fileName: string, member?: string): NumberArray {
  return about(fileName, () => cache(bytes, JSON.stringify([member]), () => read(bytes, member)));
}

export interface ArraySummary {
  /** Null in a .npy file. */
  member: string | null;
  /** NumPy's name for the type. Null where `problem` says why the array cannot be read. */
  type: string | null;
  shape: number[];
  problem: string | null;
}

function summarize(member: string | null, opening: Uint8Array, size: number): ArraySummary {
  const header = readNpyHeader(opening);
  checkLength(header, size);
  return { member, type: header.type, shape: header.shape, problem: null };
}

function summarizeMember([member, entry]: [string, ZipEntry]): ArraySummary {
  try {
    return aboutSubject('It', () => summarize(member, entry.peek(MAX_HEADER_BYTES), entry.size));
  } catch (error) {
    if (error instanceof Problem) return { member, type: null, shape: [], problem: error.message };
    throw error;
  }
}

/** What a file holds, from its headers alone. */
export function describeArrays(bytes: Uint8Array, fileName: string): ArraySummary[] {
  return about(fileName, () =>
    looksLikeZip(bytes) ? [...membersOf(bytes)].map(summarizeMember) : [summarize(null, bytes, bytes.length)],
  );
}

/** Also for a file that is cut short: a zip begins with the name of its first member. */
export function looksLikeNumpy(bytes: Uint8Array): boolean {
  if (!looksLikeZip(bytes)) return looksLikeNpy(bytes);
  const nameEnd = 30 + (bytes[26] ?? 0) + 256 * (bytes[27] ?? 0);
  return new TextDecoder().decode(bytes.subarray(30, nameEnd)).endsWith('.npy');
}
