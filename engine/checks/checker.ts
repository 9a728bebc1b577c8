import type { Slots } from '../../compiler/clear/slots.ts';
import { clearStep } from '../../compiler/clear/step.ts';
import { modulusLog, slotCount } from '../../formats/parameters/facts.ts';
import type { Node } from '../execution/graph.ts';
import { Store } from '../execution/store.ts';
import { asCiphertext, type Value } from '../execution/values.ts';
import type { Keyring } from '../keys/keyring.ts';
import type { Context } from '../seal/context.ts';
import { decrypt, looksRandom, noiseBudget } from '../seal/decryption.ts';
import { decode, type Decoded } from '../seal/encoding.ts';
import { scoped } from '../seal/handles.ts';
import { gapBetween, magnitudeOf, previewOf, type Reading } from './reading.ts';

const TWIN_BYTES = 64 * 2 ** 20;
/** Room above a CKKS value, for its error, at the level where it is decoded. */
const HEADROOM_BITS = 10;
const REMEMBERED_OUTPUTS = 64;

/** Decrypts nodes and holds them against their cleartext twins. What it finds is kept with the node. */
export class Checker {
  readonly twins: Store<Slots | null>;
  readonly #context: Context;
  readonly #keys: Keyring;
  readonly #values: Store<Value>;
  readonly #budgets = new WeakMap<Node, number>();
  readonly #readings = new WeakMap<Node, Reading | null>();
  readonly #outputs = new Map<Node, Decoded | null>();

  constructor(context: Context, keys: Keyring, values: Store<Value>) {
    this.#context = context;
    this.#keys = keys;
    this.#values = values;
    this.twins = new Store({
      budget: TWIN_BYTES,
      compute: (node, operands) => clearStep(node.step, operands, context.parameters),
      weigh: (_, twin) => 64 + (twin?.head.length ?? 0) * (typeof twin?.rest === 'bigint' ? 32 : 16),
    });
  }

  /** Null under CKKS, for what is not a ciphertext, and without the secret key. */
  budget(node: Node): number | null {
    const measurable = this.#context.parameters.scheme !== 'ckks' && node.step.result.kind === 'ciphertext';
    if (!measurable || !this.#keys.has('secret')) return null;
    const bits =
      this.#budgets.get(node) ??
      noiseBudget(this.#context, this.#keys.decryptor(), asCiphertext(this.#values.get(node)));
    this.#budgets.set(node, bits);
    return bits;
  }

  /** The budget, if it has been taken. */
  knownBudget(node: Node): number | null {
    return this.#budgets.get(node) ?? null;
  }

  /** Every slot, decrypted. Null where it cannot be read. */
  slots(node: Node): Decoded | null {
    return this.#outputs.get(node) ?? this.#decode(node, null);
  }

  /** As `slots`, and remembered for the next runs. */
  outputSlots(node: Node): Decoded | null {
    const slots = this.slots(node);
    this.#outputs.delete(node);
    this.#outputs.set(node, slots);
    for (const oldest of this.#outputs.keys())
      if (this.#outputs.size > REMEMBERED_OUTPUTS) this.#outputs.delete(oldest);
    return slots;
  }

  /** `level` is one to go down to first. */
  #decode(node: Node, level: number | null): Decoded | null {
    const context = this.#context;
    const { kind, ntt, encoding } = node.step.result;
    if (kind === 'ciphertext' && !this.#keys.has('secret')) return null;
    // SEAL has no way back from NTT form for a BFV or BGV plaintext.
    if (kind === 'plaintext' && ntt && context.parameters.scheme !== 'ckks')
      return node.operands[0] ? this.#decode(node.operands[0], null) : null;
    const value = this.#values.get(node);
    if (value.kind === 'cleartext') return value.slots;
    if (value.kind === 'plaintext') return decode(context, value.handle, encoding);
    return scoped((own) => {
      const plain = own(decrypt(context, this.#keys.decryptor(), value.handle));
      if (level !== null) context.evaluator.plainModSwitchToInplace(plain, context.parmsId(level));
      return decode(context, plain, encoding);
    });
  }

  /**
   * Decoding CKKS takes time with the square of the primes, and dropping the spare ones changes nothing in a
   * value that fits the rest. Null where there are none to drop, or the value turns out not to be near its twin.
   */
  #decodeLow(node: Node, twin: Slots): Decoded | null {
    const { parameters, withChain } = this.#context;
    const { kind, level, scale, length } = node.step.result;
    if (kind !== 'ciphertext' || level === null || scale === null || !withChain) return null;
    const size = Math.max(1, magnitudeOf(twin, length, slotCount(parameters)).all);
    let low = 0;
    while (low < level && modulusLog(parameters, low) < Math.log2(size * scale) + HEADROOM_BITS) low += 1;
    const slots = low < level ? this.#decode(node, low) : null;
    return slots && gapBetween(slots, twin, length).all < size ? slots : null;
  }

  /** The reading, if it has been taken. */
  known(node: Node): Reading | null {
    return this.#readings.get(node) ?? null;
  }

  read(node: Node): Reading | null {
    if (!this.#readings.has(node)) this.#readings.set(node, this.#take(node));
    return this.known(node);
  }

  #take(node: Node): Reading | null {
    const { kind, length, level, scale } = node.step.result;
    if (kind === 'ciphertext' && !this.#keys.has('secret')) return null;
    const twin = this.twins.get(node);
    const slots =
      this.#outputs.get(node) ?? (twin && this.#decodeLow(node, twin)) ?? this.#decode(node, null);
    if (!slots) return null;
    const isCkks = kind === 'ciphertext' && level !== null && scale !== null;
    return {
      preview: previewOf(slots, length, twin),
      gap: twin && gapBetween(slots, twin, length),
      random: isCkks && !twin && looksRandom(this.#context.parameters, slots, level, scale),
    };
  }
}
