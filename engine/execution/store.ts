import type { Node } from './graph.ts';

export interface StoreRules<T> {
  /** The bytes kept beyond what is held or irreplaceable. */
  budget: number;
  compute(node: Node, operands: T[]): T;
  weigh(node: Node, value: T): number;
  irreplaceable?(node: Node): boolean;
  free?(value: T): void;
}

/** A value for each node, within a budget: the least recently used go, and are computed again on demand. */
export class Store<T> {
  /** Called while the value can still be read. */
  beforeEviction: ((node: Node) => void) | null = null;
  readonly #rules: StoreRules<T>;
  readonly #entries = new Map<Node, { value: T; bytes: number }>();
  /** The entries that may go, oldest first. */
  readonly #spare = new Set<Node>();
  readonly #holds = new Map<Node, number>();
  #bytes = 0;
  #spareBytes = 0;
  #trimming = false;

  constructor(rules: StoreRules<T>) {
    this.#rules = rules;
  }

  get bytes(): number {
    return this.#bytes;
  }

  has(node: Node): boolean {
    return this.#entries.has(node);
  }

  /** Keeps the node's value, once it has one, until as many releases. */
  hold(node: Node): void {
    this.#holds.set(node, (this.#holds.get(node) ?? 0) + 1);
    this.#setSpare(node, false);
  }

  release(node: Node): void {
    const left = (this.#holds.get(node) ?? 1) - 1;
    if (left > 0) this.#holds.set(node, left);
    else this.#holds.delete(node);
    this.#touch(node);
  }

  /** Frees the node's value at once, unless it is held or irreplaceable. */
  discard(node: Node): void {
    if (this.#spare.has(node)) this.drop(node);
  }

  releaseAll(): void {
    const held = [...this.#holds.keys()];
    this.#holds.clear();
    for (const node of held) this.#touch(node);
  }

  /** The value is the store's, and is good until the next call of `get` or `trim`. */
  get(node: Node): T {
    if (!this.has(node)) this.#fill([node]);
    this.#touch(node);
    return this.#stored(node);
  }

  /** Computes the values of several nodes in one pass, so that what they share is not computed for each. */
  getAll(nodes: readonly Node[]): T[] {
    for (const node of nodes) this.hold(node);
    try {
      this.#fill(nodes.filter((node) => !this.has(node)));
      return nodes.map((node) => this.#stored(node));
    } finally {
      for (const node of nodes) this.release(node);
    }
  }

  #stored(node: Node): T {
    const entry = this.#entries.get(node);
    if (!entry) throw new RangeError(`No value is kept for ${node.step.label}`);
    return entry.value;
  }

  /** Without recursion, as a chain may be thousands of steps long. */
  #fill(targets: readonly Node[]): void {
    const missing = new Set(targets);
    for (const node of missing)
      for (const operand of node.operands) if (!this.has(operand)) missing.add(operand);
    const plan = [...missing].toSorted((a, b) => a.id - b.id);
    for (const node of plan) for (const operand of node.operands) this.hold(operand);
    let done = 0;
    try {
      for (const node of plan) {
        this.trim();
        const value = this.#rules.compute(
          node,
          node.operands.map((operand) => this.#stored(operand)),
        );
        const bytes = this.#rules.weigh(node, value);
        this.#entries.set(node, { value, bytes });
        this.#bytes += bytes;
        for (const operand of node.operands) this.release(operand);
        done += 1;
      }
    } finally {
      for (const node of plan.slice(done)) for (const operand of node.operands) this.release(operand);
    }
  }

  #touch(node: Node): void {
    this.#setSpare(node, false);
    if (!this.#holds.has(node) && !this.#rules.irreplaceable?.(node)) this.#setSpare(node, true);
  }

  #setSpare(node: Node, spare: boolean): void {
    const bytes = this.#entries.get(node)?.bytes;
    if (bytes === undefined || this.#spare.has(node) === spare) return;
    if (spare) this.#spare.add(node);
    else this.#spare.delete(node);
    this.#spareBytes += spare ? bytes : -bytes;
  }

  trim(): void {
    // `beforeEviction` may ask for other values.
    if (this.#trimming) return;
    this.#trimming = true;
    try {
      for (const node of this.#spare) {
        if (this.#spareBytes <= this.#rules.budget) return;
        this.beforeEviction?.(node);
        this.drop(node);
      }
    } finally {
      this.#trimming = false;
    }
  }

  drop(node: Node): void {
    const entry = this.#entries.get(node);
    if (!entry) return;
    this.#setSpare(node, false);
    this.#entries.delete(node);
    this.#bytes -= entry.bytes;
    this.#rules.free?.(entry.value);
  }

  clear(): void {
    for (const node of this.#entries.keys()) this.drop(node);
  }
}
