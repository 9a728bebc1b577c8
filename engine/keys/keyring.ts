import type {
  Decryptor,
  Encryptor,
  GaloisKeys,
  KeyGenerator,
  PublicKey,
  RelinKeys,
  SEALContext,
  SecretKey,
} from 'node-seal';
import { Problem } from '../../formats/common/diagnostic.ts';
import { keyBytes } from '../../formats/parameters/facts.ts';
import { galoisElement, shortestTurn } from '../../formats/parameters/galois.ts';
import type { KeyKind } from '../../formats/parameters/model.ts';
import { readKey } from '../../formats/seal/read.ts';
import type { KeyState } from '../report.ts';
import type { Context } from '../seal/context.ts';
import { isFatal, sealWords } from '../seal/errors.ts';
import { filled, type Handle, plainBytes } from '../seal/handles.ts';
import { routeOf } from './rotations.ts';
import { KEY_NAMES, type KeySources } from './sources.ts';

interface Loadable extends Handle {
  loadFromArray(context: SEALContext, bytes: Uint8Array): void;
}

/** A key that a step needs and cannot have. */
export class MissingKey extends Problem {
  readonly kind: KeyKind;

  constructor(kind: KeyKind, message: string, seal?: string) {
    super('missing-key', message, seal === undefined ? {} : { seal });
    this.kind = kind;
  }
}

function rotationName(step: number): string {
  return step === 0 ? 'the column swap or conjugation' : `a rotation by ${step}`;
}

/** One family of keys inside an instance. Those that no file gives are made when first asked for. */
export class Keyring {
  readonly sources: KeySources;
  /** The key files that could not be used. */
  readonly unreadable = new Map<KeyKind, Problem>();
  readonly #context: Context;
  readonly #secret: SecretKey | undefined;
  readonly #public: PublicKey | undefined;
  readonly #generator: KeyGenerator | undefined;
  readonly #givenGalois: GaloisKeys | undefined;
  #givenSteps: number[] = [];
  /** One object for each step, so that an edit which adds a rotation makes one key only. */
  readonly #galois = new Map<number, GaloisKeys>();
  #relin: RelinKeys | undefined;
  #encryptor: Encryptor | undefined;
  #decryptor: Decryptor | undefined;

  constructor(context: Context, sources: KeySources) {
    const { seal, handle } = context;
    this.#context = context;
    this.sources = { ...sources, files: { ...sources.files } };
    this.#secret = this.#load('secret', () => new seal.SecretKey());
    if (this.#secret) this.#generator = new seal.KeyGenerator(handle, this.#secret);
    else if (sources.generate) this.#generator = new seal.KeyGenerator(handle);
    this.#secret ??= this.#generator?.secretKey();
    this.#public = this.#load('public', () => new seal.PublicKey()) ?? this.#generator?.createPublicKey();
    this.#relin = this.#load('relin', () => new seal.RelinKeys());
    this.#givenGalois = this.#load('galois', () => new seal.GaloisKeys());
  }

  #load<K extends Loadable>(kind: KeyKind, create: () => K): K | undefined {
    const file = this.sources.files[kind];
    if (!file) return undefined;
    try {
      const stored = readKey(file.name, file.bytes, kind, this.#context.parameters);
      if (kind === 'galois') this.#givenSteps = stored.galoisSteps;
      return filled(create(), (key) => key.loadFromArray(this.#context.handle, plainBytes(stored.bytes)));
    } catch (error) {
      const seal = sealWords(error);
      if (error instanceof Problem) this.unreadable.set(kind, error);
      else if (seal === null || isFatal(error)) throw error;
      else {
        this.#context.exceptions += 1;
        this.unreadable.set(kind, new Problem('bad-file', `${file.name} is damaged.`, { seal }));
      }
      return undefined;
    }
  }

  /** Whether the key is here or can be made. */
  has(kind: KeyKind): boolean {
    if (this.sources.removed.includes(kind) || this.unreadable.has(kind)) return false;
    return this.sources.files[kind] !== undefined || this.#generator !== undefined;
  }

  /** Whether the key is, or would be, made here from the secret key. */
  makes(kind: 'relin' | 'galois'): boolean {
    return this.has(kind) && !this.sources.files[kind];
  }

  #need<K>(kind: KeyKind, get: () => K | undefined): K {
    const key = this.has(kind) ? get() : undefined;
    if (key !== undefined) return key;
    const cure = this.sources.removed.includes(kind)
      ? 'which the key set no longer holds. Generate or upload it again.'
      : kind === 'secret'
        ? 'which only the owner of the data has.'
        : 'and without the secret key none can be made. Ask the owner of the secret key for the file.';
    throw new MissingKey(kind, `it needs the ${KEY_NAMES[kind]}, ${cure}`);
  }

  secretKey(): SecretKey {
    return this.#need('secret', () => this.#secret);
  }

  publicKey(): PublicKey {
    return this.#need('public', () => this.#public);
  }

  generator(): KeyGenerator {
    return this.#need('secret', () => this.#generator);
  }

  relinKeys(): RelinKeys {
    return this.#need('relin', () => (this.#relin ??= this.#generator?.createRelinKeys()));
  }

  /** node-seal has no encryptor without a public key, so symmetric encryption holds one too. */
  encryptor(kind: 'public' | 'secret'): Encryptor {
    const { seal, handle } = this.#context;
    const publicKey = this.#need(kind, () => this.#public);
    return (this.#encryptor ??= this.#secret
      ? new seal.Encryptor(handle, publicKey, this.#secret)
      : new seal.Encryptor(handle, publicKey));
  }

  decryptor(): Decryptor {
    return (this.#decryptor ??= new this.#context.seal.Decryptor(this.#context.handle, this.secretKey()));
  }

  /** The object that holds the key for a step. */
  galoisKeys(step: number): GaloisKeys {
    return this.#need('galois', () => {
      const turn = shortestTurn(step, this.#context.parameters.degree / 2);
      const known = this.#givenGalois ?? this.#galois.get(turn);
      const keys = known ?? this.#generator?.createGaloisKeysWithSteps(Int32Array.of(turn));
      if (keys && !known) this.#galois.set(turn, keys);
      return keys;
    });
  }

  /** The automorphisms that make up a rotation, each with its key. */
  route(step: number): { element: number; keys: GaloisKeys }[] {
    const { degree } = this.#context.parameters;
    const steps = this.#givenGalois && this.has('galois') ? routeOf(step, this.#givenSteps, degree) : [step];
    if (steps)
      return steps.map((turn) => ({ element: galoisElement(degree, turn), keys: this.galoisKeys(turn) }));
    throw new MissingKey(
      'galois',
      `the Galois keys lack ${rotationName(step)}. They hold the steps ${this.#givenSteps.join(', ') || '(none)'}. ` +
        'Make Galois keys that include it.',
      'Galois key not present',
    );
  }

  galoisSteps(): number[] {
    if (!this.has('galois')) return [];
    return this.#givenGalois ? this.#givenSteps : [...this.#galois.keys()].toSorted((a, b) => a - b);
  }

  /** Frees the Galois keys that were made here for other steps than these. */
  keepGalois(steps: readonly number[]): void {
    const wanted = new Set(steps.map((step) => shortestTurn(step, this.#context.parameters.degree / 2)));
    for (const [step, keys] of this.#galois) {
      if (wanted.has(step)) continue;
      keys.delete();
      this.#galois.delete(step);
    }
  }

  state(kind: KeyKind): KeyState {
    const galoisSteps = kind === 'galois' ? this.galoisSteps() : [];
    const made = {
      secret: true,
      public: true,
      relin: this.#relin !== undefined,
      galois: galoisSteps.length > 0,
    };
    if (!this.has(kind) || !made[kind]) return { present: false, origin: null, bytes: 0, galoisSteps };
    const bytes = keyBytes(this.#context.parameters, kind, kind === 'galois' ? galoisSteps.length : 1);
    return { present: true, origin: this.sources.files[kind]?.origin ?? 'generated', bytes, galoisSteps };
  }

  /** Saves the halves of the pair that were made here, so that a later run knows them for its own. */
  recordPair(): void {
    const pair = [
      ['secret', this.#secret],
      ['public', this.#public],
    ] as const;
    for (const [kind, key] of pair) {
      if (!key || !this.has(kind)) continue;
      const name = `The ${KEY_NAMES[kind]}`;
      this.sources.files[kind] ??= { name, bytes: this.#context.save(key), origin: 'generated' };
    }
  }

  delete(): void {
    this.keepGalois([]);
    const users = [this.#encryptor, this.#decryptor, this.#generator];
    const keys = [this.#secret, this.#public, this.#relin, this.#givenGalois];
    for (const handle of [...users, ...keys]) handle?.delete();
  }
}
