// What became of each layer of a model: calls of its own, a part of its neighbour's weights, or nothing at all.
import { type CheckedLayer, isClient, isOp, itemAt, type Node } from '../graph/nodes.ts';
import type { Lowered, Lowering } from '../levels/schedule/lowering.ts';
import type { Frame, ModelLayer, NamedValue } from '../program.ts';
import type { GraphWriter } from './graph.ts';
import { placementOf } from './placements.ts';

type Fate = Pick<ModelLayer, 'runs' | 'foldedInto'>;

function frameOf({ within }: Pick<Node, 'within'>): Frame | undefined {
  return within.at(-1);
}

function readersIn(nodes: readonly Node[]): (node: Node) => Node[] {
  const reads = nodes.flatMap((reader) => reader.operands.map((operand) => ({ reader, operand })));
  const byOperand = Map.groupBy(reads, ({ operand }) => operand);
  return (node) => byOperand.get(node)?.map(({ reader }) => reader) ?? [];
}

/** What a node is another shape of. */
function unshaped(node: Node): Node {
  const isReshape = isOp(node, 'gather') && !node.formula.index && node.operands.length === 1;
  return isReshape ? unshaped(itemAt(node.operands, 0)) : node;
}

class LayerWriter {
  private readonly lowering: Lowering;
  private readonly of: (node: Node) => Node;
  private readonly written: Map<Frame | undefined, Node[]>;
  private readonly simplified: Map<Frame | undefined, Node[]>;
  private readonly readers: (node: Node) => Node[];
  private readonly simplifiedReaders: (node: Node) => Node[];
  /** The layers that have calls, each with its index. */
  private readonly working: Map<Frame | undefined, number>;

  constructor(lowering: Lowering, layers: readonly CheckedLayer[]) {
    const { plan, chain, scheduler } = lowering;
    const { nodes } = plan.checked;
    const graph = plan.graphUnder(chain);
    const groups = [...scheduler.groups.keys()];
    const busy = new Set(
      lowering.builder.steps.map(({ group }) => frameOf(groups[group ?? -1]?.node ?? { within: [] })),
    );
    this.lowering = lowering;
    this.of = graph.of;
    [this.written, this.simplified] = [Map.groupBy(nodes, frameOf), Map.groupBy(graph.nodes, frameOf)];
    [this.readers, this.simplifiedReaders] = [readersIn(nodes), readersIn(graph.nodes)];
    this.working = new Map(
      layers.flatMap((layer, index) => (busy.has(frameOf(layer)) ? [[frameOf(layer), index]] : [])),
    );
  }

  /** Factors and shifts go into the map before them where there is one, and else into the next layer that works. */
  private hostOf({ node }: CheckedLayer): number | null {
    const own = this.of(node);
    const map = [own, ...(isOp(own, 'add') ? own.operands : [])].find((each) => isOp(each, 'linear'));
    const reached = new Set([map ?? node, node]);
    for (const each of reached) {
      const host = this.working.get(frameOf(each));
      if (host !== undefined) return host;
      for (const reader of this.readers(each)) reached.add(reader);
    }
    return null;
  }

  fateOf(layer: CheckedLayer): Fate {
    if (this.working.has(frameOf(layer))) return { runs: 'encrypted', foldedInto: null };
    if (isClient(layer.node)) return { runs: 'client', foldedInto: null };
    const made = this.written.get(frameOf(layer)) ?? [];
    if (made.every((node) => isOp(node, 'gather'))) return { runs: 'free', foldedInto: null };
    return { runs: 'folded', foldedInto: this.hostOf(layer) };
  }

  /** The last of its nodes that lies in ciphertexts. The shift that ends a map may carry the next layer's name. */
  heldBy(layer: CheckedLayer): { node: Node; lowered: Lowered; isOwn: boolean } | null {
    const result = unshaped(this.of(layer.node));
    const inner = this.working.has(frameOf(layer)) ? (this.simplified.get(frameOf(layer)) ?? []) : [];
    const shifts = inner.flatMap(this.simplifiedReaders).filter((reader) => isOp(reader, 'add'));
    for (const node of [result, ...inner.toReversed(), ...shifts]) {
      const lowered = isClient(node) ? null : this.lowering.heldOf(node);
      if (lowered) return { node, lowered, isOwn: node === result };
    }
    return null;
  }
}

export function layersOf(
  lowering: Lowering,
  graph: GraphWriter,
  values: readonly NamedValue[],
): ModelLayer[] {
  const { plan, chain } = lowering;
  const layers = plan.checked.layers.filter(({ value, node }) =>
    [value, node.value].every((line) => values[line]?.kind !== 'broken'),
  );
  if (layers.length === 0) return [];
  const writer = new LayerWriter(lowering, layers);
  return layers.map((layer) => {
    const { within, frame, task, value, node } = layer;
    const held = writer.heldBy(layer);
    const { shape, length } = held && held.node.length !== node.length ? held.node : node;
    const result: NamedValue = {
      ...itemAt(values, value),
      name: frame.name,
      within,
      kind: isClient(node) && !held ? 'client' : 'formula',
      step: held?.lowered.steps.at(-1)?.id ?? null,
      placement: held && placementOf(held.lowered, length, chain.slots),
      node: graph.indexOf(node),
      shape,
      length,
      range: null,
      view: null,
    };
    return {
      frame,
      task,
      value,
      shape: node.shape,
      ...writer.fateOf(layer),
      result,
      isExact: held?.isOwn ?? true,
    };
  });
}
