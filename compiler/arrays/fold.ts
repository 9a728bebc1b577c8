// The pass that folds neighbouring linear maps, factors and shifts into one map, which saves a level for each.
import { derived, derivedData } from '../graph/derived.ts';
import type { Ranges } from '../graph/model.ts';
import { type FormulaNode, isOp, itemAt, type Node } from '../graph/nodes.ts';
import { pairRanges } from '../graph/ranges.ts';
import { minus } from '../interval.ts';
import {
  type AffineMap,
  at,
  branchesOf,
  type Reach,
  reweighted,
  type Scaling,
  scalingOf,
  stepBack,
  suits,
  summed,
  zipped,
} from './affine.ts';
import { rewrite, type Rewritten } from './rewrite.ts';

class Folder {
  /** The nodes that nothing else reads, and that have no name to be looked at by. */
  readonly hidden = new Set<Node>();
  /** How many read each of the other nodes that have no name. */
  readonly readers = new Map<Node, number>();

  /** The node with what lies before it folded in, or null where that saves no level. */
  fold(node: FormulaNode): Node | null {
    if (isOp(node, 'linear')) {
      const map = this.reachingBack({
        source: itemAt(node.operands, 0),
        matrix: node.formula.matrix,
        shifts: [0],
        saves: false,
      });
      return map && this.nodeOf(node, map);
    }
    const scaling = scalingOf(node);
    return scaling?.factors.some((factor) => Math.abs(factor) !== 1)
      ? this.scaled(node, scaling, false)
      : null;
  }

  /** As far back as the last node that saves a level. */
  private reachingBack(map: Reach, isOwn = this.hidden.has(map.source)): Reach | null {
    if (!isOwn) return null;
    const here = { ...map, saves: false };
    const single = stepBack(here);
    const next = single ?? this.joined(here);
    if (!next) return null;
    // Where all that read a node are branches of this map, the node is the map's own.
    const isNextOwn =
      this.hidden.has(next.source) ||
      (!single && this.readers.get(next.source) === map.source.operands.length);
    return this.reachingBack(next, isNextOwn) ?? (next.saves ? next : null);
  }

  /** Branches that part from one node, as those of a ColumnTransformer do, are one map on it. */
  private joined(map: Reach): Reach | null {
    const starts = branchesOf(map)?.map((branch) => this.startOf(branch)) ?? [];
    return new Set(starts.map(({ source }) => source)).size === 1 ? summed(starts, map.shifts) : null;
  }

  private startOf(map: Reach): Reach {
    const next = this.hidden.has(map.source) ? (stepBack(map) ?? this.joined(map)) : null;
    return next ? this.startOf(next) : map;
  }

  /** `saves` is set once the factors have met others. */
  private scaled(node: FormulaNode, { source, factors, shifts }: Scaling, saves: boolean): Node | null {
    const inner = this.hidden.has(source) ? scalingOf(source) : null;
    if (inner) {
      const moved = zipped(inner.shifts, factors, (a, b) => a * b);
      const joined = {
        source: inner.source,
        factors: zipped(inner.factors, factors, (a, b) => a * b),
        shifts: zipped(moved, shifts, (a, b) => a + b),
      };
      return this.scaled(node, joined, saves || inner.factors.some((factor) => Math.abs(factor) !== 1));
    }
    if (this.hidden.has(source) && isOp(source, 'linear') && suits(factors, source.formula.matrix.rows))
      return this.nodeOf(
        node,
        {
          source: itemAt(source.operands, 0),
          matrix: reweighted(source.formula.matrix, (row) => at(factors, row)),
          shifts,
        },
        source,
      );
    if (!saves) return null;
    return this.shifted(node, shifts, (ranges) =>
      derived(node, { op: 'multiply' }, [source, derivedData(node, factors)], node.shape, { ranges }),
    );
  }

  /** The work is put down to the layer that has the weights, and not to one whose factors joined them. */
  private nodeOf(node: FormulaNode, { source, matrix, shifts }: AffineMap, layer: Node = node): Node {
    const { label, within } = layer.within.at(-1)?.kind === 'layer' ? layer : node;
    return this.shifted(node, shifts, (ranges) =>
      derived(node, { op: 'linear', matrix }, [source], node.shape, { ranges, label, within }),
    );
  }

  private shifted(node: FormulaNode, shifts: number[], make: (ranges: Ranges) => Node): Node {
    if (shifts.every((shift) => shift === 0)) return make(node.ranges);
    const data = derivedData(node, shifts);
    const inner = make(pairRanges(node.ranges, data.ranges, minus));
    this.hidden.add(inner);
    return derived(node, { op: 'add' }, [inner, data], node.shape, { ranges: node.ranges });
  }
}

/** Lists are left as they are: there the terms' own algebra does this. */
export function fold(graph: Rewritten, vectors: ReadonlySet<Node>): Rewritten {
  const named = new Set(graph.values.map(({ node }) => node));
  const readers = Map.groupBy(
    graph.nodes.flatMap(({ operands }) => operands),
    (operand) => operand,
  );
  const folder = new Folder();
  return rewrite(graph, (node, before) => {
    const result = (vectors.has(before) && before.sampled === null ? null : folder.fold(node)) ?? node;
    const count = named.has(before) ? 0 : (readers.get(before)?.length ?? 0);
    if (count === 1) folder.hidden.add(result);
    if (count > 1) folder.readers.set(result, count);
    return result;
  });
}
