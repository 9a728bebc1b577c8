import { randomBytes } from '@noble/hashes/utils.js';
import type { Compilation } from '../../compiler/compilation.ts';
import { compile } from '../../compiler/compile.ts';
import { expand } from '../../compiler/expand.ts';
import { outerLine } from '../../compiler/origins.ts';
import type { Program } from '../../compiler/program.ts';
import { safeFileName } from '../../formats/archive/names.ts';
import { toHex } from '../../formats/bytes/views.ts';
import { type Diagnostic, isError, Problem, START } from '../../formats/common/diagnostic.ts';
import type { Files } from '../../formats/common/values.ts';
import { listed } from '../../formats/common/words.ts';
import { fingerprint, hasKeySwitching } from '../../formats/parameters/facts.ts';
import { KEY_KINDS, type KeySet } from '../../formats/parameters/keys.ts';
import { readKey } from '../../formats/seal/read.ts';
import type { Engine, Report } from '../report.ts';
import { keyIdOf, type Listener, runToEnd, SENT_FORM } from './common.ts';
import { type Computation, computationOf } from './computation.ts';
import { type Expectation, judged } from './expectation.ts';
import { conventionSettings, pinned } from './lines.ts';
import { type Conventions, KEY_FILES, PARAMETERS_FILE, SHARED_KEYS, writeRequest } from './message.ts';
import { explainRehearsal } from './rehearsal.ts';
import { usesArrays } from './version.ts';

export interface Owner {
  text: string;
  files: Files;
  /** Null asks for new keys. */
  keys: KeySet | null;
  /** Send SEAL's default Galois keys too, so that a partner's own script can rotate by any step. */
  allRotations?: boolean;
}

export interface MadeRequest {
  /** Null where a diagnostic is an error. */
  bytes: Uint8Array | null;
  /** As in a report: keep it, or the reply cannot be read. Untouched where the script names its own keys. */
  keySet: KeySet | null;
  /** About the owner's script. */
  diagnostics: Diagnostic[];
  /** What the evaluator learns or lacks, in sentences. */
  notes: string[];
  /** For `openReply`. Null where there is no request. */
  expectation: Expectation | null;
}

/** One request in the making. */
interface Job {
  engine: Engine;
  owner: Owner;
  compilation: Compilation;
  program: Program;
  computation: Computation;
  listen: Listener | undefined;
  /** Where this job sends the calls of another's formulas. That one says what is expected, and what is given away. */
  original?: Job;
}

function failed({ keySet, diagnostics }: Pick<Report, 'keySet' | 'diagnostics'>): MadeRequest {
  return { bytes: null, keySet, diagnostics, notes: [], expectation: null };
}

function conventionsOf({ parameters: { security, integers, scale } }: Program): Conventions {
  return { security, integers, scale };
}

/** The owner's keys as one set, whether they come from a key set or from files that the script names. */
function ownersKeys({ owner, program }: Job, keySet: KeySet | null): KeySet {
  const named = program.files.secret !== undefined || program.files.public !== undefined;
  const base = named ? null : keySet;
  const bytes = { ...base?.bytes };
  for (const kind of KEY_KINDS) {
    const name = program.files[kind];
    const file = name === undefined ? undefined : owner.files.get(name);
    if (name !== undefined && file) bytes[kind] = readKey(name, file, kind, program.parameters).bytes;
  }
  const removed = (base?.removed ?? []).filter((kind) => program.files[kind] === undefined);
  const galois = owner.allRotations ? 'all' : (base?.extra.galois ?? []);
  // A partner's own script may multiply where the owner's does not.
  const relin =
    hasKeySwitching(program.parameters) && bytes.secret !== undefined && !removed.includes('relin');
  return { fingerprint: fingerprint(program.parameters), bytes, removed, extra: { relin, galois } };
}

function notesOn({ compilation, program, computation }: Job, keys: KeySet): string[] {
  const inferred = computation.inputs
    .filter(({ input }) => input?.rangeInferred)
    .map(({ sent }) => sent.name);
  const kept = program.outputs
    .filter((output) => !computation.outputs.includes(output))
    .map(({ name }) => name);
  const sized = compilation.choices.some(({ setting }) =>
    ['plain_modulus', 'coeff_modulus', 'scale'].includes(setting),
  );
  const clear = [...computation.clear].map(([file, columns]) =>
    columns ? `${listed(columns.map((name) => `"${name}"`))} of ${file}` : `all of ${file}`,
  );
  const revealed = [
    ...new Set(
      computation.outputs
        .flatMap((output) => output.revealed)
        .flatMap((index) => program.revealed[index]?.label ?? []),
    ),
  ];
  const notes: [boolean, string][] = [
    [
      true,
      'The evaluator sees the computation with its public numbers, and the name, shape and declared range of each input.',
    ],
    [clear.length > 0, `Sent in the clear, as no step encrypts it: ${clear.join('; ')}.`],
    [Boolean(compilation.sampled), 'The samples stay here. The ranges that were seen on them are sent.'],
    [
      revealed.length > 0,
      `The reply will hold ${listed(revealed)}, and the rest is computed here after decryption. The evaluator sees that part of the script too.`,
    ],
    [inferred.length > 0, `No range is sent for ${listed(inferred)}: only declared ranges are.`],
    [
      inferred.length > 0 && sized,
      'The parameters were chosen to fit the data, so they show roughly how large it is. Declare ranges to prevent that.',
    ],
    [kept.length > 0, `Left out of the outputs, as not encrypted: ${listed(kept)}.`],
    [!keys.bytes.secret, 'There is no secret key here, so the results could not be checked before sending.'],
  ];
  return notes.flatMap(([applies, note]) => (applies ? [note] : []));
}

async function saveInputs({ engine, computation }: Job): Promise<Map<string, Uint8Array>> {
  const files = new Map([[PARAMETERS_FILE, await engine.save({ kind: 'parameters' }, SENT_FORM)]]);
  for (const [file, step] of computation.inputs.flatMap(({ steps }) => [...steps]))
    files.set(file, await engine.save({ kind: 'value', step }, { ...SENT_FORM, seeded: true }));
  return files;
}

/** The engine's last run is the rehearsal, which has made just the keys that the evaluator needs. */
async function pack(
  job: Job,
  id: string,
  inputs: Files,
  keys: KeySet,
  rehearsal: Report,
): Promise<Uint8Array> {
  const { engine, program, computation } = job;
  const kinds = SHARED_KEYS.filter((kind) => kind === 'public' || rehearsal.keys[kind].present);
  const files = new Map(inputs);
  for (const key of kinds)
    files.set(KEY_FILES[key], await engine.save({ kind: 'key', key }, { ...SENT_FORM, seeded: true }));
  const { secret, public: open = new Uint8Array() } = keys.bytes;
  const conventions = conventionsOf(program);
  const attached = [...computation.attached].map(([name, bytes], index) => {
    const file = `data/${index + 1}-${safeFileName(name.replace(/.*[/\\]/, ''))}`;
    files.set(file, bytes);
    return { name, file };
  });
  const isNew = attached.length > 0 || usesArrays(computation.text, rehearsal.program ?? program);
  return writeRequest(
    {
      id,
      keyId: secret
        ? keyIdOf(secret, 'secret', program.parameters)
        : keyIdOf(open, 'public', program.parameters),
      conventions,
      script: pinned(computation.text, kinds, conventionSettings(conventions)),
      keys: kinds,
      inputs: computation.inputs.map(({ sent }) => sent),
      attached,
      files,
    },
    isNew ? 2 : 1,
  );
}

/** The evaluator compiles anew, and may choose layouts that take a level more. Calls leave it no choice. */
async function asCalls(original: Job, keys: KeySet | null): Promise<MadeRequest | null> {
  const owner = { ...original.owner, text: expand(original.compilation), keys };
  const compilation = compile(owner.text, owner.files);
  const { program } = compilation;
  if (!program) return null;
  const computation = computationOf(compilation, program);
  const made = await make({ ...original, owner, compilation, program, computation, original });
  const note =
    "The computation is sent as SEAL calls, and each input's ciphertexts one by one: as formulas it would need larger parameters.";
  // Its diagnostics are about a text that the owner has not seen.
  const diagnostics = original.compilation.diagnostics;
  return made.bytes && { ...made, diagnostics, notes: [...made.notes, note] };
}

/** A fault of the owner's own script is best explained by a run of it. */
async function explain(job: Job, keySet: KeySet | null, rehearsal: Report): Promise<MadeRequest> {
  const own = await runToEnd(job.engine, { ...job.owner, keys: keySet }, job.listen);
  if (own.diagnostics.some(isError)) return failed(own);
  const { undeclared, otherwise } = explainRehearsal(job.compilation, job.computation, rehearsal);
  const made = undeclared || job.original ? null : await asCalls(job, keySet);
  return made ?? failed({ keySet, diagnostics: [undeclared ?? otherwise] });
}

async function make(job: Job): Promise<MadeRequest> {
  const { engine, owner, program, computation, listen } = job;
  const untilLine = Math.max(1, ...computation.inputs.map(({ step }) => outerLine(program, step)));
  const encrypted = await runToEnd(engine, { ...owner, untilLine, checks: false }, listen);
  if (encrypted.diagnostics.some(isError)) return failed(encrypted);
  const files = await saveInputs(job);
  const keys = ownersKeys(job, encrypted.keySet);
  const text = pinned(computation.text, [], conventionSettings(conventionsOf(program)));
  // The rehearsal's key set is a passing one, which nobody should store.
  const rehearsal = await runToEnd(
    engine,
    { text, files: new Map([...computation.attached, ...files]), keys },
    (event) => event.kind === 'progress' && listen?.(event),
  );
  const meant = job.original ?? job;
  const results = judged(rehearsal.outputs, meant.computation.outputs);
  if (rehearsal.diagnostics.some(isError) || results.some(({ status }) => status === 'wrong'))
    return explain(job, encrypted.keySet, rehearsal);
  const limits = rehearsal.diagnostics.filter(({ code }) => code === 'limit');
  const requestId = toHex(randomBytes(16));
  const outputs = meant.computation.outputs.map(({ name, expected, tolerance, aim, blurred }) => ({
    name,
    expected,
    tolerance,
    aim,
    blurred,
  }));
  return {
    bytes: await pack(job, requestId, files, keys, rehearsal),
    keySet: encrypted.keySet,
    diagnostics: [...encrypted.diagnostics, ...limits.map((warning) => ({ ...warning, span: START }))],
    notes: notesOn(meant, keys),
    expectation: { requestId, outputs },
  };
}

/** Encrypts the owner's inputs, and packs them with all that an evaluator needs and nothing that it must not have. */
export async function makeRequest(engine: Engine, owner: Owner, listen?: Listener): Promise<MadeRequest> {
  const compilation = compile(owner.text, owner.files);
  const { program } = compilation;
  // The engine adds the fixes that need a search.
  if (!program || compilation.diagnostics.some(isError)) return failed(await runToEnd(engine, owner, listen));
  try {
    return await make({
      engine,
      owner,
      compilation,
      program,
      computation: computationOf(compilation, program),
      listen,
    });
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return failed({ keySet: owner.keys, diagnostics: [error.at(START)] });
  }
}
