// Runs CKKS steps on plain slots, and beside each value carries the error that drawn noise leaves in it.
import type { Data, Step } from '../../program.ts';
import { ADDITIONS, MULTIPLICATIONS, scaleOf } from '../call.ts';
import type { Chain } from '../chain.ts';
import { deviationsOf, keySwitchShares } from './ckks.ts';

/** What each slot should hold, and by how much it is off. */
export interface Noisy {
  values: Float64Array;
  errors: Float64Array;
}

const DRAWS = 2 ** 16;
/** What the encoder's floating-point transform adds to each slot, against the root mean square of all. Measured. */
const FLOAT_DEVIATION = 2 ** -52.4;

let drawn: Float64Array | undefined;

/** Always the same, so that a script always compiles alike. */
function normals(): Float64Array {
  let state = 0x2545_f491;
  const uniform = (): number => {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b_3c6d) + 0x9e37_79b9;
    return (((state ^ (state >>> 13)) >>> 0) + 0.5) / 2 ** 32;
  };
  drawn ??= new Float64Array(DRAWS).map(
    () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()),
  );
  return drawn;
}

/** One key, and one draw of all noise. */
export class Simulation {
  private readonly chain: Chain;
  private readonly shares: Float64Array;
  /** The size of the secret key at each slot's root, which every rounding is multiplied by. */
  private readonly key: Float64Array;
  private readonly ones: Float64Array;
  private readonly spare: Noisy[] = [];
  private cursor = 0;

  /** Without rotations, it can do with the leading `slots`. */
  constructor(chain: Chain, slots: number) {
    this.chain = chain;
    this.shares = keySwitchShares(chain.degree);
    this.key = new Float64Array(slots);
    this.ones = new Float64Array(slots).fill(1);
  }

  newKey(): void {
    const [draws, first] = [normals(), this.advance()];
    for (let slot = 0; slot < this.key.length; slot += 1)
      this.key[slot] =
        Math.hypot(draws[(first + 2 * slot) % DRAWS] ?? 0, draws[(first + 2 * slot + 1) % DRAWS] ?? 0) /
        Math.SQRT2;
  }

  /** For a result that is not read again. */
  release(result: Noisy): void {
    this.spare.push(result);
  }

  /** Null for a call that it does not know. `data` replaces the step's own. */
  step(step: Step, operands: readonly Noisy[], data = step.data): Noisy | null {
    const slots = this.key.length;
    const result = this.spare.pop() ?? { values: new Float64Array(slots), errors: new Float64Array(slots) };
    const [a, b = a] = operands;
    if (!a || !b)
      return step.op === 'encrypt_zero' || data
        ? this.noisy(step, encoded(result, data, scaleOf(step)))
        : null;
    if (step.op === 'add_many' || step.op === 'set_scale') return null;
    if (MULTIPLICATIONS.has(step.op)) return multiplied(result, a, b);
    if (ADDITIONS.has(step.op)) return added(result, a, b, step.op.startsWith('sub') ? -1 : 1);
    if (step.op === 'negate') return added(result, a, a, -2);
    return this.noisy(step, turned(result, a, step.galoisSteps));
  }

  /** The slots as the client reads them. Decoding is the encoder's transform, run backwards. */
  decoded({ values, errors }: Noisy): Float64Array {
    const read = errors.slice();
    addDraws(read, this.floatDeviation(values), this.ones, this.advance());
    addInto(read, read, values, 1);
    return read;
  }

  private floatDeviation(values: Float64Array): number {
    return FLOAT_DEVIATION * Math.sqrt(sumOfSquares(values) / this.chain.slots);
  }

  private advance(): number {
    return (this.cursor = (this.cursor + 40_507) % DRAWS);
  }

  private noisy(step: Step, result: Noisy): Noisy {
    const { everySlot, firstSlot } = deviationsOf(step, this.chain);
    if (step.data?.kind === 'number' || everySlot === 0) return result;
    const [first, second] = [this.advance(), this.advance()];
    if (step.op === 'encode')
      addDraws(result.errors, Math.hypot(everySlot, this.floatDeviation(result.values)), this.ones, first);
    else addDraws(result.errors, everySlot, this.key, first);
    if (firstSlot !== 0) addDraws(result.errors, firstSlot, this.shares, second);
    return result;
  }
}

function sumOfSquares(values: Float64Array): number {
  let sum = 0;
  for (let slot = 0; slot < values.length; slot += 1) sum += (values[slot] ?? 0) ** 2;
  return sum;
}

function addDraws(errors: Float64Array, deviation: number, factors: Float64Array, first: number): void {
  const draws = normals();
  for (let slot = 0; slot < errors.length; slot += 1)
    errors[slot] =
      (errors[slot] ?? 0) + deviation * (factors[slot] ?? 0) * (draws[(first + slot) & (DRAWS - 1)] ?? 0);
}

function encoded(result: Noisy, data: Data | undefined, scale: number): Noisy {
  const single = data?.kind === 'number' ? Number(data.value) : 0;
  result.values.fill(single);
  result.errors.fill(Math.round(single * scale) / scale - single);
  // `set` takes several times as long over a plain list.
  const list = data?.kind === 'list' ? data.values : [];
  for (let slot = 0; slot < list.length; slot += 1) result.values[slot] = list[slot] as number;
  return result;
}

function addInto(sum: Float64Array, a: Float64Array, b: Float64Array, factor: number): void {
  for (let slot = 0; slot < sum.length; slot += 1) sum[slot] = (a[slot] ?? 0) + factor * (b[slot] ?? 0);
}

function added(result: Noisy, a: Noisy, b: Noisy, factor: number): Noisy {
  addInto(result.values, a.values, b.values, factor);
  addInto(result.errors, a.errors, b.errors, factor);
  return result;
}

function multiplied(result: Noisy, a: Noisy, b: Noisy): Noisy {
  const { values, errors } = result;
  const { values: xs, errors: xErrors } = a;
  const { values: ys, errors: yErrors } = b;
  for (let slot = 0; slot < values.length; slot += 1) {
    const x = xs[slot] ?? 0;
    const y = ys[slot] ?? 0;
    const error = yErrors[slot] ?? 0;
    values[slot] = x * y;
    errors[slot] = x * error + (y + error) * (xErrors[slot] ?? 0);
  }
  return result;
}

function turned(result: Noisy, a: Noisy, steps: readonly number[] = []): Noisy {
  const slots = a.values.length;
  const turn = steps.reduce((sum, each) => (sum + each + slots) % slots, 0);
  for (const part of ['values', 'errors'] as const) {
    result[part].set(a[part].subarray(turn));
    result[part].set(a[part].subarray(0, turn), slots - turn);
  }
  return result;
}
