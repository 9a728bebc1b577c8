import { product } from '../../interval.ts';
import { type Coefficient, dataOf, isNothing } from '../../layout/terms/coefficient.ts';
import type { Step } from '../../program.ts';
import type { Builder } from '../../steps/builder.ts';
import { type Call, ENCRYPTIONS, levelOf, scaleOf, sizeOf } from '../../steps/call.ts';
import type { Chain } from '../../steps/chain.ts';
import { leastCoefficientBits } from '../../steps/input-checks.ts';
import { magnitudeOf } from '../../steps/noise/magnitude.ts';
import { nonzeroIn } from '../../steps/noise/spread.ts';
import type { Refusal } from '../../steps/refusal.ts';

/** Thrown where the parameters cannot carry a formula. */
export class Shortfall extends Error {
  readonly refusal: Refusal;

  constructor(refusal: Refusal) {
    super(refusal.message);
    this.refusal = refusal;
  }
}

/** A ciphertext that may be owed a change of sign. Subtracting it later is free; negating it now is a step. */
export interface Signed {
  step: Step;
  negative: boolean;
}

export interface Addend {
  step: Step;
  factor: Coefficient;
}

/** How one kind of scheme keeps its books. */
export interface Arithmetic {
  sum: (addends: readonly Addend[]) => Signed;
  product: (a: Step, b: Step) => Step;
  /** As a call or an output expects it. */
  settle: (step: Step) => Step;
}

/** Adds the compiler's own steps, each with its reason, and never the same one twice. */
export class Emitter {
  readonly builder: Builder;
  readonly chain: Chain;
  /** Set where the parameters have no relinearization keys, and a product had to keep its third part. */
  leftUnrelinearized = false;

  constructor(builder: Builder) {
    this.builder = builder;
    this.chain = builder.chain;
  }

  make(call: Call, reason: string): Step {
    const draft = this.builder.draft(call);
    const existing = this.builder.existing(draft);
    if (existing) return existing;
    const [refusal] = draft.refusals;
    if (refusal) throw new Shortfall(refusal);
    const step = this.builder.add(draft, 'ready', reason);
    if (!ENCRYPTIONS.has(call.op)) this.builder.share(draft, step);
    return step;
  }

  /** Under CKKS at the level of `partner`, and at `scale`. */
  encode(value: Coefficient, partner: Pick<Step, 'result'>, scale: number | undefined, reason: string): Step {
    const data = dataOf(value, this.chain);
    return this.make(
      {
        op: 'encode',
        operands: [],
        data,
        ...(this.chain.scheme === 'ckks' && {
          level: levelOf(partner),
          scale,
          filled: data.kind === 'list' ? nonzeroIn(data.values) : undefined,
        }),
      },
      reason,
    );
  }

  zeroLike({ result }: Pick<Step, 'result'>, reason: string, scale = result.scale): Step {
    return this.make(
      { op: 'encrypt_zero', operands: [], level: levelOf({ result }), scale: scale ?? undefined },
      reason,
    );
  }

  /** A formula whose ciphertexts cancel still gives a ciphertext. */
  encrypted(value: Coefficient): Step {
    const reason = 'the ciphertexts cancel out, so the result is encrypted afresh';
    if (isNothing(value)) return this.make({ op: 'encrypt_zero', operands: [] }, reason);
    const data = dataOf(value, this.chain);
    return this.make(
      {
        op: 'encrypt',
        operands: [this.make({ op: 'encode', operands: [], data }, 'what is left of the formula')],
      },
      reason,
    );
  }

  relinearized(step: Step, why: string): Step {
    if (sizeOf(step) !== 3) return step;
    this.leftUnrelinearized ||= !this.chain.keySwitching;
    return this.chain.keySwitching
      ? this.make({ op: 'relinearize', operands: [step] }, `a product has three parts, and ${why}`)
      : step;
  }

  /** Its relinearized form, where something else has needed that already. */
  smallest(step: Step): Step {
    return (
      (sizeOf(step) === 3 &&
        this.builder.existing(this.builder.draft({ op: 'relinearize', operands: [step] }))) ||
      step
    );
  }

  switchedTo(step: Step, level: number, reason = `the other operand is at level ${level}`): Step {
    if (levelOf(step) <= level) return step;
    return this.make(
      levelOf(step) === level + 1
        ? { op: 'mod_switch_to_next', operands: [step] }
        : { op: 'mod_switch_to', operands: [step], argument: level },
      reason,
    );
  }

  multiplied(a: Step, b: Step): Step {
    return this.make(
      a === b ? { op: 'square', operands: [a] } : { op: 'multiply', operands: [a, b] },
      a === b ? 'a square in the formula' : 'a product in the formula',
    );
  }

  /** `scale` is the plaintext's, under CKKS. */
  multipliedPlain(step: Step, value: Coefficient, scale: number | undefined, reason: string): Step {
    const data = dataOf(value, this.chain);
    if (scale === undefined || leastCoefficientBits(data, this.chain.degree) + Math.log2(scale) >= -1) {
      return this.make(
        { op: 'multiply_plain', operands: [step, this.encode(value, step, scale, reason)] },
        reason,
      );
    }
    const zero = this.zeroLike(
      step,
      'this coefficient is too small for the scale, and rounds to zero',
      scaleOf(step) * scale,
    );
    zero.forecast.error =
      (zero.forecast.error ?? 0) +
      product(step.forecast.magnitude, magnitudeOf({ op: 'encode', operands: [], data }));
    return zero;
  }

  /** By a whole number, which takes no level. Its sign is kept apart: modulo t, a small negative number is a large one. */
  multipliedWhole(step: Step, factor: bigint | number): Signed {
    const size = factor < 0 ? -factor : factor;
    const negative = factor < 0;
    if (Number(size) === 1) return { step, negative };
    if (Number(size) === 2)
      return { step: this.make({ op: 'add', operands: [step, step] }, 'doubles the value'), negative };
    const isReal = this.chain.scheme === 'ckks';
    const reason = isReal
      ? 'a whole factor, at scale 1, so that no rescale is needed'
      : `a factor of the formula${negative ? ', without its sign, which would cost noise' : ''}`;
    return { step: this.multipliedPlain(step, size, isReal ? 1 : undefined, reason), negative };
  }

  /** Both at one level, and at scales that SEAL takes as equal. The sum has the scale of `a`. */
  added(a: Signed, b: Signed): Signed {
    const turned = a.negative && !b.negative && scaleOf(a.step) === scaleOf(b.step);
    const [first, second] = turned ? [b, a] : [a, b];
    const op = first.negative === second.negative ? 'add' : 'sub';
    const cancels = this.builder
      .draft({ op, operands: [first.step, second.step] })
      .refusals.some(({ code }) => code === 'transparent');
    const why = 'the next step would cancel all randomness, which SEAL refuses, so this adds some';
    const left = cancels
      ? this.make({ op: 'add', operands: [first.step, this.zeroLike(first.step, why)] }, why)
      : first.step;
    const reason =
      second.step.galoisSteps && second.step.reason
        ? 'adds what the rotation brought'
        : `a ${op === 'add' ? 'sum' : 'difference'} in the formula`;
    return { step: this.make({ op, operands: [left, second.step] }, reason), negative: first.negative };
  }

  completed({ step, negative }: Signed, constant: Coefficient): Step {
    const signed = negative ? this.make({ op: 'negate', operands: [step] }, 'the sign of the result') : step;
    if (isNothing(constant)) return signed;
    const values = Array.isArray(constant) ? constant : [constant];
    const below = values.every((value) => value < 0);
    const size = Array.isArray(constant)
      ? constant.map((value) => (below ? -value : value))
      : below
        ? -constant
        : constant;
    const reason = Array.isArray(constant)
      ? 'a constant of the formula, in the used slots only'
      : 'a constant of the formula';
    return this.make(
      {
        op: below ? 'sub_plain' : 'add_plain',
        operands: [signed, this.encode(size, signed, scaleOf(signed), reason)],
      },
      reason,
    );
  }
}

export function whyMultiplied(factor: Coefficient): string {
  if (!Array.isArray(factor)) return 'a coefficient of the formula';
  return factor.every((value) => Number(value) === 0 || Number(value) === 1)
    ? 'a mask: it keeps the slots that are wanted, and makes the others zero'
    : 'a list of coefficients';
}
