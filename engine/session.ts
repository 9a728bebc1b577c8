import { needsChain } from '../compiler/memory/total.ts';
import type { Program } from '../compiler/program.ts';
import { fingerprint } from '../formats/parameters/facts.ts';
import type { KeySet } from '../formats/parameters/keys.ts';
import type { KeyKind } from '../formats/parameters/model.ts';
import { sameBytes } from './bytes.ts';
import { Machine } from './execution/machine.ts';
import { Keyring } from './keys/keyring.ts';
import { KEY_NAMES, type KeySources, keySources, namesKeyPair, sameSources } from './keys/sources.ts';
import type { RunRequest } from './report.ts';
import { saveKey } from './save.ts';
import { Context } from './seal/context.ts';
import { loadSeal } from './seal/load.ts';

/** The SEAL instance of the moment. SEAL never gives memory back, so each set of parameters gets a new one. */
export class Session {
  readonly #keptBytes: number;
  #machine: Machine | null = null;
  /** The last key set that was made because the one on offer was for other parameters. */
  #standIn: KeySet | null = null;

  constructor(keptBytes: number) {
    this.#keptBytes = keptBytes;
  }

  get machine(): Machine | null {
    return this.#machine;
  }

  /** Lets the instance go with all that is in it, without calling into it: it may have crashed. */
  abandon(): void {
    this.#machine = null;
  }

  /** The machine for a program, and the key set to keep. */
  async open(program: Program, request: RunRequest): Promise<{ machine: Machine; keySet: KeySet | null }> {
    const print = fingerprint(program.parameters);
    const isForOthers = request.keys !== null && request.keys.fingerprint !== print;
    const sources = keySources(program, request.files, isForOthers ? this.#standIn : request.keys);
    const machine = await this.#machineFor(program, sources);
    if (namesKeyPair(program)) return { machine, keySet: request.keys };
    const keySet = keySetOf(print, machine.keys, sources);
    this.#standIn = isForOthers ? keySet : null;
    return { machine, keySet };
  }

  async #machineFor(program: Program, sources: KeySources): Promise<Machine> {
    const old = this.#machine;
    const alike = old !== null && fingerprint(old.context.parameters) === fingerprint(program.parameters);
    if (alike) handOver(old, program, sources);
    const serves = alike && !old.context.isWorn && (old.context.withChain || !needsChain(program));
    if (serves && sameKeys(old.keys, sources)) return old;
    this.#machine = null;
    if (serves) old.delete();
    const context = serves
      ? old.context
      : new Context(await loadSeal(), program.parameters, needsChain(program));
    const machine = new Machine(context, new Keyring(context, sources), this.#keptBytes);
    machine.keys.recordPair();
    this.#machine = machine;
    return machine;
  }
}

/** A public key that was derived here stands for the one that the sources leave out. */
function sameKeys(keys: Keyring, sources: KeySources): boolean {
  if (sources.generate || keys.unreadable.size > 0) return false;
  const derived = keys.sources.files.public?.origin === 'generated' ? keys.sources.files.public : undefined;
  return sameSources(keys.sources, { ...sources, files: { public: derived, ...sources.files } });
}

/** When the secret key is taken away, the evaluation keys that it made can no longer be made again: keep them. */
function handOver(old: Machine, program: Program, sources: KeySources): void {
  const { keys } = old;
  if (!sources.keySet || sources.files.secret || !keys.has('secret') || old.foreign.length > 0) return;
  if (!sources.files.public || !sameBytes(sources.files.public.bytes, keys.sources.files.public?.bytes))
    return;
  for (const kind of ['relin', 'galois'] as const) {
    const wanted =
      !sources.files[kind] && !sources.removed.includes(kind) && program.files[kind] === undefined;
    if (!wanted || !keys.makes(kind) || !keys.state(kind).present) continue;
    sources.files[kind] = { name: `The ${KEY_NAMES[kind]}`, bytes: saveKey(old, kind), origin: 'key-set' };
  }
}

function keySetOf(print: string, keys: Keyring, { keySet, files }: KeySources): KeySet {
  const bytes: Partial<Record<KeyKind, Uint8Array>> = {};
  for (const kind of ['secret', 'public', 'relin', 'galois'] as const) {
    const file = files[kind] ?? keys.sources.files[kind];
    const kept = file?.origin === 'script-file' ? keySet?.bytes[kind] : file?.bytes;
    if (kept) bytes[kind] = kept;
  }
  const extra = keySet?.extra ?? { relin: false, galois: [] };
  return { fingerprint: print, bytes, removed: keySet?.removed ?? [], extra };
}
