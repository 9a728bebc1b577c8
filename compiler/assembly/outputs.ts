import type { Interval } from '../../formats/common/values.ts';
import { type Accuracy, defaultAccuracy } from '../arrays/accuracy.ts';
import { approximationsShare, countApproximations } from '../arrays/tolerance.ts';
import { sliceSlots } from '../clear/slots.ts';
import { type CheckedOutput, isClient, itemAt, type Node, rangeOf } from '../graph/nodes.ts';
import { isReveal, revealsUnder } from '../graph/walks.ts';
import { isBounded } from '../interval.ts';
import { Lowering } from '../levels/schedule/lowering.ts';
import type { Output, Revealed, Step } from '../program.ts';
import { levelOf, scaleOf, sizeOf } from '../steps/call.ts';
import { levelAt } from '../steps/chain.ts';
import { budgetOf, switchedDown } from '../steps/noise/integer.ts';
import { GraphWriter } from './graph.ts';
import { placementOf } from './placements.ts';

/** The budget that a result keeps when it is switched down to be sent. */
const SENDING_MARGIN = 10;

function lowestLevel({ chain, builder }: Lowering, step: Step): number | null {
  if (step.result.kind !== 'ciphertext') return null;
  const noise = builder.noiseOf(step);
  const { magnitude, error, budget } = step.forecast;
  const holds = (level: number): boolean => {
    if (noise)
      return (
        budgetOf(switchedDown(noise, chain, [levelOf(step), level], sizeOf(step)), chain, level) >=
        Math.max(SENDING_MARGIN, Math.min(budget ?? 0, 2 * SENDING_MARGIN) - 2)
      );
    return Math.log2(Math.max(1, magnitude + (error ?? 0)) * scaleOf(step)) + 3 < levelAt(chain, level).log;
  };
  let level = levelOf(step);
  while (level > 0 && step.result.ntt === (chain.scheme !== 'bfv') && holds(level - 1)) level -= 1;
  return level;
}

export function knownRange(node: Node | null): Interval | null {
  return node && !node.wraps && isBounded(rangeOf(node)) ? rangeOf(node) : null;
}

/** What is decrypted, and where it is read from. */
export class OutputWriter {
  readonly revealed: Revealed[] = [];
  private readonly lowering: Lowering;
  private readonly graph: GraphWriter;
  private readonly indices = new Map<Node, number>();
  private readonly approximations: (node: Node) => number;

  constructor(lowering: Lowering, graph: GraphWriter) {
    this.lowering = lowering;
    this.graph = graph;
    const { plan, chain } = lowering;
    this.approximations = countApproximations(plan.checked);
    for (const reveal of plan.checked.nodes.filter(isReveal)) {
      const secret = itemAt(reveal.operands, 0);
      const lowered = lowering.resultOf(secret);
      if (!lowered) continue;
      const { span, shape, closing = null } = reveal;
      const placement = placementOf(lowered, secret.length, chain.slots);
      const facts = { label: secret.label, span, shape, closing, placement, range: knownRange(secret) };
      this.indices.set(
        reveal,
        this.revealed.push({ ...facts, node: graph.indexOf(reveal), bound: this.boundOf(secret) }) - 1,
      );
    }
  }

  /** The revealed values that a value of the client comes from. Null where one of them could not be compiled. */
  sourcesOf(node: Node): number[] | null {
    const indices = revealsUnder(node).map((reveal) => this.indices.get(reveal));
    return indices.every((index) => index !== undefined) ? indices : null;
  }

  output(output: CheckedOutput, { aim, limit }: Accuracy, precision: number): Output {
    const { plan, chain, builder } = this.lowering;
    const { name, span, value, node, from, to, shape } = output;
    const { steps, placement, revealed } = this.whereabouts(output);
    const blurs = node && steps.length > 0 && plan.meaningsUnder(chain).blurredOf(node);
    const blurred = blurs
      ? sliceSlots(blurs, from, to).flatMap((each, index) => (Number.isNaN(each) ? [index] : []))
      : [];
    const levels = steps.flatMap((id) => lowestLevel(this.lowering, itemAt(builder.steps, id)) ?? []);
    return {
      name,
      line: span.line,
      span,
      value,
      step: steps.at(-1) ?? null,
      shape,
      placement,
      revealed,
      node: node && this.graph.indexOf(node),
      ...(placement ? { from: 0, to: to - from } : { from, to }),
      expected: plan.expected(output, chain),
      tolerance: limit,
      aim,
      blurred,
      bound: node && isClient(node) ? this.boundOnClient(node, precision) : this.boundOf(node),
      lowestLevel: levels.length > 0 ? levels.reduce((a, b) => Math.max(a, b)) : null,
    };
  }

  private whereabouts({
    node,
    from,
    to,
  }: CheckedOutput): Pick<Output, 'placement' | 'revealed'> & { steps: number[] } {
    const { slots } = this.lowering.chain;
    const revealed = (node && this.sourcesOf(node)) ?? [];
    const lowered = node && to <= Math.max(slots, node.length) ? this.lowering.resultOf(node) : null;
    const placement = node && lowered?.located ? placementOf(lowered, node.length, slots, from, to) : null;
    const own = placement?.steps ?? lowered?.steps.map(({ id }) => id);
    return {
      placement,
      revealed,
      steps: own ?? revealed.flatMap((index) => itemAt(this.revealed, index).placement.steps),
    };
  }

  private targetOf(node: Node): number {
    const { plan, chain } = this.lowering;
    return plan.targets(chain).get(node) ?? plan.settings.precision ?? defaultAccuracy(1).limit;
  }

  private boundOf(node: Node | null): number {
    if (!node || this.lowering.chain.scheme !== 'ckks') return 0;
    const steps = this.lowering.resultOf(node)?.steps ?? [];
    const noise = steps.reduce((most, { forecast }) => Math.max(most, forecast.error ?? 0), 0);
    return noise + (this.approximations(node) > 0 ? approximationsShare(node) * this.targetOf(node) : 0);
  }

  /** Each revealed value was given a target that keeps the output within its precision. */
  private boundOnClient(node: Node, precision: number): number {
    const secrets = revealsUnder(node).flatMap(({ operands }) => operands);
    return (
      precision &&
      precision * Math.max(...secrets.map((secret) => this.boundOf(secret) / this.targetOf(secret)))
    );
  }
}
