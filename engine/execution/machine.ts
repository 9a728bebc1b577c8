import type { Program } from '../../compiler/program.ts';
import { Problem } from '../../formats/common/diagnostic.ts';
import type { KeyKind } from '../../formats/parameters/model.ts';
import { Checker } from '../checks/checker.ts';
import type { Keyring } from '../keys/keyring.ts';
import { foreignKeys } from '../keys/pairing.ts';
import type { Context } from '../seal/context.ts';
import { isFatal, sealWords } from '../seal/errors.ts';
import { calls } from './calls.ts';
import { Graph, type Node } from './graph.ts';
import { heldBytes } from '../../compiler/memory/results.ts';
import { refusalOf } from './refusal.ts';
import { Store } from './store.ts';
import { freeValue, type Value } from './values.ts';

/** The results that have been computed under one family of keys, and the means to compute more. */
export class Machine {
  readonly context: Context;
  readonly keys: Keyring;
  /** The given keys that do not belong to the secret key. */
  readonly foreign: readonly KeyKind[];
  readonly graph = new Graph();
  readonly values: Store<Value>;
  readonly checker: Checker;
  readonly keptBytes: number;
  readonly #pinned = new WeakSet<Node>();
  readonly #weights = new WeakMap<Node, number>();

  constructor(context: Context, keys: Keyring, keptBytes: number) {
    this.context = context;
    this.keys = keys;
    this.foreign = foreignKeys(context, keys);
    this.keptBytes = keptBytes;
    this.values = new Store({
      budget: keptBytes,
      compute: (node, operands) => this.#compute(node, operands),
      weigh: (node) => this.#weights.get(node) ?? 0,
      irreplaceable: (node) => this.#pinned.has(node),
      free: freeValue,
    });
    this.checker = new Checker(context, keys, this.values);
  }

  #compute(node: Node, operands: Value[]): Value {
    const { step, file } = node;
    const start = performance.now();
    const value = calls[step.op]({ context: this.context, keys: this.keys, step, operands, file });
    node.ms ??= performance.now() - start;
    return value;
  }

  /** Runs a node for the first time, and notes in it how that went. Only a crash is thrown. */
  run(program: Program, node: Node, pinned: boolean): void {
    if (pinned) this.#pinned.add(node);
    this.#weights.set(node, heldBytes(program, node.step));
    try {
      this.values.get(node);
    } catch (error) {
      const words = sealWords(error);
      if (error instanceof Problem) node.failure = error;
      else if (words === null || isFatal(error)) throw error;
      else {
        this.context.exceptions += 1;
        node.failure = refusalOf(node.step, words);
      }
    }
  }

  /** Frees what the script no longer holds. */
  tidy(): void {
    for (const node of this.graph.prune(this.values.bytes > 2 * this.keptBytes)) {
      this.values.drop(node);
      this.checker.twins.drop(node);
    }
    this.values.trim();
    this.checker.twins.trim();
  }

  delete(): void {
    this.values.clear();
    this.keys.delete();
  }
}
