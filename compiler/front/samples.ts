// Ranges from sample inputs. Each node that is computed from them is worked out on all the samples as it is made.
import type { Interval, Scalar } from '../../formats/common/values.ts';
import { elementCount, type Ranges } from '../graph/model.ts';
import { type DataNode, type FormulaNode, itemAt, type Node, rangeOf, valuesOf } from '../graph/nodes.ts';
import { meaningOf, rangesOf } from '../graph/operations/index.ts';
import { hullOfRanges, mapRanges, pairRanges, rangeAt, rangesBy, shortened } from '../graph/ranges.ts';
import type { SampledRecord } from '../graph/sampled.ts';
import { broadcastIndex, sameShape, shownShape } from '../graph/shapes.ts';
import { magnitude, overlap } from '../interval.ts';
import { hashOf } from '../steps/list-facts.ts';
import { LIMITS } from '../../formats/common/limits.ts';
import { problem } from './problems.ts';

/** Each end moves out by this share of the width that the samples show. */
const MARGIN = 0.3;
/** Errors are forecast from the samples, which say little of an input that may be so many times as large. */
const FAR_WIDER = 2;

interface Observed {
  /** The node's values in one run after another. */
  runs: Scalar[][];
  /** How many samples a run takes. */
  batch: number;
}

/** The rows of a batch are alike, so each element is judged together with those in its place in the other rows. */
function seenIn({ shape }: Node, { runs, batch }: Observed): Ranges {
  const pooled = shape.map((size) => (size === batch ? 1 : size));
  const unitOf = broadcastIndex(pooled, shape);
  const low = new Float64Array(elementCount(pooled)).fill(Infinity);
  const high = low.map(() => -Infinity);
  for (const run of runs) {
    unitOf.forEach((unit, element) => {
      low[unit] = Math.min(low[unit] ?? 0, Number(run[element]));
      high[unit] = Math.max(high[unit] ?? 0, Number(run[element]));
    });
  }
  const isLeading = sameShape(pooled.slice(1), shape.slice(1));
  return isLeading
    ? { low, high }
    : rangesBy(unitOf.length, (element) => rangeAt({ low, high }, unitOf[element] ?? 0));
}

/** A unit that the samples hardly moved gets the margin of a usual one. */
function withMargin(seen: Ranges, keepsSign: boolean): Ranges {
  const widths = seen.high.map((high, unit) => high - (seen.low[unit] ?? 0)).sort();
  const usual = widths[widths.length >> 1] || widths.at(-1) || 1;
  return mapRanges(seen, ([low, high]): Interval => {
    const margin = MARGIN * Math.max(high - low, usual);
    // An input of one sign may go on into a logarithm or a division.
    return [
      keepsSign && low >= 0 ? Math.max(low - margin, low / 2) : low - margin,
      keepsSign && high < 0 ? Math.min(high + margin, high / 2) : high + margin,
    ];
  });
}

/** Where interval arithmetic takes values to be unrelated, and so gives far more than can happen. */
function isLoose({ formula, operands, shape }: FormulaNode, batch: number): boolean {
  const secrets = new Set(operands.filter(({ type }) => type !== 'data').map(({ identity }) => identity));
  const mixes = ['linear', 'matmul', 'total'].includes(formula.op);
  const pairs = secrets.size > 1 && ['add', 'subtract', 'multiply'].includes(formula.op);
  return (mixes || pairs) && (batch === 1 || shape.includes(batch));
}

function runsOf(input: Node, samples: DataNode): Observed {
  const [count = 0, ...each] = samples.shape;
  const isBatch = input.shape.length > 0 && sameShape(each, input.shape.slice(1)) && count > 0;
  if (!isBatch && !(sameShape(each, input.shape) && count > 0)) {
    const message = `The samples have shape ${shownShape(samples.shape)}, and the input ${shownShape(input.shape)}. Give one sample for each index of the first axis, as in shape [100${input.shape
      .slice(1)
      .map((size) => `, ${size}`)
      .join('')}].`;
    throw problem('length-mismatch', samples.span, message);
  }
  const batch = isBatch ? itemAt(input.shape, 0) : 1;
  const values = valuesOf(samples.data);
  const run = (_: unknown, index: number): Scalar[] =>
    Array.from({ length: input.length }, (__, element) =>
      Number(values[(index * input.length + element) % values.length]),
    );
  return { batch, runs: Array.from({ length: Math.ceil(count / batch) }, run) };
}

export class Sampler {
  readonly inputs = new Map<Node, Scalar[][]>();
  /** Stands in for the samples, for a partner who must not have them. */
  record: SampledRecord | null = null;
  private readonly observed = new Map<Node, Observed>();
  /** Inputs that are declared far wider than their samples, as those have them. */
  private readonly narrowed = new Map<Node, Node>();
  private readonly counts = new Map<string, number>();
  private values = 0;

  /** `declared` ranges stand. */
  start(input: Node, samples: DataNode | SampledRecord, declared: boolean): void {
    input.sampled = this.keyOf('input', input, []);
    if ('type' in samples) {
      const observed = runsOf(input, samples);
      this.observed.set(input, observed);
      this.inputs.set(input, observed.runs);
    } else this.record = samples;
    const ranges = this.rangesOf(input, true);
    if (!ranges) return;
    const size = magnitude(hullOfRanges(ranges));
    if (!declared) Object.assign(input, { ranges, assumed: { ranges, from: 'samples' } });
    else if (magnitude(rangeOf(input)) > FAR_WIDER * size)
      this.narrowed.set(input, {
        ...input,
        ranges: mapRanges(input.ranges, (own) => overlap(own, [-size, size])),
      });
  }

  follow(node: FormulaNode): void {
    const secrets = node.operands.filter(({ type }) => type !== 'data');
    if (node.client || !secrets.every(({ sampled }) => sampled !== null)) return;
    node.sampled = this.keyOf(node.formula.op, node, secrets);
    const observed = this.observe(node, secrets);
    const seen =
      !observed || isLoose(node, observed.batch) ? this.rangesOf(node, false) : this.overNarrowed(node);
    if (!seen) return;
    node.ranges = shortened(pairRanges(seen, node.ranges, overlap), node.shape);
    node.assumed = { ranges: node.ranges, from: 'samples' };
  }

  /** What is computed straight from such an input guards all that follows. */
  private overNarrowed({ formula, operands, shape, assumed }: FormulaNode): Ranges | undefined {
    if (assumed || !operands.some((operand) => this.narrowed.has(operand))) return undefined;
    return rangesOf(
      formula,
      operands.map((operand) => this.narrowed.get(operand) ?? operand),
      shape,
    );
  }

  private observe(node: FormulaNode, secrets: readonly Node[]): Observed | null {
    const known = secrets.flatMap((operand) => this.observed.get(operand) ?? []);
    if (known.length < secrets.length) return null;
    const count = Math.max(...known.map(({ runs }) => runs.length));
    this.values += count * node.length;
    if (this.values > LIMITS.computedValues)
      throw problem(
        'limit',
        node.span,
        `On its samples, the script computes over ${LIMITS.computedValues} values. Give fewer samples.`,
      );
    const runs = Array.from({ length: count }, (_, run) => {
      const operands = node.operands.map((operand) => {
        const own =
          operand.type === 'data' ? [valuesOf(operand.data)] : (this.observed.get(operand)?.runs ?? []);
        return itemAt(own, run % own.length);
      });
      return meaningOf(node.formula, { operands, length: node.length, reduce: Number });
    });
    const observed = { runs, batch: Math.max(...known.map(({ batch }) => batch)) };
    this.observed.set(node, observed);
    return observed;
  }

  private rangesOf(node: Node, isInput: boolean): Ranges | undefined {
    const observed = this.observed.get(node);
    if (!observed) return this.record?.ranges.get(node.sampled ?? '');
    return shortened(withMargin(seenIn(node, observed), isInput), node.shape);
  }

  /** By how it is computed, so that it stays the same in a script that leaves other lines out. */
  private keyOf(op: string, { shape }: Node, secrets: readonly Node[]): string {
    const text = `${op} ${shape.join()} ${secrets.map(({ sampled }) => sampled).join()}`;
    const count = (this.counts.get(text) ?? 0) + 1;
    this.counts.set(text, count);
    return hashOf(Array.from(`${text} ${count}`, (letter) => letter.charCodeAt(0))).toString(36);
  }
}
