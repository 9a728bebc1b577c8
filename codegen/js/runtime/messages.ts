import { TICKET_BYTES } from '../../manifest/messages.ts';
import { MESSAGES, when } from '../../print/shared.ts';
import type { Side } from '../../target.ts';

const READ_ASSET = `
/** From the disk in Node, and from the site in a browser. */
async function readAsset(name«: string»)«: Promise<Uint8Array>» {
  const url = new URL(name, import.meta.url);
  if (url.protocol === 'file:') return (await import('node:fs/promises')).readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(\`\${name} is missing\`);
  return new Uint8Array(await response.arrayBuffer());
}`;

/** A client may run in a browser. A server runs in Node, and takes its plumbing from there. */
export function plumbingOf({ role }: Side): Record<'concat' | 'hex' | 'read', (value: string) => string> {
  if (role !== 'server') {
    return {
      concat: (parts) => `concat(${parts})`,
      hex: (bytes) => `toHex(${bytes})`,
      read: (name) => `await readAsset(${name})`,
    };
  }
  return {
    concat: (parts) => `Buffer.concat(${parts})`,
    hex: (bytes) => `Buffer.from(${bytes}).toString('hex')`,
    read: (name) => `await readFile(new URL(${name}, import.meta.url))`,
  };
}

/** The manifest with its types, and the other files that lie beside the code. */
export function assetsSource(side: Side): string {
  const { parameters, role } = side;
  const isReal = parameters.scheme === 'ckks';
  // Weights are all of one type. A client's constants also have positions and bounds.
  const isMixed = role !== 'server';
  const array = isReal ? 'Float64Array' : 'BigInt64Array';
  return `
type Numbers = ${isReal ? 'number' : '(bigint | number)'}[];

type Files = Record<string, Uint8Array>;

/** Each array is flat, row by row. */
type Tensors = Record<string, Numbers>;

/** One after the other: fixed bytes in hex, a count of free bytes, or a negative count of zeros. */
type Form = (string | number)[];

type Part = { file: string; shape: string };

type Mask = { shown: number[][]; packing: string; level: number; amplitude: number };

type Rows = { tensor: string; packing: string; lanes: number; slots: number; rows: number[][] };

type Table = { name: string; count: number; parts: Rows[] };

type Resources = { files: string[]; keys: string[]; tensors?: string; weights: Table[] };

type Manifest = Record<'keys' | 'request' | 'reply', Part[]> & {
  protocol: string;
  shapes: Record<string, Form[]>;
  lists: Record<string, number[][]>;${when(side.hasRoutes, '\n  routes: Record<number, number[]>;')}${when(role !== 'client', '\n  masks: (Mask | null)[];\n  server: Resources;')}
  ${role === 'server' ? 'mostBytes: { keys: number; request: number }' : 'client: Resources'};
};

const MANIFEST = manifest« as unknown as Manifest»;
${READ_ASSET}

type TensorEntry = { ${when(isMixed, 'dtype: string; ')}data_offsets: number[] };

/** Reads a safetensors file: the length of a JSON header, that header, and the arrays. */
async function readTensors({ tensors: name }«: Resources»)«: Promise<Tensors>» {
  if (!name) return {};
  const { buffer } = new Uint8Array(${plumbingOf(side).read('name')});
  const start = 8 + new DataView(buffer).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(buffer.slice(8, start)));
  const tensors«: Tensors» = {};
  for (const [key, { ${when(isMixed, 'dtype, ')}data_offsets }] of Object.entries«<TensorEntry>»(header)) {${when(isMixed, "\n    const Values = dtype === 'I64' ? BigInt64Array : Float64Array;")}
    const [from, to] = data_offsets.map((offset) => start + offset);
    tensors[key] = [...new ${isMixed ? 'Values' : array}(buffer.slice(from, to))]${when(isReal && isMixed, '.map(Number)')};
  }
  return tensors;
}`;
}

export function messagesSource(side: Side): string {
  const { concat, hex } = plumbingOf(side);
  return `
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

/** The object that the bytes start with, if it has one of the forms of that shape. */
function objectAt(bytes«: Uint8Array», shape«: string»)«: Uint8Array | undefined» {
  for (const form of MANIFEST.shapes[shape]) {
    let end = 0;
    const fits = form.every((piece) => {
      const size = typeof piece === 'string' ? piece.length / 2 : Math.abs(piece);
      const found = bytes.subarray(end, (end += size));
      if (typeof piece === 'string') return ${hex('found')} === piece;
      return piece > 0 || found.every((byte) => byte === 0);
    });
    if (fits && end <= bytes.length) return bytes.subarray(0, end);
  }
  return undefined;
}

const TICKET_BYTES = ${TICKET_BYTES};

/** \`id\` is that of the keys, and in a request or reply also a dash and the request's own. */
function pack(id«: string», objects«: Uint8Array[]»)«: Uint8Array» {
  const ticket = new TextEncoder().encode(\`\${MANIFEST.protocol} \${id}\\n\`);
  return ${concat('[ticket, ...objects]')};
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
}
