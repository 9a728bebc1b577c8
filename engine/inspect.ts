import { sliceSlots } from '../compiler/clear/slots.ts';
import type { Scalar } from '../formats/common/values.ts';
import { slotCount, valueBytes } from '../formats/parameters/facts.ts';
import { present } from '../formats/parameters/integers.ts';
import type { Parameters } from '../formats/parameters/model.ts';
import type { Node } from './execution/graph.ts';
import type { Machine } from './execution/machine.ts';
import type { Inspection } from './report.ts';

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
