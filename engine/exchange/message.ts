import * as z from 'zod/mini';
import { operations } from '../../compiler/operations.ts';
import { isName } from '../../compiler/syntax/lexer.ts';
import { parse } from '../../compiler/syntax/parser.ts';
import { allExpressions } from '../../compiler/syntax/tree.ts';
import {
  type Archive,
  openArchive,
  readEntry,
  readScript,
  writeArchive,
} from '../../formats/archive/archive.ts';
import { isSafePath } from '../../formats/archive/names.ts';
import { checkShape } from '../../formats/archive/versions.ts';
import { about, aboutSubject, badFile, damaged } from '../../formats/bytes/problems.ts';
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
const CLIENT_FILE = 'client.he';

/** What `load` is told about a ciphertext's slots: the kind of data that was encrypted into it. */
const holds = z.nullable(z.enum(['list', 'number', 'polynomial']));
const scriptName = z.string().check(z.refine(isName));
const safePath = z.string().check(z.refine(isSafePath));
const count = z.int().check(z.gte(1));
/** An array's ciphertexts, and where its elements lie in them, as `unpack` takes that. */
const packing = z.object({
  shape: z.array(count),
  files: z.array(safePath),
  runs: z.array(z.array(z.int()).check(z.length(5))),
});
const value = { name: scriptName, file: safePath, length: count, holds, array: z.optional(packing) };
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
  inputs: z.array(
    z.object({
      ...value,
      range: z.nullable(z.tuple([z.number(), z.number()])),
      ranges: z.nullish(z.tuple([z.array(z.number()), z.array(z.number())])),
    }),
  ),
  attached: z.optional(z.array(z.object({ name: z.string(), file: safePath }))),
});
const replySchema = z.object({
  ...common,
  request_id: hexId,
  own_script: z.boolean(),
  outputs: z.array(
    z.union([
      z.object({ ...value, from: z.int().check(z.gte(0)), scalar: z.optional(z.boolean()) }),
      z.object({ name: scriptName, computed: scriptName }),
    ]),
  ),
  revealed: z.optional(z.array(z.object({ ...value, label: z.string(), closing: z.nullable(z.string()) }))),
});

export type Holds = z.infer<typeof holds>;

/** The settings that a parameters file does not hold. */
export type Conventions = Pick<z.infer<typeof requestSchema>, 'security' | 'integers' | 'scale'>;

export interface SentValue {
  name: string;
  /** Of an array, the first. */
  file: string;
  length: number;
  holds: Holds;
  /** Left out for a list in the leading slots of one ciphertext. */
  array?: z.infer<typeof packing>;
}

export interface SentInput extends SentValue {
  /** Null where the owner declared none. */
  range: Interval | null;
  /** The lows and the highs over an array's last axes, where they differ. */
  ranges?: [number[], number[]] | null;
}

export interface SentOutput extends SentValue {
  /** The slot of the first value. */
  from: number;
  /** True for one number, which is not a list of one. */
  scalar?: boolean;
}

/** An output that the client computes. `computed` is its name in the client's script. */
export interface ClientOutput {
  name: string;
  computed: string;
}

export interface SentRevealed extends SentValue {
  label: string;
  closing: string | null;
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
  /** Data and models: the name by which the script reads each, and its place in `files`. */
  attached: { name: string; file: string }[];
}

export interface SentReply extends Sent {
  requestId: string;
  /** True where the partner ran a script of their own. */
  ownScript: boolean;
  outputs: (SentOutput | ClientOutput)[];
  revealed: SentRevealed[];
  /** The lines that compute outputs from what is revealed. */
  clientScript: string;
}

/** A file, or all the ciphertexts of an array under the path of the first. */
export interface Entry {
  path: string;
  kind: SealKind | 'script' | 'data';
  bytes: number;
}

/** What reading finds out beyond what was sent. */
interface Contents {
  parameters: SealParameters;
  entries: Entry[];
}

export type Request = SentRequest & Contents & { kind: 'request'; rotations: number[] };
export type Reply = SentReply & Contents & { kind: 'reply' };

/** Several ciphertexts are listed as one entry. */
export function pathOfValue({ file, array }: SentValue): string {
  return array && array.files.length > 1 ? file.replace(/\.0(?=\.seal$)/, '.*') : file;
}

export function filesOfValue({ file, array }: SentValue): string[] {
  return array?.files ?? [file];
}

/** The ciphertexts of a reply. */
export function valuesOfReply({ outputs, revealed }: Pick<SentReply, 'outputs' | 'revealed'>): SentValue[] {
  return [...outputs.filter((output) => 'file' in output), ...revealed];
}

/** `version` is 1 wherever a reader of that can run the script. */
export function writeRequest(
  { keyId, conventions, script, files, attached, ...rest }: SentRequest,
  version: number,
): Uint8Array {
  const manifest = { key_id: keyId, ...conventions, ...rest, ...(version > 1 && { attached }) };
  return writeArchive('request', manifest, [[SCRIPT_FILE, encodeText(script)], ...files], version);
}

export function writeReply({
  keyId,
  requestId,
  conventions,
  ownScript,
  outputs,
  revealed,
  clientScript,
  files,
}: SentReply): Uint8Array {
  const manifest = { key_id: keyId, ...conventions, request_id: requestId, own_script: ownScript, outputs };
  if (outputs.every((output) => 'file' in output && !output.array))
    return writeArchive('reply', manifest, files);
  const client = revealed.length > 0 ? [[CLIENT_FILE, encodeText(clientScript)] as const] : [];
  return writeArchive('reply', { ...manifest, revealed }, [...files, ...client], 2);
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
    ...values.flatMap(filesOfValue),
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
      ...values.map((each) => {
        const parts = filesOfValue(each).map((file) =>
          entry(file, readValue(file, bytesOf(file), parameters).kind),
        );
        return {
          path: pathOfValue(each),
          kind: parts[0]?.kind ?? 'ciphertext',
          bytes: parts.reduce((sum, { bytes }) => sum + bytes, 0),
        };
      }),
    ];
    return { parameters, entries, files, rotations: stored.flatMap((key) => key.galoisSteps) };
  });
}

function readRequest(archive: Archive): Request {
  const {
    key_id: keyId,
    id,
    keys,
    inputs,
    attached = [],
    ...conventions
  } = checkShape(requestSchema, archive.manifest);
  if (!keys.includes('public')) throw badFile('lacks the public key.');
  const script = readScript(archive.entries, SCRIPT_FILE);
  const contents = readFiles(archive, keys, inputs);
  const data = new Map(attached.map(({ file }) => [file, readEntry(archive.entries, file)]));
  const entries: Entry[] = [
    { path: SCRIPT_FILE, kind: 'script', bytes: encodeText(script).length },
    ...contents.entries,
    ...[...data].map(([path, { length }]): Entry => ({ path, kind: 'data', bytes: length })),
  ];
  const files = new Map([...data, ...contents.files]);
  return {
    kind: 'request',
    id,
    keyId,
    conventions,
    script,
    keys,
    inputs,
    attached,
    ...contents,
    files,
    entries,
  };
}

/** The client's part is arithmetic on what is revealed. A reply gets no say in settings, outputs or SEAL's calls. */
function readClientScript({ entries }: Archive): string {
  const text = readScript(entries, CLIENT_FILE);
  const { statements } = parse(text).script;
  const callsSeal = allExpressions(statements).some(
    (part) => part.kind === 'call' && Object.hasOwn(operations, part.name),
  );
  if (callsSeal || statements.some(({ kind }) => kind !== 'binding'))
    throw damaged(`${CLIENT_FILE} holds more than formulas`);
  return text;
}

function readReply(archive: Archive): Reply {
  const {
    key_id: keyId,
    request_id: requestId,
    own_script: ownScript,
    outputs,
    revealed = [],
    ...conventions
  } = checkShape(replySchema, archive.manifest);
  const { parameters, entries, files } = readFiles(archive, [], valuesOfReply({ outputs, revealed }));
  const clientScript = revealed.length > 0 ? readClientScript(archive) : '';
  if (clientScript)
    entries.push({ path: CLIENT_FILE, kind: 'script', bytes: encodeText(clientScript).length });
  const sent = { requestId, keyId, conventions, ownScript, outputs, revealed, clientScript };
  return { kind: 'reply', ...sent, parameters, entries, files };
}

/** A request or a reply, checked down to its ciphertexts. The result is plain data. */
export function readMessage(name: string, bytes: Uint8Array): Request | Reply {
  return about(name, () => {
    const archive = openArchive(bytes);
    if (archive.kind === 'workspace') throw badFile('is a workspace, not a two-party request or reply.');
    return archive.kind === 'request' ? readRequest(archive) : readReply(archive);
  });
}
