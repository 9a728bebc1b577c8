import { shownScale } from '../../../formats/common/words.ts';
import { isWhole } from '../../clear/scalar.ts';
import { itemAt } from '../../graph/nodes.ts';
import type { Step } from '../../program.ts';
import { areClose, levelOf, scaleOf } from '../../steps/call.ts';
import { levelAt } from '../../steps/chain.ts';
import {
  type Addend,
  type Arithmetic,
  type Emitter,
  Shortfall,
  type Signed,
  whyMultiplied,
} from './emitter.ts';
import { scaleThatGives } from './scales.ts';

const MATCHING = 'times one, at the scale that makes the two sides match exactly';

function lowest(items: readonly { step: Step }[]): number {
  return items.reduce((least, { step }) => Math.min(least, levelOf(step)), Infinity);
}

/**
 * The books of CKKS. A product stays at its doubled scale ("pending") until something needs it rescaled, so a sum
 * of products is relinearized and rescaled once. Scales are never overwritten: where two differ, a plaintext
 * factor is encoded at just the scale that closes the gap.
 */
export class CkksArithmetic implements Arithmetic {
  /** How often matching two scales took a level that the formula itself did not need. */
  wastedLevels = 0;
  private readonly emitter: Emitter;
  private readonly working: number;
  private readonly uniform: boolean;

  /** `uniform` keeps all values of a level at one scale. That takes more steps, and no scales can clash. */
  constructor(emitter: Emitter, uniform: boolean) {
    this.emitter = emitter;
    this.working = emitter.chain.scale ?? 1;
    this.uniform = uniform;
  }

  settle(step: Step, why = 'a result should have two'): Step {
    const { emitter, working } = this;
    let result = emitter.relinearized(step, why);
    while (this.isPending(result) && levelOf(result) > 0) {
      const shortBy = (working * this.primeUnder(result)) / scaleOf(result);
      if (shortBy > 4)
        result = emitter.multipliedPlain(
          result,
          1,
          2 ** Math.round(Math.log2(shortBy)),
          'times one, as the prime is larger than the scale, and rescaling would lose precision',
        );
      result = this.rescaled(result);
    }
    return result;
  }

  product(a: Step, b: Step): Step {
    const [left, right] = [
      this.settle(a, 'the next product would add more'),
      this.settle(b, 'the next product would add more'),
    ];
    const [high, low] = levelOf(left) > levelOf(right) ? [left, right] : [right, left];
    const met = this.uniform ? this.broughtTo(high, low) : this.emitter.switchedTo(high, levelOf(low));
    return high === left ? this.emitter.multiplied(met, low) : this.emitter.multiplied(low, met);
  }

  sum(addends: readonly Addend[]): Signed {
    const rigid: Signed[] = [];
    const flexible: Addend[] = [];
    const level = lowest(addends);
    for (const { step, factor } of addends) {
      if (Array.isArray(factor) && levelOf(step) === level && this.hasRoomForWeights(step))
        flexible.push({ step: this.emitter.relinearized(step, 'two take less work'), factor });
      else if (Array.isArray(factor) || !isWhole(factor))
        flexible.push({ step: this.settle(step, 'rescaling two adds less noise'), factor });
      else rigid.push(this.emitter.multipliedWhole(step, factor));
    }
    return this.combined(rigid, flexible);
  }

  /** Over a prime of twice the scale's bits, one rescale serves both a product and the weights after it. */
  private hasRoomForWeights(step: Step): boolean {
    return levelOf(step) > 0 && this.isPending(step) && this.primeUnder(step) > scaleOf(step) / 4;
  }

  private primeUnder(step: Step): number {
    return levelAt(this.emitter.chain, levelOf(step)).prime;
  }

  private isPending(step: Step): boolean {
    return (
      scaleOf(step) >=
      this.working * Math.max(2, Math.min(Math.sqrt(this.working), this.primeUnder(step) / 4))
    );
  }

  private rescaled(step: Step): Step {
    const two = this.emitter.relinearized(step, 'rescaling two adds less noise');
    return this.emitter.make(
      { op: 'rescale_to_next', operands: [two] },
      `the scale had reached ${shownScale(scaleOf(step), 0)}`,
    );
  }

  /** At the level and scale of a lower ciphertext. One of the levels on the way down pays for the scale. */
  private broughtTo(step: Step, other: Step): Step {
    const { emitter } = this;
    const target = scaleOf(other);
    if (levelOf(step) <= levelOf(other) || scaleOf(step) === target)
      return emitter.switchedTo(step, levelOf(other));
    const above = emitter.switchedTo(
      step,
      levelOf(other) + 1,
      `the other operand is at level ${levelOf(other)}`,
    );
    const prime = this.primeUnder(above);
    const scale = scaleThatGives(
      target,
      (target * prime) / scaleOf(above),
      (plain) => (scaleOf(above) * plain) / prime,
    );
    return this.rescaled(emitter.multipliedPlain(above, 1, scale, MATCHING));
  }

  /** Adds those that already agree in level and scale. */
  private merged(items: readonly Signed[]): Signed[] {
    const groups: Signed[] = [];
    for (const item of items) {
      const index = groups.findIndex(
        ({ step }) => levelOf(step) === levelOf(item.step) && areClose(scaleOf(step), scaleOf(item.step)),
      );
      if (index < 0) groups.push(item);
      else groups[index] = this.emitter.added(itemAt(groups, index), item);
    }
    return groups;
  }

  /** `rigid` ones have the scale that they have; `flexible` ones are yet to be multiplied, at any scale. */
  private combined(given: readonly Signed[], flexible: readonly Addend[]): Signed {
    const rigid = this.merged(given);
    if (rigid.length === 1 && flexible.length === 0) return itemAt(rigid, 0);
    const pending = rigid.filter(({ step }) => this.isPending(step));
    const settled = rigid.filter((item) => !pending.includes(item));
    const [upper, floor] = [lowest([...pending, ...flexible]), lowest(settled)];
    if (upper === Infinity) return this.aligned(settled);
    if (upper <= floor) return this.atProductScale(rigid, flexible, upper);
    const anchor = itemAt(
      settled.filter(({ step }) => levelOf(step) === floor),
      0,
    ).step;
    const { prime } = levelAt(this.emitter.chain, floor + 1);
    const wish = scaleThatGives(scaleOf(anchor), scaleOf(anchor) * prime, (scale) => scale / prime);
    const { step, negative } = this.atProductScale(pending, flexible, floor + 1, wish);
    return this.combined(
      [...settled, { step: this.settle(step, 'rescaling two adds less noise'), negative }],
      [],
    );
  }

  private aligned(items: readonly Signed[]): Signed {
    const level = lowest(items);
    const anchor = itemAt(
      items.filter(({ step }) => levelOf(step) === level),
      0,
    );
    const others = items
      .filter((item) => item !== anchor)
      .map((item) => ({ ...item, step: this.broughtTo(item.step, anchor.step) }));
    const groups = this.merged([anchor, ...others]);
    if (groups.length === 1) return itemAt(groups, 0);
    this.wastedLevels += 1;
    return this.atProductScale(groups, [], level);
  }

  /** Adds everything at `level`, at the scale of a product there. */
  private atProductScale(
    rigid: readonly Signed[],
    flexible: readonly Addend[],
    level: number,
    wish?: number,
  ): Signed {
    const { emitter } = this;
    const fixed = rigid.filter(({ step }) => this.isPending(step) && levelOf(step) === level);
    const movable = rigid
      .filter((item) => !fixed.includes(item))
      .map(({ step, negative }) => ({
        step: this.isPending(step) ? this.settle(step, 'rescaling two adds less noise') : step,
        factor: negative ? -1 : 1,
      }));
    const addends = [...flexible, ...movable];
    const largest = addends.reduce((most, { step }) => Math.max(most, scaleOf(step)), 0);
    const target = fixed[0] ? scaleOf(fixed[0].step) : (wish ?? this.productScale(addends, level));
    if (fixed.length > 1 || lowest(addends) < level || target / largest < Math.sqrt(this.working))
      return this.afterSettling(fixed, addends, level);
    const raised = addends.map(({ step, factor }): Signed => {
      const unit = !Array.isArray(factor) && Math.abs(Number(factor)) === 1;
      const scale = scaleThatGives(target, target / scaleOf(step), (plain) => scaleOf(step) * plain);
      const product = emitter.multipliedPlain(
        emitter.switchedTo(step, level),
        unit ? 1 : factor,
        scale,
        unit ? MATCHING : whyMultiplied(factor),
      );
      return { step: product, negative: unit && Number(factor) < 0 };
    });
    return [...fixed, ...raised].reduce((total, next) => emitter.added(total, next));
  }

  /** A ciphertext's own scale squared, so that a coefficient leaves it where a square would. */
  private productScale(addends: readonly Addend[], level: number): number {
    const own = scaleOf((addends.find(({ step }) => levelOf(step) === level) ?? itemAt(addends, 0)).step);
    const largest = addends.reduce((most, { step }) => Math.max(most, scaleOf(step)), 0);
    const usual =
      Math.abs(Math.log2(own / this.working)) <= 2 && (own * own) / largest >= Math.sqrt(this.working);
    return usual ? own * own : largest * Math.max(2, this.working);
  }

  /** Where no plaintext can close the gap at this level, the products are rescaled, and it is closed at the next. */
  private afterSettling(fixed: readonly Signed[], addends: readonly Addend[], level: number): Signed {
    if (fixed.length === 0) return this.atProductScale([], addends, Math.min(level, lowest(addends)));
    if (level === 0)
      throw new Shortfall({
        code: 'chain-exhausted',
        cure: 'parameters',
        message: 'No level is left to bring two scales together.',
      });
    this.wastedLevels += 1;
    const settled = fixed.map(({ step, negative }) => ({
      step: this.settle(step, 'rescaling two adds less noise'),
      negative,
    }));
    const isUnit = ({ factor }: Addend): boolean => factor === 1 || factor === -1;
    const units = addends.filter(isUnit).map(({ step, factor }) => ({ step, negative: factor === -1 }));
    return this.combined(
      [...settled, ...units],
      addends.filter((addend) => !isUnit(addend)),
    );
  }
}
