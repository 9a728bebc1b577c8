import { MESSAGES } from '../../print/shared.ts';
import type { Side } from '../../target.ts';

/** The manifest with its types, and the other files that lie beside the code. */
export function assetsSource({ parameters }: Side): string {
  return `
type Scalar = ${parameters.scheme === 'ckks' ? 'number' : 'bigint | number'};

type Numbers = Scalar[];

type Files = Record<string, Uint8Array>;

/** The rows of each array. */
type Tensors = Record<string, Numbers[]>;

/** One after the other: fixed bytes in hex, a count of free bytes, or a negative count of zeros. */
type Form = (string | number)[];

type Part = { file: string; shape: string };

type Encoding = { packing: string; level: number; scale: number };

type Mask = { shown: number[][]; packing: string; level: number; amplitude: number };

type WeightPart = Record<'tensor' | 'packing', string> &
  Record<'lanes' | 'slots', number> & { rows: number[][] };

type WeightTable = { name: string; count: number; parts: WeightPart[] };

type Term = { of: number[]; weight: number | null; times: number };

type Stage = Record<'relinearize' | 'rescale', boolean> & {
  level: number;
  terms: Term[];
  offset: number | null;
  frees: number[];
};

type Resources = {
  files: string[];
  keys: string[];
  tensors?: string;
  weights: WeightTable[];
};

type Manifest = Record<'keys' | 'request' | 'reply', Part[]> & {
  protocol: string;
  shapes: Record<string, Form[]>;
  masks: (Mask | null)[];
  polynomials: Record<string, Stage[]>;
  server: Resources;
  client: Resources;
};

const MANIFEST = manifest« as unknown as Manifest»;

/** From the disk in Node, and from the site in a browser. */
async function readAsset(name«: string»)«: Promise<Uint8Array>» {
  const url = new URL(name, import.meta.url);
  if (url.protocol === 'file:') return (await import('node:fs/promises')).readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(\`\${name} is missing\`);
  return new Uint8Array(await response.arrayBuffer());
}

type TensorEntry = { dtype: string; shape: number[]; data_offsets: number[] };

/** Reads a safetensors file: the length of a JSON header, that header, and the arrays. */
async function readTensors({ tensors: name }«: Resources»)«: Promise<Tensors>» {
  if (!name) return {};
  const { buffer } = new Uint8Array(await readAsset(name));
  const start = 8 + new DataView(buffer).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(buffer.slice(8, start)));
  const tensors«: Tensors» = {};
  for (const [key, { dtype, shape, data_offsets }] of Object.entries«<TensorEntry>»(header)) {
    const Values = dtype === 'I64' ? BigInt64Array : Float64Array;
    const [rows, width] = shape.length > 1 ? shape : [1, ...shape];
    tensors[key] = Array.from({ length: rows }, (_, row) => {
      const values = new Values(buffer, start + data_offsets[0] + 8 * width * row, width);
      return [...values]${parameters.scheme === 'ckks' ? '.map(Number)' : ''};
    });
  }
  return tensors;
}`;
}

export const MESSAGES_SOURCE = `
/** Bad inputs or a bad message, and not a fault of the program. */
export class Refusal extends Error {}

/** SEAL throws WebAssembly exceptions, whose message is a C++ type and a text. */
function describe(error«: unknown»)«: string» {
  const { message } = error« as { message?: string | string[] }»;
  return (Array.isArray(message) ? message.at(-1) : message) ?? String(error);
}

function toHex(bytes«: Uint8Array»)«: string» {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

async function digestOf(bytes«: Uint8Array»)«: Promise<string>» {
  return toHex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes.slice())));
}

function concat(parts«: Uint8Array[]») {
  const joined = new Uint8Array(parts.reduce((size, { length }) => size + length, 0));
  parts.reduce((at, part) => (joined.set(part, at), at + part.length), 0);
  return joined;
}

function sizeOf(piece«: Form[number]»)«: number» {
  return typeof piece === 'string' ? piece.length / 2 : Math.abs(piece);
}

/** The first of a part's forms is its largest. */
function mostBytes(parts«: Part[]»)«: number» {
  const pieces = parts.flatMap(({ shape }) => MANIFEST.shapes[shape][0]);
  return pieces.reduce«<number>»((size, piece) => size + sizeOf(piece), TICKET_BYTES);
}

/** The object that the bytes start with, if it has one of the forms of that shape. */
function objectAt(bytes«: Uint8Array», shape«: string»)«: Uint8Array | undefined» {
  for (const form of MANIFEST.shapes[shape]) {
    let end = 0;
    const fits = form.every((piece) => {
      const found = bytes.subarray(end, (end += sizeOf(piece)));
      if (typeof piece === 'string') return toHex(found) === piece;
      return piece > 0 || found.every((byte) => byte === 0);
    });
    if (fits && end <= bytes.length) return bytes.subarray(0, end);
  }
  return undefined;
}

const TICKET_BYTES = 128;

/** \`id\` is that of the keys, and in a request or reply also a dash and the request's own. */
function pack(id«: string», objects«: Uint8Array[]»)«: Uint8Array» {
  return concat([new TextEncoder().encode(\`\${MANIFEST.protocol} \${id}\\n\`), ...objects]);
}

/** Refuses any other size or dimensions than those of the parts, so that SEAL never sees them. */
function unpack(message«: Uint8Array», parts«: Part[]») {
  let at = message.subarray(0, TICKET_BYTES).indexOf(10) + 1;
  const ticket = new TextDecoder().decode(message.subarray(0, at));
  const [, protocol, id] = /^(.*) ([0-9a-f-]+)\\r?\\n$/.exec(ticket) ?? [];
  if (protocol !== MANIFEST.protocol) {
    throw new Refusal('${MESSAGES.otherProgram}');
  }
  const files«: Files» = {};
  for (const { file, shape } of parts) {
    const object = objectAt(message.subarray(at), shape);
    if (!object) throw new Refusal(\`\${file} ${MESSAGES.otherShape}\`);
    files[file] = object;
    at += object.length;
  }
  if (at < message.length) throw new Refusal('${MESSAGES.tooLong}');
  return { ticket, id, keyId: id.split('-')[0], files };
}`;
