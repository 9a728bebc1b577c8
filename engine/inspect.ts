import { sliceSlots } from '../compiler/clear/slots.ts';
import type { Compilation } from '../compiler/compilation.ts';
import { valuesOf } from '../compiler/graph/nodes.ts';
import { arraysOf } from '../compiler/origins.ts';
import { prepare } from '../compiler/plan.ts';
import type { NamedValue, Output, Program } from '../compiler/program.ts';
import { Problem } from '../formats/common/diagnostic.ts';
import type { Scalar } from '../formats/common/values.ts';
import { slotCount, valueBytes } from '../formats/parameters/facts.ts';
import { present } from '../formats/parameters/integers.ts';
import type { Parameters } from '../formats/parameters/model.ts';
import type { Node } from './execution/graph.ts';
import type { Machine } from './execution/machine.ts';
import type { Run } from './execution/run.ts';
import type { ArrayInspection, Inspection } from './report.ts';

const SAMPLE_BYTES = 4096;
/** What comes before the coefficients in a saved value. */
const HEAD_BYTES = { plaintext: 88, ciphertext: 113 } as const;

function sampleOf({ context, values }: Machine, node: Node): Uint8Array {
  const value = values.get(node);
  if (value.kind === 'cleartext') return new Uint8Array(value.slots.buffer).slice(0, SAMPLE_BYTES);
  const start = HEAD_BYTES[value.kind];
  return context.save(value.handle).slice(start, start + SAMPLE_BYTES);
}

export function inspectNode(machine: Machine, node: Node, step: number, parameters: Parameters): Inspection {
  const { checker } = machine;
  const [slots, twin] = [checker.slots(node), checker.twins.get(node)];
  const shown = (values: Scalar[]): Scalar[] => values.map((value) => present(value, parameters));
  return {
    step,
    values: slots && shown([...slots]),
    expected: twin && shown(sliceSlots(twin, 0, slotCount(parameters))),
    noiseBudget: checker.budget(node),
    bytes: valueBytes(parameters, node.step.result),
    sample: sampleOf(machine, node),
  };
}

/** The revealed values that the client computes a node from. */
function revealedBefore({ graph, revealed }: Program, node: number): number[] {
  const nodes = new Set([node]);
  for (const each of nodes)
    if (graph[each]?.operation.op !== 'reveal')
      for (const operand of graph[each]?.operands ?? []) nodes.add(operand);
  return revealed.flatMap((each, index) => (nodes.has(each.node) ? [index] : []));
}

/** The output that `output NAME` would be. */
function asOutput(program: Program, value: NamedValue): Output {
  const revealed = value.kind === 'client' ? revealedBefore(program, value.node ?? -1) : [];
  const step = value.step ?? program.revealed[revealed[0] ?? -1]?.placement.steps[0] ?? null;
  const unjudged = { expected: null, tolerance: 0, bound: 0, aim: 0, blurred: [], lowestLevel: null };
  return { ...value, ...unjudged, value: null, step, revealed, from: 0, to: value.length };
}

/** A compilation leaves data out, as it can be large and is seldom looked at. */
function dataOf({ script, files }: Compilation, index: number): Scalar[] | null {
  const node = prepare(script, files).plan.checked.values[index]?.node;
  return node?.type === 'data' ? valuesOf(node.data) : null;
}

export function inspectArray(run: Run, index: number): ArrayInspection {
  const value = arraysOf(run.program)[index];
  if (!value) throw new Problem('unknown-name', 'The last run has no such value.');
  const meaning = run.compilation.meanings[index];
  if (value.kind === 'data' && !meaning)
    return { shape: value.shape, values: null, expected: dataOf(run.compilation, index) };
  const { values } = run.readOutput(asOutput(run.program, value));
  return {
    shape: value.shape,
    values: values?.map((each, element) => (value.placement?.positions[element] === -2 ? NaN : each)) ?? null,
    expected: meaning ? sliceSlots(meaning, 0, value.length) : null,
  };
}
