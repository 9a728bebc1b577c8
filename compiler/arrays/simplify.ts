// The arrays stage: the passes that bring the graph down to what the layout stage knows, in their order.
import type { Scalar } from '../../formats/common/values.ts';
import type { Settings } from '../front/settings/settings.ts';
import { type Allowance, type Checked, type FormulaNode, itemAt, type Node } from '../graph/nodes.ts';
import { evaluateFrom, findVectors } from '../graph/walks.ts';
import { gaugesOf, largestGap } from './client.ts';
import { fitted } from './fit.ts';
import { fold } from './fold.ts';
import { rewrite, type Rewritten } from './rewrite.ts';
import { type Inputs, sampleRuns } from './samples.ts';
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
  const runs = sampleRuns(graph);
  const valuesIn = (inputs: Inputs, { of }: Rewritten): (readonly Scalar[])[] | null =>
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
