import type { Scheme } from '../../formats/parameters/model.ts';
import { FUNCTIONS } from './array-functions.ts';
import { arithmetic, derived, MOVES, MOVING, type Names, type Sources, type Term } from './array-moves.ts';
import { Dice } from './random-scripts.ts';
import * as np from './tensors.ts';
import type { Tensor } from './tensors.ts';

export interface RandomArrays {
  text: string;
  outputs: Record<string, Tensor>;
}

const SCHEMES: readonly Scheme[] = ['ckks', 'bfv', 'ckks', 'bgv'];
/** At degree 1024 a row has 512 slots, and a BFV or BGV ciphertext two rows. */
const EDGE_SHAPES = [
  ...[255, 257, 511, 512, 513, 1023, 1024, 1025, 1537].map((length) => [length]),
  ...[171, 256, 257, 511, 513].flatMap((length) => [
    [length, 3],
    [2, length],
  ]),
  [16, 32],
  [23, 23],
  [33, 31],
  [2, 16, 16],
  [3, 13, 14],
  [5, 2, 9, 12],
];
const MOST = { elements: 3500, depth: 6, real: 2000, integer: 2 ** 26 };

function nested({ shape, data }: Tensor): string {
  if (shape.length === 0) return data[0] < 0 ? `(${data[0]})` : String(data[0]);
  const size = data.length / shape[0];
  const rows = Array.from({ length: shape[0] }, (_, row) =>
    shape.length === 1
      ? data[row]
      : nested({ shape: shape.slice(1), data: data.slice(row * size, (row + 1) * size) }),
  );
  return `[${rows.join(', ')}]`;
}

class Writer implements Sources {
  readonly dice: Dice;
  readonly isReal: boolean;
  readonly outputs: Record<string, Tensor> = {};
  lines: string[] = [];
  #names = new Map<string, Tensor>();
  #secrets: Term[] = [];
  #count = 0;
  readonly #declared: boolean;

  constructor(dice: Dice, isReal: boolean, declared: boolean) {
    this.#declared = declared;
    this.dice = dice;
    this.isReal = isReal;
  }

  #fresh(stem: string): string {
    return `${stem}${(this.#count += 1)}`;
  }

  #bind(name: string, term: Term): Term {
    this.lines.push(`${name} = ${term.text}`);
    return this.#named(name, term);
  }

  #named(name: string, term: Term): Term {
    this.#names.set(name, term.value(this.#names));
    return { ...term, text: name, value: (names) => names.get(name)! };
  }

  #numbers(shape: number[], isUniform = false): Term {
    const { dice, isReal } = this;
    const zeros = shape.length > 0 ? dice.pick([0, 0, 0.6]) : 0;
    const sign = (): number => dice.pick([1, -1]);
    const draw = (): number => sign() * (isReal ? dice.between(1, 100) / 100 : dice.between(1, 3));
    const only = dice.pick([0, 1, 1, draw()]);
    const values = np.tensor(shape, () => (isUniform ? only : dice.chance(zeros) ? 0 : draw()));
    return { text: nested(values), value: () => values, shape, depth: 0, bound: isReal ? 1 : 3 };
  }

  /** None, one for all, or a tight one for each column. */
  #rangeOf({ shape, data }: Tensor, bound: number): string {
    if (this.dice.chance(0.2) && !this.#declared) return '';
    if (shape.length === 0 || this.dice.chance(0.7)) return `, range: [-${bound}, ${bound}]`;
    const rows = { shape: [data.length / shape.at(-1)!, shape.at(-1)!], data };
    const ends = [Math.min, Math.max].map((end) => nested(np.total(rows, 0, (values) => end(...values))));
    return `, range: [${ends.join(', ')}]`;
  }

  shapeOf = (value: Term['value']): number[] => value(this.#names).shape;

  data = (shape: number[]): Term => {
    // The compiler folds data that is one number throughout.
    const numbers = this.#numbers(shape, this.dice.chance(0.25));
    return np.sizeOf(shape) > 6 || this.dice.chance(0.3) ? this.#bind(this.#fresh('w'), numbers) : numbers;
  };

  secret = (shape: number[]): Term => {
    const alike = this.#secrets.filter((each) => each.shape.join() === shape.join());
    if (alike.length > 0 && this.dice.chance(0.6)) return this.dice.pick(alike);
    const numbers = this.#numbers(shape);
    const range = this.#rangeOf(numbers.value(this.#names), numbers.bound);
    return this.#bind(this.#fresh('x'), { ...numbers, text: `encrypt(${numbers.text}${range})` });
  };

  #fits({ shape, depth, bound }: Term): boolean {
    const isSmall = shape.length <= 4 && np.sizeOf(shape) <= MOST.elements;
    return isSmall && depth <= MOST.depth && bound <= (this.isReal ? MOST.real : MOST.integer);
  }

  /** Takes back the lines of an attempt that does not fit. */
  #attempt(make: () => Term | null): Term | null {
    for (let tries = 0; tries < 8; tries += 1) {
      const before = this.lines.length;
      const made = make();
      if (made && this.#fits(made)) return made;
      this.lines.length = before;
    }
    return null;
  }

  #moved(x: Term, moves = this.dice.chance(0.3) ? FUNCTIONS : MOVES): Term {
    return this.#attempt(() => this.dice.pick(moves)(x, this)) ?? x;
  }

  /** A function with a local name, which may hide one above it. It is called with two values of one shape. */
  #called(x: Term): Term {
    const [name, parameter] = [this.#fresh('f'), this.#fresh('p')];
    const inner = this.#moved(this.#named(parameter, x));
    const local = this.#fresh('t');
    const result = this.#moved(this.#named(local, inner));
    const hides = !result.text.includes(x.text) && !inner.text.includes(x.text) && this.dice.chance(0.5);
    const body = [`def ${name}(${parameter}):`, `    ${local} = ${inner.text}`, `    return ${result.text}`];
    this.lines.push(
      ...body.map((line) => (hides ? line.replace(new RegExp(`\\b${local}\\b`, 'g'), x.text) : line)),
    );
    const call = (sign: number): Term => ({
      ...result,
      text: `${name}(${sign < 0 ? '-' : ''}${x.text})`,
      value: (names) => {
        const own = new Map(names).set(
          parameter,
          np.map(x.value(names), (value) => sign * value),
        );
        return result.value(own.set(local, inner.value(own)));
      },
    });
    return this.dice.chance(0.5) ? call(1) : arithmetic(call(1), call(-1), this);
  }

  #looped(x: Term): Term {
    const { dice } = this;
    const [name, counter] = [this.#fresh('s'), this.#fresh('i')];
    const walksRows = x.shape.length > 0 && x.shape[0] <= 4 && dice.chance(0.5);
    const rounds = walksRows
      ? [...Array(x.shape[0]).keys()]
      : dice.pick([
          [0, 1],
          [0, 1, 2],
          [2, -1],
        ]);
    const shape = walksRows ? x.shape.slice(1) : x.shape;
    const start = this.secret(shape);
    const factor = dice.chance(0.5) ? this.secret(shape) : this.data(shape.slice(-1));
    this.lines.push(
      `${name} = ${start.text}`,
      `for ${counter} in ${rounds[0] === 0 ? `range(${walksRows ? `len(${x.text})` : rounds.length})` : `[${rounds.join(', ')}]`}:`,
      `    ${name} = ${name} * ${factor.text} + ${walksRows ? `${x.text}[${counter}]` : `${counter} * ${x.text}`}`,
    );
    const value = (names: Names): Tensor =>
      rounds.reduce((state, round) => {
        const added = walksRows ? np.pick(x.value(names), [round]) : np.map(x.value(names), (v) => round * v);
        return np.zip(
          np.zip(state, factor.value(names), (a, b) => a * b),
          added,
          (a, b) => a + b,
        );
      }, start.value(names));
    const bound = rounds.reduce((most) => most * factor.bound + 2 * x.bound, start.bound);
    const depth = Math.max(start.depth, factor.depth, x.depth) + rounds.length;
    return this.#named(name, { text: name, value, shape, depth, bound });
  }

  /** What only the client can do, or can do for nothing. */
  #revealed(x: Term): Term {
    const seen = this.#moved({ ...x, text: `reveal(${x.text})` }, MOVING);
    const axis = seen.shape.length > 0 && this.dice.chance(0.6) ? seen.shape.length - 1 : null;
    const over = axis === null ? '' : ', axis: -1';
    const largest = (values: number[]): number => Math.max(...values);
    const options = [
      derived(this, `max(${seen.text}${over})`, [seen], (p) => np.total(p, axis, largest)),
      derived(this, `${seen.text} - reveal(sum(${x.text}))`, [seen, x], (p, q) =>
        np.map(p, (v) => v - np.sumOf(q.data)),
      ),
      this.isReal
        ? derived(this, `1 / sqrt(1 + ${seen.text}^2)`, [seen], (p) => np.map(p, (v) => 1 / Math.hypot(1, v)))
        : derived(this, `argmax(${seen.text}${over})`, [seen], (p) =>
            np.total(p, axis, (values) => values.indexOf(largest(values))),
          ),
    ];
    return this.dice.pick(options);
  }

  start(shape: number[]): void {
    this.#secrets.push(this.secret(shape));
  }

  addLine(): void {
    const { dice } = this;
    const x = dice.chance(0.7) ? this.#secrets.at(-1)! : dice.pick(this.#secrets);
    const made = this.#attempt(() => {
      if (dice.chance(0.1)) return this.#called(x);
      if (dice.chance(0.1)) return this.#looped(x);
      return dice.chance(0.4) ? this.#moved(this.#moved(x)) : this.#moved(x);
    });
    if (made) this.#secrets.push(this.#bind(this.#fresh('y'), made));
  }

  finish(): void {
    const { dice } = this;
    const shown = new Set([this.#secrets.at(-1)!, dice.pick(this.#secrets)]);
    for (const { text, value } of shown) this.outputs[text] = value(this.#names);
    this.lines.push(`output ${Object.keys(this.outputs).join(', ')}`);
    if (dice.chance(0.6)) return;
    const x = dice.pick(this.#secrets);
    const last = dice.chance(0.6) ? this.#revealed(x) : this.#moved(x);
    this.lines.push(`output z = ${last.text}`);
    this.outputs['z'] = last.value(this.#names);
  }
}

/** The same seed gives the same program, and what its outputs mean. `declared` leaves nothing to be chosen from the data. */
export function randomArrays(seed: number, { declared = false } = {}): RandomArrays {
  const dice = new Dice(seed);
  const scheme = SCHEMES[seed % SCHEMES.length];
  const writer = new Writer(dice, scheme === 'ckks', declared);
  const odd = Array.from({ length: dice.between(1, 4) }, () => dice.pick([1, 2, 3, 3, 4, 5, 7]));
  writer.start(dice.chance(0.35) ? dice.pick(EDGE_SHAPES) : odd);
  for (let lines = dice.between(1, 5); lines > 0; lines -= 1) writer.addLine();
  writer.finish();
  const precision = declared && scheme === 'ckks' ? ['precision: 1e-3'] : [];
  const settings = [`scheme: ${scheme}`, 'degree: 1024', 'security: none', ...precision];
  return { text: [...settings, ...writer.lines, ''].join('\n'), outputs: writer.outputs };
}
