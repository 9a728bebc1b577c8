import type { Checked, FormulaNode, Node } from '../graph/nodes.ts';
import { ancestry } from '../graph/walks.ts';

/** A graph that passes have changed, and where the script's own nodes went. */
export interface Rewritten extends Checked {
  of: (original: Node) => Node;
}

/** `change` sees each secret formula with its operands already changed, and the node that it was. */
export function rewrite(
  graph: Rewritten,
  change: (node: FormulaNode, before: FormulaNode) => Node,
): Rewritten {
  const changed = new Map<Node, Node>();
  const of = (node: Node): Node => changed.get(node) ?? node;
  for (const node of graph.nodes) {
    const same = node.operands.every((operand) => of(operand) === operand);
    const moved = same ? node : { ...node, operands: node.operands.map(of) };
    changed.set(
      node,
      moved.type === 'formula' && node.type === 'formula' && !node.client ? change(moved, node) : moved,
    );
  }
  const values = graph.values.map((value) => ({ ...value, node: value.node && of(value.node) }));
  return {
    ...graph,
    nodes: ancestry(values.flatMap(({ node }) => node ?? [])).filter(({ type }) => type !== 'data'),
    values,
    outputs: graph.outputs.map((output) => ({ ...output, node: output.node && of(output.node) })),
    of: (original) => of(graph.of(original)),
  };
}
