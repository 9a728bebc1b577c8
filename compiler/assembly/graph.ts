// The array graph as plain data, for the client's part and for the checks of exported programs.
import { same } from '../clear/calls.ts';
import type { GraphNode, GraphOperation } from '../graph/model.ts';
import { type CallNode, fills, inputData, type Node, rangeOf, valuesOf } from '../graph/nodes.ts';
import { isZero } from '../interval.ts';
import { operations } from '../operations.ts';
import type { Step } from '../program.ts';

type Plain = 'add' | 'subtract' | 'multiply' | 'negate';

const AS_FORMULA: Readonly<Partial<Record<Step['op'], Plain>>> = {
  add: 'add',
  add_plain: 'add',
  add_many: 'add',
  sub: 'subtract',
  sub_plain: 'subtract',
  multiply: 'multiply',
  multiply_plain: 'multiply',
  multiply_many: 'multiply',
  negate: 'negate',
};

export class GraphWriter {
  readonly graph: GraphNode[] = [];
  private readonly indices = new Map<Node, number>();
  private readonly inputs: ReadonlyMap<Node, number>;

  constructor(nodes: readonly Node[], inputs: ReadonlyMap<Node, number>) {
    this.inputs = inputs;
    const encrypted = new Set(inputs.keys().flatMap(({ operands }) => operands));
    for (const node of nodes) if (!encrypted.has(node)) this.indexOf(node);
  }

  indexOf(node: Node): number {
    const index = this.indices.get(node) ?? this.written(node);
    this.indices.set(node, index);
    return index;
  }

  private add(node: Node, operation: GraphOperation, operands: number[] = []): number {
    const { shape, label, wraps } = node;
    return this.graph.push({ operation, operands, shape, label, range: rangeOf(node), wraps }) - 1;
  }

  private written(node: Node): number {
    if (node.type === 'data') return this.add(node, { op: 'constant', values: valuesOf(node.data) });
    if (node.type === 'call') return this.ofCall(node) ?? this.add(node, { op: 'opaque' });
    if (node.stored || node.formula.op === 'fitted') return this.add(node, { op: 'opaque' });
    return this.add(
      node,
      node.formula,
      node.operands.map((operand) => this.indexOf(operand)),
    );
  }

  /** An operand as a call of this length sees it. Null where its unused slots count, and are not known. */
  private stretched(operand: Node, call: CallNode): number | null {
    if (fills(operand) || operand.length === call.length) return this.indexOf(operand);
    if (operand.length < call.length && !isZero(operand.pad)) return null;
    const index = new Int32Array(call.length).map((_, slot) => (slot < operand.length ? slot : -1));
    return this.add(call, { op: 'gather', index }, [this.indexOf(operand)]);
  }

  private ofCall(node: CallNode): number | null {
    const data = node.data ?? inputData(node);
    if (!data) return node.encoding === 'coefficients' ? null : this.ofArithmetic(node);
    if (valuesOf(data).length !== node.length) return null;
    const input = this.inputs.get(node);
    if (input !== undefined) return this.add(node, { op: 'input', input });
    return node.data ? this.add(node, { op: 'constant', values: valuesOf(data) }) : null;
  }

  private ofArithmetic(node: CallNode): number | null {
    const { op, argument = 2 } = node;
    if (op === 'encrypt_zero')
      return this.add(node, { op: 'constant', values: Array.from({ length: node.length }, () => 0n) });
    const operands = node.operands.map((operand) => this.stretched(operand, node));
    const [first, ...others] = operands.every((operand) => operand !== null) ? operands : [];
    const plain = AS_FORMULA[op];
    if (first === undefined) return null;
    if (op === 'square' || op === 'exponentiate')
      return this.add(node, { op: 'power', exponent: BigInt(argument) }, [first]);
    if (plain === 'negate') return this.add(node, { op: plain }, [first]);
    if (plain) return others.reduce((result, next) => this.add(node, { op: plain }, [result, next]), first);
    return operations[op].clear === same ? this.add(node, { op: 'assume' }, [first]) : null;
  }
}
