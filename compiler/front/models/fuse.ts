// Exporters spell some activations out in several nodes. As one function, each takes one polynomial and fewer levels.
// The spellings differ from one version to the next, so a group of nodes is known by what it computes.
import { Problem } from '../../../formats/common/diagnostic.ts';
import { type OnnxModel, type OnnxNode, valueCount } from '../../../formats/onnx/model.ts';
import { valuesOf } from '../../graph/nodes.ts';
import { constant } from '../apply.ts';

import { Pass, scratchSite } from './lower.ts';
import { routeTo } from './route.ts';

const ARITHMETIC = /^(Add|Sub|Mul|Div|Pow|Sqrt|CastLike|Greater|Where)$/;
const CURVES = /^(Erf|Tanh|Sigmoid|Softplus)$/;
const MOST_NODES = 16;

/** From a hundredth to a million, on both sides of zero. */
const PROBES = Array.from({ length: 140 }, (_, index) => (-1) ** index * 0.01 * 1.3 ** (index >> 1));

type Activation = Pick<OnnxNode, 'operator' | 'attributes'>;

const ACTIVATIONS: readonly Activation[] = [
  { operator: 'Gelu', attributes: new Map() },
  {
    operator: 'Gelu',
    attributes: new Map([['approximate', { numbers: [], texts: ['tanh'], tensor: null }]]),
  },
  { operator: 'Swish', attributes: new Map() },
];

/** Nodes that work value by value on `source` and on single numbers, with one curve among them. */
interface Group {
  source: string;
  nodes: OnnxNode[];
  curve: OnnxNode;
}

/** The smallest that ends in `last`. */
function groupEndingIn(model: OnnxModel, last: OnnxNode): Group | null {
  const isNumber = (name: string): boolean => {
    const shape = model.constants.get(name)?.shape;
    return shape !== undefined && shape.length <= 1 && valueCount(shape) === 1;
  };
  const open = new Set(last.outputs);
  const nodes: OnnxNode[] = [];
  for (const node of model.nodes.slice(0, model.nodes.indexOf(last) + 1).toReversed()) {
    if (!node.outputs.some((name) => open.delete(name))) continue;
    if (nodes.unshift(node) > MOST_NODES || !(ARITHMETIC.test(node.operator) || CURVES.test(node.operator)))
      break;
    for (const name of node.inputs) if (!isNumber(name)) open.add(name);
    const [[source, other], curve] = [open, nodes.find(({ operator }) => CURVES.test(operator))];
    // Each of these activations reads its x again after the curve.
    const readers = nodes.filter(({ inputs }) => inputs.includes(source ?? ''));
    if (source && !other && curve && readers.length > 1) return { source, nodes, curve };
  }
  return null;
}

/** Null where they have no value somewhere. */
function onProbes(model: OnnxModel, source: string, nodes: OnnxNode[]): number[] | null {
  const site = scratchSite();
  const part = { ...model, nodes, inputs: [{ name: source, type: 'float32' as const, shape: null }] };
  try {
    const route = routeTo(part, nodes.at(-1)?.outputs[0] ?? '');
    const result = new Pass(site, route, [constant(site, PROBES, [PROBES.length])]).result();
    return result.type === 'data' ? valuesOf(result.data).map(Number) : null;
  } catch (error) {
    if (error instanceof Problem) return null;
    throw error;
  }
}

/** The constants are 32-bit floats. */
function agree(a: number[] | null, b: number[] | null): boolean {
  return PROBES.every(
    (x, at) => Math.abs((a?.[at] ?? NaN) - (b?.[at] ?? NaN)) <= 1e-6 * Math.max(1, Math.abs(x)),
  );
}

function fusedNode(model: OnnxModel, last: OnnxNode): OnnxNode {
  const group = /^(Mul|Div|Where)$/.test(last.operator) && groupEndingIn(model, last);
  if (!group) return last;
  const { source, nodes, curve } = group;
  const others = ACTIVATIONS.map((activation) => ({
    ...last,
    ...activation,
    name: curve.name,
    inputs: [source],
  }));
  // PyTorch guards a softplus against overflow, by taking x itself where that is the same.
  if (last.operator === 'Where' && curve.operator === 'Softplus')
    others.push({ ...last, operator: 'Identity', inputs: last.inputs.slice(2) });
  const wanted = onProbes(model, source, nodes);
  return others.find((other) => agree(wanted, onProbes(model, source, nodes.with(-1, other)))) ?? last;
}

/** The nodes that are left over are on no route to an output. */
export function fused(model: OnnxModel): OnnxModel {
  return { ...model, nodes: model.nodes.map((node) => fusedNode(model, node)) };
}
