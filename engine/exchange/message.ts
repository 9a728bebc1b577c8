import * as z from 'zod/mini';
import { isName } from '../../compiler/syntax/lexer.ts';
import {
  type Archive,
  openArchive,
  readEntry,
  readScript,
  writeArchive,
} from '../../formats/archive/archive.ts';
import { isSafePath } from '../../formats/archive/names.ts';
import { checkShape } from '../../formats/archive/versions.ts';
import { about, aboutSubject, badFile } from '../../formats/bytes/problems.ts';
import { encodeText } from '../../formats/bytes/text.ts';
import type { Files, Interval } from '../../formats/common/values.ts';
import type { SealParameters } from '../../formats/parameters/model.ts';
import type { SealKind } from '../../formats/seal/model.ts';
import { readKey, readParameters, readValue } from '../../formats/seal/read.ts';

export const PARAMETERS_FILE = 'parameters.seal';
export const SHARED_KEYS = ['public', 'relin', 'galois'] as const;
export type SharedKey = (typeof SHARED_KEYS)[number];
export const KEY_FILES = {
  public: 'public_key.seal',
  relin: 'relin_keys.seal',
  galois: 'galois_keys.seal',
} as const;
const SCRIPT_FILE = 'script.he';

/** What `load` is told about a ciphertext's slots: the kind of data that was encrypted into it. */
const holds = z.nullable(z.enum(['list', 'number', 'polynomial']));
const value = {
  name: z.string().check(z.refine(isName)),
  file: z.string().check(z.refine(isSafePath)),
  length: z.int().check(z.gte(1)),
  holds,
};
const hexId = z.string().check(z.regex(/^[\da-f]{32}$/));
const common = {
  key_id: hexId,
  security: z.literal([128, 192, 256, 'none']),
  integers: z.enum(['signed', 'unsigned', 'modular']),
  scale: z.nullable(z.number()),
};
const requestSchema = z.object({
  ...common,
  id: hexId,
  keys: z.array(z.enum(SHARED_KEYS)),
  inputs: z.array(z.object({ ...value, range: z.nullable(z.tuple([z.number(), z.number()])) })),
});
const replySchema = z.object({
  ...common,
  request_id: hexId,
  own_script: z.boolean(),
  outputs: z.array(z.object({ ...value, from: z.int().check(z.gte(0)) })),
});

export type Holds = z.infer<typeof holds>;

/** The settings that a parameters file does not hold. */
export type Conventions = Pick<z.infer<typeof requestSchema>, 'security' | 'integers' | 'scale'>;

export interface SentValue {
  name: string;
  file: string;
  length: number;
  holds: Holds;
}

export interface SentInput extends SentValue {
  /** Null where the owner declared none. */
  range: Interval | null;
}

export interface SentOutput extends SentValue {
  /** The slot of the first value. */
  from: number;
}

interface Sent {
  keyId: string;
  conventions: Conventions;
  /** SEAL files, by the names that the scripts use. */
  files: Files;
}

export interface SentRequest extends Sent {
  /** One set of keys serves many requests. This tells their replies apart. */
  id: string;
  script: string;
  keys: SharedKey[];
  inputs: SentInput[];
}

export interface SentReply extends Sent {
  requestId: string;
  /** True where the partner ran a script of their own. */
  ownScript: boolean;
  outputs: SentOutput[];
}

export interface Entry {
  path: string;
  kind: SealKind | 'script';
  bytes: number;
}

/** What reading finds out beyond what was sent. */
interface Contents {
  parameters: SealParameters;
  entries: Entry[];
}

export type Request = SentRequest & Contents & { kind: 'request'; rotations: number[] };
export type Reply = SentReply & Contents & { kind: 'reply' };

export function writeRequest({ keyId, conventions, script, files, ...rest }: SentRequest): Uint8Array {
  const manifest = { key_id: keyId, ...conventions, ...rest };
  return writeArchive('request', manifest, [[SCRIPT_FILE, encodeText(script)], ...files]);
}

export function writeReply({
  keyId,
  requestId,
  conventions,
  ownScript,
  outputs,
  files,
}: SentReply): Uint8Array {
  const manifest = { key_id: keyId, ...conventions, request_id: requestId, own_script: ownScript, outputs };
  return writeArchive('reply', manifest, files);
}

/** Reads and checks the files that the manifest lists. Any other in the zip plays no part. */
function readFiles(
  { entries: zip }: Archive,
  keys: SharedKey[],
  values: SentValue[],
): Contents & Pick<Request, 'files' | 'rotations'> {
  const paths = new Set([
    PARAMETERS_FILE,
    ...keys.map((kind) => KEY_FILES[kind]),
    ...values.map(({ file }) => file),
  ]);
  const files = new Map([...paths].map((path) => [path, readEntry(zip, path)]));
  const bytesOf = (path: string): Uint8Array => files.get(path) ?? new Uint8Array();
  const entry = (path: string, kind: SealKind): Entry => ({ path, kind, bytes: bytesOf(path).length });
  return aboutSubject('has a bad part:', () => {
    const { scale: _, ...parameters } = readParameters(PARAMETERS_FILE, bytesOf(PARAMETERS_FILE));
    const stored = [...new Set(keys)].map((kind) =>
      readKey(KEY_FILES[kind], bytesOf(KEY_FILES[kind]), kind, parameters),
    );
    const entries = [
      entry(PARAMETERS_FILE, 'parameters'),
      ...SHARED_KEYS.filter((kind) => keys.includes(kind)).map((kind) => entry(KEY_FILES[kind], kind)),
      ...values.map(({ file }) => entry(file, readValue(file, bytesOf(file), parameters).kind)),
    ];
    return { parameters, entries, files, rotations: stored.flatMap((key) => key.galoisSteps) };
  });
}

function readRequest(archive: Archive): Request {
  const { key_id: keyId, id, keys, inputs, ...conventions } = checkShape(requestSchema, archive.manifest);
  if (!keys.includes('public')) throw badFile('lacks the public key.');
  const script = readScript(archive.entries, SCRIPT_FILE);
  const contents = readFiles(archive, keys, inputs);
  const entries: Entry[] = [
    { path: SCRIPT_FILE, kind: 'script', bytes: encodeText(script).length },
    ...contents.entries,
  ];
  return { kind: 'request', id, keyId, conventions, script, keys, inputs, ...contents, entries };
}

function readReply(archive: Archive): Reply {
  const {
    key_id: keyId,
    request_id: requestId,
    own_script: ownScript,
    outputs,
    ...conventions
  } = checkShape(replySchema, archive.manifest);
  const { parameters, entries, files } = readFiles(archive, [], outputs);
  return { kind: 'reply', requestId, keyId, conventions, ownScript, outputs, parameters, entries, files };
}

/** A request or a reply, checked down to its ciphertexts. The result is plain data. */
export function readMessage(name: string, bytes: Uint8Array): Request | Reply {
  return about(name, () => {
    const archive = openArchive(bytes);
    if (archive.kind === 'workspace') throw badFile('is a workspace, not a two-party request or reply.');
    return archive.kind === 'request' ? readRequest(archive) : readReply(archive);
  });
}
