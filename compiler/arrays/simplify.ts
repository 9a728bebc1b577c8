// The arrays stage: the passes that bring the graph down to what the layout stage knows, in their order.
import type { Scalar } from '../../formats/common/values.ts';
import type { Settings } from '../front/settings/settings.ts';
import {
  type Allowance,
  type Checked,
  type FormulaNode,
  inputData,
  itemAt,
  type Node,
  valuesOf,
} from '../graph/nodes.ts';
import { evaluateFrom, findVectors } from '../graph/walks.ts';
import { gaugesOf, largestGap } from './client.ts';
import { fitted } from './fit.ts';
import { fold } from './fold.ts';
import { rewrite, type Rewritten } from './rewrite.ts';
import { isSecretApproximation, SHARE_ON_SAMPLES, shareTolerances } from './tolerance.ts';
import { withSumsOnly } from './totals.ts';

export interface Goals {
  /** Of each output. */
  outputs: readonly number[];
  /** Of each secret value that is decrypted. */
  decrypted: ReadonlyMap<Node, number>;
}

type Allow = (node: FormulaNode) => Allowance;

const MOST_LOOSENING_BITS = 20;
/** About how many values are worked out to judge one set of fits. */
const TRIAL_VALUES = 1_000_000;
/** A softmax hides any error where the samples have a clear winner. Where they are close, it passes on at most half. */
const REVEALED_LEEWAY = 2;

function withFits(graph: Rewritten, allow: Allow, loosening: number): Rewritten {
  const vectors = findVectors(graph.nodes);
  return rewrite(graph, (given, before) => {
    if (!isSecretApproximation(given)) return given;
    const allowance = allow(before);
    const recorded = graph.record?.tolerances.get(given.sampled ?? '');
    const tolerance = recorded ?? allowance.tolerance * (given.sampled === null ? 1 : loosening);
    return fitted({ ...given, allowance }, { ...allowance, tolerance }, vectors.has(before));
  });
}

/** The inputs of some of the runs that the samples make, evenly spread. */
export function sampleRuns({ nodes, samples }: Checked, most: number): Map<Node, readonly Scalar[]>[] {
  const total = Math.max(...Array.from(samples.values(), (runs) => runs.length));
  const count = Math.min(total, Math.max(1, Math.floor(most)));
  const inputs = nodes.flatMap((node) => {
    const data = inputData(node);
    return data ? [{ node, runs: samples.get(node) ?? [valuesOf(data)] }] : [];
  });
  return Array.from({ length: count }, (_, index) => {
    const run = Math.floor((index * total) / count);
    return new Map(inputs.map(({ node, runs }) => [node, runs[run % runs.length] ?? []]));
  });
}

/** A worst case through a network is far too careful. So the fits are loosened for as long as the samples come out right. */
function calibrated(graph: Rewritten, allow: Allow, goals: Goals): Rewritten {
  const gauges = [
    ...graph.outputs.flatMap(({ node }, index) =>
      (node ? gaugesOf(node) : []).map((gauge) => ({
        gauge,
        most: SHARE_ON_SAMPLES * (goals.outputs[index] ?? 0),
      })),
    ),
    ...Array.from(goals.decrypted, ([gauge, target]) => ({ gauge, most: REVEALED_LEEWAY * target })),
  ];
  const size = graph.nodes.reduce((sum, { type, length }) => sum + (type === 'data' ? 0 : length), 0);
  const runs = sampleRuns(graph, TRIAL_VALUES / size);
  const valuesIn = (inputs: (typeof runs)[number], { of }: Rewritten): (readonly Scalar[])[] | null =>
    evaluateFrom(
      inputs,
      gauges.map(({ gauge }) => of(gauge)),
    );
  const exact = runs.map((inputs) => valuesIn(inputs, graph));
  const serves = (trial: Rewritten): boolean =>
    runs.every((inputs, run) => {
      const [wanted, got] = [exact[run], valuesIn(inputs, trial)];
      return (
        wanted &&
        got &&
        gauges.every(({ most }, index) => largestGap([itemAt(wanted, index)], [itemAt(got, index)]) <= most)
      );
    });
  let best: Rewritten | null = null;
  for (let [serving, failing] = [0, MOST_LOOSENING_BITS]; failing - serving > 0.7;) {
    const bits = (serving + failing) / 2;
    const trial = withFits(graph, allow, 2 ** bits);
    if (serves(trial)) [best, serving] = [trial, bits];
    else failing = bits;
  }
  return best ?? withFits(graph, allow, 1);
}

/** Under BFV and BGV there is nothing to approximate, and no factor takes a level. */
export function simplify(checked: Checked, settings: Settings, goals: Goals | null): Rewritten {
  const given: Rewritten = { ...checked, of: (node) => node };
  if (!goals) return given;
  const allow = shareTolerances(checked, goals.decrypted, settings);
  const hasSamples =
    checked.samples.size > 0 &&
    checked.nodes.some((node) => isSecretApproximation(node) && node.sampled !== null);
  const approximated = hasSamples ? calibrated(given, allow, goals) : withFits(given, allow, 1);
  const summed = rewrite(approximated, withSumsOnly);
  return fold(summed, findVectors(summed.nodes));
}
