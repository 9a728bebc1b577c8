import type {
  BatchEncoder,
  Ciphertext,
  CKKSEncoder,
  Evaluator,
  ParmsIdType,
  Plaintext,
  SEALContext,
} from 'node-seal';
import { hasBatching, primesAtLevel, topLevel } from '../../formats/parameters/facts.ts';
import type { SealParameters } from '../../formats/parameters/model.ts';
import type { Compression } from '../../formats/seal/model.ts';
import { arrayOf, scoped } from './handles.ts';
import type { Seal } from './load.ts';

interface Saves {
  saveToArray(mode: Seal['ComprModeType'][Compression]): unknown;
}

function createContext(seal: Seal, parameters: SealParameters, withChain: boolean): SEALContext {
  return scoped((own) => {
    const settings = own(new seal.EncryptionParameters(seal.SchemeType[parameters.scheme]));
    const primes = own(new seal.VectorModulus());
    for (const prime of parameters.primes) primes.push_back(own(new seal.Modulus(prime)));
    settings.setPolyModulusDegree(parameters.degree);
    settings.setCoeffModulus(primes);
    if (parameters.plainModulus !== null)
      settings.setPlainModulus(own(new seal.Modulus(parameters.plainModulus)));
    // The compiler has judged the security, and the level changes nothing else in SEAL.
    return new seal.SEALContext(settings, withChain, seal.SecLevelType.none);
  });
}

/** What SEAL needs under one set of parameters, keys apart. It lasts as long as its instance. */
export class Context {
  readonly seal: Seal;
  readonly parameters: SealParameters;
  /** False leaves out the tables of the lower levels, which take most of the time to set up. */
  readonly withChain: boolean;
  readonly handle: SEALContext;
  readonly evaluator: Evaluator;
  readonly top: number;
  readonly batching: boolean;
  /** How many C++ exceptions the instance has thrown. */
  exceptions = 0;
  readonly #levels = new Map<number, ParmsIdType>();
  #batchEncoder: BatchEncoder | undefined;
  #ckksEncoder: CKKSEncoder | undefined;
  readonly #lower = new Map<number, Context>();

  constructor(seal: Seal, parameters: SealParameters, withChain: boolean) {
    this.seal = seal;
    this.parameters = parameters;
    this.withChain = withChain;
    this.handle = createContext(seal, parameters, withChain);
    this.evaluator = new seal.Evaluator(this.handle);
    this.top = topLevel(parameters);
    this.batching = hasBatching(parameters);
    scoped((own) => {
      let data = own(this.handle.firstContextData());
      for (let level = this.top; ; level -= 1) {
        this.#levels.set(level, data.parmsId());
        // Past the last level SEAL returns a junk handle.
        if (data.chainIndex() === 0) break;
        data = own(data.nextContextData());
      }
    });
  }

  /** Each exception leaks some of the stack, and the instance dies after about 330. */
  get isWorn(): boolean {
    return this.exceptions >= 100;
  }

  get batchEncoder(): BatchEncoder {
    return (this.#batchEncoder ??= new this.seal.BatchEncoder(this.handle));
  }

  get ckksEncoder(): CKKSEncoder {
    return (this.#ckksEncoder ??= new this.seal.CKKSEncoder(this.handle));
  }

  /**
   * A context whose top is one of this one's levels, since node-seal encodes only at the top. SEAL names a level by a
   * hash of its primes, so a plaintext made there serves here.
   */
  downTo(level: number): Context {
    const { parameters } = this;
    const primes = [...primesAtLevel(parameters, level), ...parameters.primes.slice(-1)];
    const lower = this.#lower.get(level) ?? new Context(this.seal, { ...parameters, primes }, false);
    this.#lower.set(level, lower);
    return lower;
  }

  /** The handle stays the context's. */
  parmsId(level: number | null): ParmsIdType {
    const id = this.#levels.get(level ?? this.top);
    if (!id) throw new RangeError(`The context has no level ${level}`);
    return id;
  }

  levelOf(ciphertext: Ciphertext): number {
    return ciphertext.coeffModulusSize() - primesAtLevel(this.parameters, 0).length;
  }

  /**
   * With a pool of its own: SEAL's shared pool never gives memory back, and reuses a block only for one of
   * the same size, so each level of a deep computation would keep its own peak.
   */
  newCiphertext(): Ciphertext {
    return scoped((own) => this.seal.Ciphertext.withPool(own(this.seal.MemoryPoolHandle.New(false))));
  }

  newPlaintext(): Plaintext {
    return scoped((own) => this.seal.Plaintext.withPool(own(this.seal.MemoryPoolHandle.New(false))));
  }

  save(object: Saves, compression: Compression = 'none'): Uint8Array {
    return arrayOf(Uint8Array, object.saveToArray(this.seal.ComprModeType[compression]));
  }
}
