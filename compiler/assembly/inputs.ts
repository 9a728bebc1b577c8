import { naturalRange } from '../front/encryption.ts';
import type { Ranges } from '../graph/model.ts';
import { type CallNode, inputData, itemAt, type Node, valuesOf } from '../graph/nodes.ts';
import { hullOfRanges, uniform } from '../graph/ranges.ts';
import { Lowering } from '../levels/schedule/lowering.ts';
import type { Data, Input } from '../program.ts';

function declaredRanges({ options, operands: [plain] }: CallNode, data: Data): Ranges | undefined {
  const natural = naturalRange(data);
  return (
    options.range ??
    (plain?.type === 'call' ? plain.options.range : undefined) ??
    (natural ? uniform(natural) : undefined)
  );
}

/** The script's nodes that encrypt data, each with its input, in the order of their steps. */
export function inputsOf({ writer, plan, chain }: Lowering): Map<Node, Input> {
  const { nodes, values: lines } = plan.checked;
  const graph = plan.graphUnder(chain);
  const originals = new Map(nodes.filter(inputData).map((node) => [graph.of(node), node]));
  const taken = new Set<string>();
  const inputs = new Map<Node, Input>();
  for (const [node, encryptions] of writer.inputs) {
    const [data, original = node, line] = [inputData(node), originals.get(node), lines[node.value]];
    if (!data) continue;
    const stem = line?.node === original ? line.name : `${line?.name}_input`;
    let name = stem;
    for (let count = 2; taken.has(name); count += 1) name = `${stem}_${count}`;
    taken.add(name);
    const values = valuesOf(data);
    const declared = declaredRanges(node, data);
    const ranges = declared ?? node.ranges;
    const tiles = encryptions.map(({ encode, encrypt, elements }) => ({
      encodeStep: encode.id,
      encryptStep: encrypt.id,
      elements,
    }));
    const { encodeStep, encryptStep } = itemAt(tiles, 0);
    const shape = values.length === node.length ? node.shape : [values.length];
    const rangeInferred = !declared && node.sampled === null;
    inputs.set(original, {
      name,
      shape,
      values,
      tiles,
      encodeStep,
      encryptStep,
      ranges,
      range: hullOfRanges(ranges),
      rangeInferred,
    });
  }
  return inputs;
}
