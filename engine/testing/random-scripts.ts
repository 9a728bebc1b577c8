import type { Scheme } from '../../formats/parameters/model.ts';

/** Mulberry-style mixing: the same seed gives the same scripts everywhere. */
export class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  next(): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  }

  between(low: number, high: number): number {
    return low + Math.floor(this.next() * (high - low + 1));
  }

  chance(odds: number): boolean {
    return this.next() < odds;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)];
  }
}

/** A call as a tree, so that the reference evaluator needs no parser. */
export type Term =
  { name: string } | { data: number | number[] } | { op: string; operands: Term[]; argument?: number };

export interface RandomScript {
  scheme: Scheme;
  text: string;
  lines: { name: string; term: Term }[];
  outputs: string[];
  modular: boolean;
}

/** What a careful writer keeps track of. Equal `scale` texts mean equal scales. */
interface Held {
  term: Term;
  drops: number;
  scale: string;
}

const call = (op: string, operands: Term[], argument?: number): Term => ({ op, operands, argument });

function print(term: Term): string {
  if ('name' in term) return term.name;
  if ('data' in term) return Array.isArray(term.data) ? `[${term.data.join(', ')}]` : String(term.data);
  const operands = term.operands.map(print);
  const parts = term.op.endsWith('_many') ? [`[${operands.join(', ')}]`] : operands;
  return `${term.op}(${[...parts, ...(term.argument === undefined ? [] : [term.argument])].join(', ')})`;
}

class Writer {
  readonly held: Held[] = [];
  readonly #dice: Dice;
  readonly #scheme: Scheme;
  readonly #size: number;

  constructor(dice: Dice, scheme: Scheme, size: number) {
    [this.#dice, this.#scheme, this.#size] = [dice, scheme, size];
  }

  /** Never all zero, which no careful writer multiplies by. */
  data(): Term {
    const dice = this.#dice;
    const one = (): number => {
      const magnitude =
        this.#scheme === 'ckks' ? (dice.between(10, 1000) * this.#size) / 1000 : dice.between(1, this.#size);
      return dice.chance(0.3) ? -magnitude : magnitude;
    };
    return { data: dice.chance(0.2) ? one() : Array.from({ length: dice.between(1, 6) }, one) };
  }

  input(): Held {
    return {
      term: call(this.#dice.chance(0.2) ? 'encrypt_symmetric' : 'encrypt', [this.data()]),
      drops: 0,
      scale: 's',
    };
  }

  #lowered(term: Term, drops: number): Term {
    return drops > 0 ? this.#lowered(call('mod_switch_to_next', [term]), drops - 1) : term;
  }

  #plain(drops: number): Term {
    return this.#lowered(call('encode', [this.data()]), this.#scheme === 'ckks' ? drops : 0);
  }

  #settled(product: Term, drops: number, scale: string): Held {
    if (this.#scheme === 'ckks')
      return { term: call('rescale_to_next', [product]), drops: drops + 1, scale: `(${scale})/${drops}` };
    const switches = this.#scheme === 'bgv' && this.#dice.chance(0.5);
    return { term: this.#lowered(product, Number(switches)), drops: drops + Number(switches), scale: 's' };
  }

  /** A call that SEAL accepts, if the parameters are large enough. */
  careful(): Held {
    const dice = this.#dice;
    const isReal = this.#scheme === 'ckks';
    const [a, b] = [dice.pick(this.held.slice(-3)), dice.pick(this.held)];
    const drops = Math.max(a.drops, b.drops);
    const pair = [a, b].map((each) => this.#lowered(each.term, drops - each.drops));
    const like = (term: Term): Held => ({ ...a, term });
    const moves: (() => Held | false)[] = [
      () => a.scale === b.scale && { ...a, drops, term: call('add', pair) },
      () => a.scale === b.scale && { ...a, drops, term: call('add_many', [...pair, pair[0]]) },
      () => a.scale === 's' && like(call('sub', [a.term, this.#lowered(this.input().term, a.drops)])),
      () =>
        a.scale === 's' && like(call(dice.pick(['add_plain', 'sub_plain']), [a.term, this.#plain(a.drops)])),
      () => like(call('negate', [a.term])),
      () => this.#settled(call('relinearize', [call('multiply', pair)]), drops, `${a.scale}*${b.scale}`),
      () => this.#settled(call('relinearize', [call('square', [a.term])]), a.drops, `${a.scale}*${a.scale}`),
      () => this.#settled(call('multiply_plain', [a.term, this.#plain(a.drops)]), a.drops, `${a.scale}*s`),
      () => !isReal && like(call('exponentiate', [a.term], dice.between(1, 3))),
      () => !isReal && { ...a, drops, term: call('multiply_many', pair) },
      () => like(call(isReal ? 'rotate_vector' : 'rotate_rows', [a.term], dice.between(-2, 2))),
      () => like(call(isReal ? 'complex_conjugate' : 'rotate_columns', [a.term])),
      () => like(call('apply_galois', [a.term], dice.pick([3, 9]))),
    ];
    return dice.pick(moves)() || this.careful();
  }

  /** Any call on any values. */
  careless(): Held {
    const dice = this.#dice;
    const [a, b] = [dice.pick(this.held.slice(-3)), dice.pick(this.held)];
    const unary = [
      'square',
      'relinearize',
      'mod_switch_to_next',
      'mod_reduce_to_next',
      'transform_to_ntt',
      'transform_from_ntt',
    ];
    const isReal = this.#scheme === 'ckks';
    const terms = [
      call(dice.pick(['add', 'sub', 'multiply']), [a.term, b.term]),
      call(dice.pick(['add', 'sub', 'multiply']), [a.term, b.term]),
      call(dice.pick(['add_many', 'multiply_many']), [a.term, b.term, a.term]),
      call(dice.pick(unary), [a.term]),
      call(dice.pick(unary), [a.term]),
      call(dice.pick(['add_plain', 'multiply_plain']), [
        a.term,
        call('encode', [dice.chance(0.2) ? { data: 0 } : this.data()]),
      ]),
      call(dice.pick(['mod_switch_to', 'mod_reduce_to', 'rescale_to']), [a.term], dice.between(0, 3)),
      call(isReal ? 'rotate_vector' : 'rotate_rows', [a.term], dice.pick([1, -1, 0, 511, 512, 5000])),
      call('add', [a.term, call('negate', [a.term])]),
      call('add', [a.term, call('encrypt_zero', [])]),
      call('encrypt', [call('decrypt', [a.term])]),
      isReal ? call('rescale_to_next', [a.term]) : call('exponentiate', [a.term], dice.between(0, 9)),
      isReal ? call('set_scale', [a.term], 2 ** dice.pick([20, 30, 40, 41])) : call('square', [a.term]),
    ];
    return { ...a, term: dice.pick(terms) };
  }
}

export interface ScriptOptions {
  scheme: Scheme;
  settings: string;
  /** The share of calls that are made without care. */
  carelessness: number;
  /** The sizes that inputs may have. */
  sizes: readonly number[];
}

export function randomScript(
  dice: Dice,
  { scheme, settings, carelessness, sizes }: ScriptOptions,
): RandomScript {
  const writer = new Writer(dice, scheme, dice.pick(sizes));
  const lines: RandomScript['lines'] = [];
  const bind = (held: Held): void => {
    const name = `v${lines.length}`;
    lines.push({ name, term: held.term });
    writer.held.push({ ...held, term: { name } });
  };
  for (let left = dice.between(1, 2); left > 0; left -= 1) bind(writer.input());
  for (let left = dice.between(1, 6); left > 0; left -= 1)
    bind(dice.chance(carelessness) ? writer.careless() : writer.careful());
  const outputs = [...new Set([dice.pick(lines).name, lines.at(-1)!.name])];
  const body = lines.map(({ name, term }) => `${name} = ${print(term)}`).join('\n');
  const text = `scheme: ${scheme}\n${settings}\n${body}\noutput ${outputs.join(', ')}\n`;
  return { scheme, text, lines, outputs, modular: settings.includes('modular') };
}

/** Parameters at the smallest degree, from roomy to hopeless. */
export function randomSettings(dice: Dice, scheme: Scheme): string {
  const bits = dice.pick([24, 30, 40, 50]);
  const middle = Array.from({ length: dice.between(0, 3) }, () => bits);
  const primes = [dice.pick([bits, bits + 10, 60]), ...middle, dice.pick([bits, 60, 60])];
  const rest =
    scheme === 'ckks'
      ? `scale: 2^${dice.pick([bits, bits, bits, bits - 6])}${dice.chance(0.2) ? '\nprecision: 1e-5' : ''}`
      : `plain_modulus: ${dice.pick([14, 17, 20, 23])} bits${dice.chance(0.3) ? '\nintegers: modular' : ''}`;
  return `degree: 1024\ncoeff_modulus: [${primes.join(', ')}]\n${rest}\nsecurity: none`;
}
