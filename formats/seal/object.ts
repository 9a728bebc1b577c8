import { createCache } from '../bytes/cache.ts';
import { inflateZlib, inflateZstd, type Unpacked } from '../bytes/decompress.ts';
import { badFile, damaged, guarded } from '../bytes/problems.ts';
import { concatBytes } from '../bytes/views.ts';
import { Problem } from '../common/diagnostic.ts';
import { FILE_LIMITS } from '../common/file-limits.ts';
import { LIMITS } from '../common/limits.ts';
import { formatLimit } from '../common/words.ts';
import type { SealParameters } from '../parameters/model.ts';
import { FieldReader } from './cursor.ts';
import {
  type Header,
  HEADER_BYTES,
  readHeader,
  readWholeHeader,
  startsWithHeader,
  writeHeader,
} from './header.ts';
import {
  type CoefficientBlock,
  type ObjectShape,
  readBlocks,
  readParameterFields,
  shapeOf,
} from './layout.ts';
import type { StoredObject } from './tenseal.ts';

/** Enough for a key table's index and one polynomial of any secure parameters. */
const OPENING_BYTES = 5 * 2 ** 20;

/** More than all the fields, headers and seed around one block's coefficients. */
const BLOCK_OVERHEAD = 256;

interface OpenedBase {
  part: StoredObject;
  header: Header;
  opening: Unpacked;
}

export interface OpenedData extends OpenedBase {
  shape: Exclude<ObjectShape, 'parameters'>;
  first: CoefficientBlock;
}

/** An object of which only the beginning is unpacked: enough to say what it is, and whether it is worth the rest. */
export type OpenedObject = OpenedData | (OpenedBase & { shape: 'parameters'; parameters: SealParameters });

/** An object whose layout has been checked to its last byte. */
export interface ObjectContents {
  /** Unpacked, without the outer header. */
  body: Uint8Array;
  blocks: CoefficientBlock[];
  innerHeaders: number[];
  gaps: number[];
}

function unpack({ bytes }: StoredObject, { compression }: Header, cap: number): Unpacked {
  const packed = bytes.subarray(HEADER_BYTES);
  if (compression === 'none') return { bytes: packed, complete: true };
  return guarded(
    () => (compression === 'zlib' ? inflateZlib : inflateZstd)(packed, cap),
    () => damaged(`its ${compression} data does not unpack`),
  );
}

function openOnce(part: StoredObject): OpenedObject {
  if (!startsWithHeader(part.bytes)) throw damaged('a SEAL header is missing inside its wrapper');
  const header = readWholeHeader(part.bytes);
  if (header.size !== part.bytes.length) throw damaged('its stated size does not match what it holds');
  const opening = unpack(part, header, OPENING_BYTES);
  const shape = shapeOf(opening.bytes);
  const cursor = new FieldReader(opening.bytes, header.major);
  if (shape === 'parameters')
    return { part, header, opening, shape, parameters: readParameterFields(cursor) };
  const [first] = readBlocks(cursor, shape);
  if (!first) throw badFile('is an empty set of keys: it was saved before any key was made.');
  return { part, header, opening, shape, first };
}

const opened = createCache<OpenedObject>();

export function openObject(part: StoredObject): OpenedObject {
  return opened(part, '', () => openOnce(part));
}

function unpackAll(object: OpenedObject): Uint8Array {
  if (object.opening.complete || object.shape === 'parameters') return object.opening.bytes;
  const { count, table, primeCount } = object.first;
  const stated = (8 * count + BLOCK_OVERHEAD) * (table ? table.length * (primeCount ?? 1) : 1);
  const plausible = FILE_LIMITS.sealUnpackedFloor + FILE_LIMITS.sealUnpackedRatio * object.header.size;
  const cap = Math.min(stated, plausible, LIMITS.sealFileBytes);
  const { bytes, complete } = unpack(object.part, object.header, cap);
  if (complete) return bytes;
  if (cap === stated) throw damaged('it unpacks to more than its own dimensions allow');
  throw new Problem(
    'limit',
    `unpacks to more than ${formatLimit(cap)}, the limit for a SEAL file of its size.`,
  );
}

const contents = createCache<ObjectContents>();

export function contentsOf(object: OpenedObject): ObjectContents {
  return contents(object, '', () => {
    const body = unpackAll(object);
    const cursor = new FieldReader(body, object.header.major);
    if (object.shape === 'parameters') readParameterFields(cursor);
    const blocks = object.shape === 'parameters' ? [] : [...readBlocks(cursor, object.shape)];
    cursor.leave(body.length);
    return { body, blocks, innerHeaders: cursor.headers, gaps: cursor.gaps };
  });
}

const rewritten = createCache<Uint8Array>();

const FACTOR_OF_ONE = Uint8Array.of(1, 0, 0, 0, 0, 0, 0, 0);

/** From the header of a key's piece to the correction factor in it. */
const FACTOR_OFFSET = HEADER_BYTES + 65;

function rewrite({ body, innerHeaders, gaps }: ObjectContents, minor: number): Uint8Array {
  const lacking = new Set(gaps);
  const parts: Uint8Array[] = [];
  let done = 0;
  for (const at of innerHeaders) {
    const size =
      readHeader(body.subarray(at)).size + (lacking.has(at + FACTOR_OFFSET) ? FACTOR_OF_ONE.length : 0);
    parts.push(body.subarray(done, at));
    if (lacking.has(at)) parts.push(FACTOR_OF_ONE);
    parts.push(writeHeader({ minor, compression: 'none', size }));
    done = at + HEADER_BYTES;
  }
  const size = HEADER_BYTES + body.length + gaps.length * FACTOR_OF_ONE.length;
  return concatBytes([writeHeader({ minor, compression: 'none', size }), ...parts, body.subarray(done)]);
}

/** The object as SEAL 4 lays it out, without compression, with this minor version in every header. */
export function withVersion(object: OpenedObject, minor: number): Uint8Array {
  return rewritten(object, String(minor), () => {
    const found = contentsOf(object);
    const headers = [object.header, ...found.innerHeaders.map((at) => readHeader(found.body.subarray(at)))];
    const same = headers.every(
      (each) => each.major === 4 && each.minor === minor && each.compression === 'none',
    );
    return same ? object.part.bytes : rewrite(found, minor);
  });
}
