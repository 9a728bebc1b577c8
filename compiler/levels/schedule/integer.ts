import type { Step } from '../../program.ts';
import { levelOf } from '../../steps/call.ts';
import { levelAt } from '../../steps/chain.ts';
import { switchedDown } from '../../steps/noise/integer.ts';
import { type Addend, type Arithmetic, type Emitter, type Signed, whyMultiplied } from './emitter.ts';

/** The books of BFV and BGV: relinearize as late as possible, and under BGV switch down where that gains budget. */
export class IntegerArithmetic implements Arithmetic {
  private readonly emitter: Emitter;

  constructor(emitter: Emitter) {
    this.emitter = emitter;
  }

  settle(step: Step): Step {
    return this.emitter.relinearized(step, 'a result should have two');
  }

  sum(addends: readonly Addend[]): Signed {
    const { emitter } = this;
    const signed = addends.map(({ step, factor }): Signed => {
      if (!Array.isArray(factor)) return emitter.multipliedWhole(step, factor);
      return {
        step: emitter.multipliedPlain(step, factor, undefined, whyMultiplied(factor)),
        negative: false,
      };
    });
    return signed
      .toSorted((a, b) => levelOf(b.step) - levelOf(a.step))
      .reduce((total, next) => {
        return emitter.added({ ...total, step: this.lowered(total.step, levelOf(next.step)) }, next);
      });
  }

  product(a: Step, b: Step): Step {
    const { emitter } = this;
    const level = Math.min(levelOf(a), levelOf(b));
    const ready = (step: Step): Step =>
      this.lowered(emitter.relinearized(step, 'the next product would add more'), level);
    let [left, right] = [ready(a), ready(b)];
    while (this.gainsBySwitching(left, right)) {
      const down = (step: Step): Step =>
        emitter.switchedTo(
          step,
          levelOf(step) - 1,
          'under BGV a product multiplies the noises, and switching down first shrinks them',
        );
      [left, right] = [down(left), down(right)];
    }
    return emitter.multiplied(left, right);
  }

  private lowered(step: Step, level: number): Step {
    return levelOf(step) > level
      ? this.emitter.switchedTo(this.emitter.relinearized(step, 'switching two adds less noise'), level)
      : step;
  }

  /** A switch costs a prime of the modulus. It pays where the two noises together shrink by more than that. */
  private gainsBySwitching(a: Step, b: Step): boolean {
    const { chain, builder } = this.emitter;
    const level = levelOf(a);
    if (chain.scheme !== 'bgv' || level === 0) return false;
    const shrinks = (step: Step): number => {
      const noise = builder.noiseOf(step);
      return noise ? noise.bits - switchedDown(noise, chain, [level, level - 1]).bits : 0;
    };
    return shrinks(a) + shrinks(b) > Math.log2(levelAt(chain, level).prime);
  }
}
