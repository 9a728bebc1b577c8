// Many simulated runs, judged as a real one is: at the outputs, after the client's part, against the cleartext.
import type { Scalar } from '../../../formats/common/values.ts';
import { gaugesOf, largestGap } from '../../arrays/client.ts';
import { type Inputs, ownRun, sampleRuns, valuesInRun } from '../../arrays/samples.ts';
import { isClient, itemAt, type Node } from '../../graph/nodes.ts';
import { isComparison } from '../../graph/operations/index.ts';
import { evaluateFrom } from '../../graph/walks.ts';
import type { Step } from '../../program.ts';
import type { Lowering } from './lowering.ts';
import { placesOf, SimulatedRuns } from './simulated-runs.ts';

/** About how many slots are worked out in all. A cleartext value costs as much as several. */
const EFFORT = 1_000_000_000;
const SLOTS_PER_VALUE = 200;
/** Past so many output values, the largest error hardly grows. */
const ENOUGH_VALUES = 4096;
const FEWEST_RUNS = 8;
/** One run in so many is on the script's own data. */
const OWN_EVERY = 4;

function runsFor({ plan: { checked } }: Lowering, effort: number): Inputs[] {
  const affordable = EFFORT / (effort + SLOTS_PER_VALUE * valuesInRun(checked));
  const fewestValues = Math.min(...checked.outputs.map(({ from, to }) => to - from));
  const samples = sampleRuns(checked, Math.max(FEWEST_RUNS, affordable));
  const count = Math.max(FEWEST_RUNS, samples.length, Math.min(affordable, ENOUGH_VALUES / fewestValues));
  const own = ownRun(checked);
  return Array.from({ length: count }, (_, run) => [
    itemAt(samples, run % samples.length),
    ...(run % OWN_EVERY === 0 ? [own] : []),
  ]).flat();
}

/** What the client decrypts in a run. NaN where a call could not be simulated. */
function decrypter(lowering: Lowering, simulated: SimulatedRuns): (inputs: Inputs) => Map<Node, Scalar[]> {
  const places = Array.from(
    lowering.plan.targets(lowering.chain).keys(),
    (node) => [node, placesOf(lowering, node)] as const,
  );
  return (inputs) => {
    const decoded = new Map<Step | undefined, Float64Array>();
    simulated.run(inputs, (step, result) => {
      if (simulated.read.has(step)) decoded.set(step, simulated.simulation.decoded(result));
    });
    return new Map(
      places.map(([node, each]) => [node, each.map(({ step, slot }) => decoded.get(step)?.[slot] ?? NaN)]),
    );
  };
}

/** The largest error of any output, over the samples and the script's own data. Null where it cannot be told. */
export function rehearsedError(lowering: Lowering): number | null {
  const { checked } = lowering.plan;
  // A secret comparison of close values may be blurred, which is no error.
  if (checked.nodes.some((node) => isComparison(node) && !isClient(node))) return null;
  const gauges = checked.outputs.flatMap(({ node }) => (node ? gaugesOf(node) : []));
  const simulated = new SimulatedRuns(lowering);
  const decrypt = decrypter(lowering, simulated);
  let largest = 0;
  for (const inputs of runsFor(lowering, simulated.effort)) {
    const [wanted, got] = [evaluateFrom(inputs, gauges), evaluateFrom(decrypt(inputs), gauges)];
    largest = Math.max(largest, wanted && got ? largestGap(wanted, got) : Infinity);
    if (largest === Infinity) return null;
  }
  return largest || null;
}
