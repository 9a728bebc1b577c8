// The kernels alone, in a memory that holds just those fields of SEAL's objects which they read.
import { compilePart } from '#wasm';
import { inverseMod, powMod } from '../../formats/parameters/integers.ts';
import { attach } from '../instantiate.ts';

export const product = (factors: bigint[]) => factors.reduce((a, b) => a * b, 1n);

/** Every primitive root of order 2n. */
export function rootsOf(n: number, p: bigint): bigint[] {
  for (let base = 2n; ; base += 1n) {
    const root = powMod(base, (p - 1n) / BigInt(2 * n), p);
    if (powMod(root, BigInt(n), p) === p - 1n) {
      let odd = inverseMod(root, p);
      return Array.from({ length: n }, () => (odd = (odd * root * root) % p));
    }
  }
}

type Fields = Record<number, number | bigint>;

export class Heap {
  readonly #memory = new WebAssembly.Memory({ initial: 33_000, maximum: 65_536 });
  // Above 2 GB, where an address is negative as a signed number.
  #top = 2 ** 31;
  kernels;

  static async open(variant: 'fused' | 'integer') {
    const heap = new Heap();
    const table = new WebAssembly.Table({ initial: 1, element: 'anyfunc' });
    const exports = {
      memory: heap.#memory,
      table,
      allocate: (bytes) => heap.allocate(bytes),
      free() {},
      release() {},
    };
    heap.kernels = (await attach(await compilePart(`kernels-${variant}`), { exports })).exports;
    return heap;
  }

  allocate(bytes: number): number {
    return (this.#top += 8 * Math.ceil(bytes / 8)) - 8 * Math.ceil(bytes / 8);
  }

  words(values: bigint[]): number {
    const address = this.allocate(8 * values.length);
    new BigUint64Array(this.#memory.buffer, address, values.length).set(values);
    return address;
  }

  doubles(values: number[]): number {
    return this.words([...new BigUint64Array(Float64Array.from(values).buffer)]);
  }

  read(address: number, count: number): bigint[] {
    return [...new BigUint64Array(this.#memory.buffer, address, count)];
  }

  /** By offset: a number takes 32 bits, and a bigint 64. */
  object(fields: Fields): number {
    const address = this.allocate(Math.max(...Object.keys(fields).map(Number)) + 8);
    const view = new DataView(this.#memory.buffer, address);
    for (const [at, value] of Object.entries(fields)) {
      if (typeof value === 'bigint') view.setBigUint64(Number(at), value, true);
      else view.setUint32(Number(at), value, true);
    }
    return address;
  }

  #modulusAt(at: number, p: bigint): Fields {
    return { [at]: p, [at + 8]: BigInt.asUintN(64, 2n ** 128n / p), [at + 16]: 2n ** 64n / p };
  }

  moduli(primes: bigint[]): number {
    return this.object(Object.assign({}, ...primes.map((p, index) => this.#modulusAt(48 * index, p))));
  }

  #factors(values: bigint[]): number {
    return this.words(values.flatMap((value) => [value, 0n]));
  }

  tables(primes: bigint[], n: number): number {
    const each = primes.map((p, index) => ({
      [240 * index + 8]: rootsOf(n, p)[1],
      [240 * index + 28]: n,
      ...this.#modulusAt(240 * index + 32, p),
    }));
    return this.object(Object.assign({}, ...each));
  }

  #baseAt(at: number, primes: bigint[]): Fields {
    const inverses = primes.map((p) => inverseMod(product(primes) / p, p));
    return { [at + 8]: primes.length, [at + 12]: this.moduli(primes), [at + 60]: this.#factors(inverses) };
  }

  base(primes: bigint[]): number {
    return this.object(this.#baseAt(0, primes));
  }

  converter(from: bigint[], to: bigint[]): number {
    const rows = to.map((target) => BigInt(this.words(from.map((p) => (product(from) / p) % target))));
    return this.object({ ...this.#baseAt(8, from), ...this.#baseAt(84, to), 160: this.#factors(rows) });
  }

  tool(primes: bigint[], n: number, t: bigint): number {
    const last = primes.at(-1);
    const inverses = this.#factors(primes.slice(0, -1).map((p) => inverseMod(last, p)));
    return this.object({
      8: n,
      12: this.base(primes),
      336: inverses,
      ...this.#modulusAt(464, t),
      560: inverseMod(last, t),
    });
  }

  level(scheme: 'bfv' | 'ckks' | 'bgv', primes: bigint[], n: number, t: bigint): number {
    const [moduli, q] = [this.moduli(primes), product(primes)];
    return this.object({
      16: { bfv: 1, ckks: 2, bgv: 3 }[scheme],
      20: n,
      24: moduli,
      28: moduli + 48 * primes.length,
      ...this.#modulusAt(48, t),
      144: this.tool(primes, n, t),
      160: this.tables(primes, n),
      228: this.#factors(primes.map((p) => (q / t) % p)),
      304: q % t,
    });
  }

  /** The fields of a ciphertext whose words are at `data`. */
  ciphertextAt(at: number, data: number, n: number, primes: number): Fields {
    return { [at + 40]: n, [at + 44]: primes, [at + 80]: data };
  }
}
