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
  MINOR_OFFSET,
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
  const cursor = new FieldReader(opening.bytes);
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
    const cursor = new FieldReader(body);
    if (object.shape === 'parameters') readParameterFields(cursor);
    const blocks = object.shape === 'parameters' ? [] : [...readBlocks(cursor, object.shape)];
    cursor.leave(body.length);
    return { body, blocks, innerHeaders: cursor.headers };
  });
}

const rewritten = createCache<Uint8Array>();

/** The object without compression, with this minor version in every header. */
export function withVersion(object: OpenedObject, minor: number): Uint8Array {
  return rewritten(object, String(minor), () => {
    const { body, innerHeaders } = contentsOf(object);
    const same =
      object.header.minor === minor && innerHeaders.every((at) => body[at + MINOR_OFFSET] === minor);
    if (same && object.header.compression === 'none') return object.part.bytes;
    const bytes = concatBytes([
      writeHeader({ minor, compression: 'none', size: HEADER_BYTES + body.length }),
      body,
    ]);
    for (const at of innerHeaders) bytes[HEADER_BYTES + at + MINOR_OFFSET] = minor;
    return bytes;
  });
}
