import { Problem, START } from '../../formats/common/diagnostic.ts';
import { LIMITS } from '../../formats/common/limits.ts';
import { itemAt, valuesOf } from '../graph/nodes.ts';
import type { Forecast, Step } from '../program.ts';
import type { Call, Situation } from './call.ts';
import type { Chain } from './chain.ts';
import { refusalsOf } from './checks.ts';
import { galoisStepsOf } from './galois.ts';
import { ListKeys } from './list-facts.ts';
import { ckksError, type Reach } from './noise/ckks.ts';
import { budgetOf, type IntegerNoise, integerNoise } from './noise/integer.ts';
import { magnitudeOf } from './noise/magnitude.ts';
import type { Refusal } from './refusal.ts';
import { resultOf } from './results.ts';
import { isTransparent, type Signature, signatureOf } from './signature.ts';

export type Place = Pick<Step, 'value' | 'line' | 'span' | 'label' | 'group'>;

/** A call that has been worked out, and may be added to the program or dropped. */
export interface Draft extends Situation {
  signature: Signature;
  refusals: Refusal[];
}

function transparent({ op, operands }: Call): Refusal {
  const cause =
    op === 'multiply_plain'
      ? `${operands[1]?.label} is zero as it is encoded, which wipes out the random part of ${operands[0]?.label}`
      : 'The random parts of these ciphertexts cancel';
  const { data, result } = operands[1] ?? {};
  const isRounded = op === 'multiply_plain' && result?.scale && data && valuesOf(data).some(Number);
  const cure = isRounded
    ? 'Encode it at a larger scale, where it does not round to zero.'
    : 'Encrypt the result afresh instead.';
  const message = `${cause}, so the result could be read without the secret key, and SEAL refuses to make it. ${cure}`;
  return { code: 'transparent', cure: 'text', message, seal: 'result ciphertext is transparent' };
}

function keyOf({ call: { op, operands, argument, data }, result }: Situation, lists: ListKeys): string {
  const held = data && `${data.kind} ${data.kind === 'number' ? data.value : lists.of(data.values)}`;
  let key = `${op},${argument},${held},${result.level},${result.scale}`;
  for (const { id } of operands) key += ` ${id}`;
  return key;
}

/** The growing list of steps, with the exact state and the forecast noise of each. */
export class Builder {
  readonly chain: Chain;
  readonly steps: Step[] = [];
  /** Where the steps that are added now belong. */
  place: Place = { value: 0, line: 1, span: START, label: '', group: null };
  private readonly signatures: Signature[] = [];
  private readonly noises: (IntegerNoise | null)[] = [];
  private readonly reaches: Reach[] = [];
  private readonly lists = new ListKeys();
  private readonly made = new Map<string, Step>();

  constructor(chain: Chain) {
    this.chain = chain;
  }

  /** The steps that `work` adds belong to this place. */
  at<Result>(place: Partial<Place>, work: () => Result): Result {
    const outer = this.place;
    this.place = { ...outer, ...place };
    try {
      return work();
    } finally {
      this.place = outer;
    }
  }

  draft(given: Call): Draft {
    const { chain } = this;
    const { op, operands, argument, data, file, scale, level, stored, filled } = given;
    const galoisSteps = galoisStepsOf(given, chain.degree);
    // Every field and in one order, since the checks are far slower on objects of many shapes.
    const call = {
      op,
      operands,
      argument,
      data,
      file,
      galoisSteps,
      scale,
      level,
      stored,
      filled,
    } satisfies Record<keyof Call, unknown>;
    const situation = { call, chain, result: resultOf(call, chain) };
    const signature = signatureOf(
      situation,
      call.operands.map((operand) => itemAt(this.signatures, operand.id)),
      this.steps.length,
    );
    const refusals = refusalsOf(situation);
    if (isTransparent(signature)) refusals.push(transparent(call));
    return { call, chain, result: situation.result, signature, refusals };
  }

  /** An earlier step that gives the very same result, among those that were offered for sharing. */
  existing(draft: Draft): Step | undefined {
    return this.made.get(keyOf(draft, this.lists));
  }

  share(draft: Draft, step: Step): void {
    if (step.status === 'ready') this.made.set(keyOf(draft, this.lists), step);
  }

  noiseOf(step: Step): IntegerNoise | null {
    return this.noises[step.id] ?? null;
  }

  /** The forecast budget, which goes below zero where the modulus falls short. Infinite where there is no noise. */
  budgetOf(step: Step): number {
    const noise = this.noiseOf(step);
    return noise ? budgetOf(noise, this.chain, step.result.level) : Infinity;
  }

  /** `magnitude` replaces the bound that follows from the operands, where a better one is known. */
  add(
    draft: Draft,
    status: Step['status'],
    reason: string | null,
    magnitude = magnitudeOf(draft.call),
  ): Step {
    if (this.steps.length >= LIMITS.steps)
      throw new Problem(
        'limit',
        `The script comes to over ${LIMITS.steps} SEAL calls. Use smaller arrays, fewer rounds or a coarser precision.`,
      );
    const { call, result, chain } = draft;
    const noise =
      chain.scheme === 'ckks'
        ? null
        : integerNoise(
            draft,
            call.operands.map((operand) => this.noiseOf(operand)),
          );
    const budget = noise && budgetOf(noise, chain, result.level);
    const before = call.operands.reduce(
      (least, operand) => Math.min(least, this.budgetOf(operand)),
      Infinity,
    );
    const reach =
      chain.scheme === 'ckks'
        ? ckksError(
            draft,
            call.operands.map(({ id }) => itemAt(this.reaches, id)),
            magnitude,
          )
        : null;
    if (reach) this.reaches.push(reach);
    const forecast: Forecast = {
      budget: budget === null ? null : Math.max(0, budget),
      cost: budget === null || !Number.isFinite(budget - before) ? null : before - budget,
      error: reach?.error ?? null,
      magnitude,
    };
    const { op, argument, data, file, galoisSteps } = call;
    const { value, line, span, label, group } = this.place;
    const operands = call.operands.map((operand) => operand.id);
    const step: Step = {
      id: this.steps.length,
      op,
      operands,
      argument,
      data,
      file,
      galoisSteps,
      result,
      forecast,
      value,
      line,
      span,
      label,
      group,
      reason,
      status,
    };
    this.steps.push(step);
    this.signatures.push(draft.signature);
    this.noises.push(noise);
    return step;
  }
}
