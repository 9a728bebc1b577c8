// Which nodes an output needs, and where each runs. Nothing is computed for this.
import { isDiscrete, type OnnxModel, type OnnxNode } from '../../../formats/onnx/model.ts';
import type { ValueKinds } from './layer.ts';
import type { Facts } from './operators/entry.ts';
import type { ModelTask } from '../../program.ts';
import { OPERATORS } from './operators/index.ts';
import { taskOf } from './task.ts';
import { whyUnsupported } from './unsupported.ts';

export interface Stop {
  node: OnnxNode;
  /** `closes`: it reads encrypted values, and the client does the function that it ends in. */
  place: 'constant' | 'encrypted' | 'closes' | 'client';
  refusal: string | null;
}

export interface Route extends ValueKinds {
  model: OnnxModel;
  output: string;
  task: ModelTask | null;
  stops: Stop[];
}

const kindOf = ({ operator }: OnnxNode): string => OPERATORS.get(operator)?.kind ?? 'layer';

/** The first that is not a label. */
export function usualOutput({ outputs }: OnnxModel): string {
  return (outputs.find(({ type }) => !isDiscrete(type)) ?? outputs[0])?.name ?? '';
}

/** The inputs whose values, and not only shapes or types, go into the result. */
function valuesRead(node: OnnxNode): string[] {
  return kindOf(node) === 'shape' ? [] : node.inputs.slice(0, node.operator === 'CastLike' ? 1 : undefined);
}

/** These values, and all that are computed from them. */
function downstream(nodes: readonly OnnxNode[], values: readonly string[]): Set<string> {
  const reached = new Set(values);
  for (const node of nodes)
    if (valuesRead(node).some((name) => reached.has(name)))
      for (const name of node.outputs) reached.add(name);
  reached.delete('');
  return reached;
}

function upstream(nodes: readonly OnnxNode[], values: readonly string[], reads = valuesRead): Set<string> {
  const reached = new Set(values);
  for (const node of nodes.toReversed())
    if (node.outputs.some((name) => name && reached.has(name)))
      for (const name of reads(node)) reached.add(name);
  reached.delete('');
  return reached;
}

/** A closing function stays encrypted if a layer follows it, or if its result meets an encrypted value. */
function closersAmong(
  candidates: OnnxNode[],
  nodes: readonly OnnxNode[],
  varying: ReadonlySet<string>,
): OnnxNode[] {
  const revealed = downstream(
    nodes,
    candidates.flatMap(({ outputs }) => outputs),
  );
  const isSecret = (name: string): boolean => varying.has(name) && !revealed.has(name);
  const clashes = nodes.filter((node) => kindOf(node) === 'layer' || valuesRead(node).some(isSecret));
  const secret = upstream(nodes, clashes.flatMap(valuesRead));
  const left = candidates.filter(({ outputs }) => !outputs.some((name) => secret.has(name)));
  return left.length < candidates.length ? closersAmong(left, nodes, varying) : left;
}

function refusalOf(facts: Facts): string | null {
  const { node, varies, onClient } = facts;
  const operator = OPERATORS.get(node.operator);
  const isConstant = !node.inputs.some((_, input) => varies(input));
  const isMisplaced = operator?.kind === 'constant' || (operator?.kind === 'clear' && !onClient);
  if (!operator || (isMisplaced && !isConstant)) return whyUnsupported(node.operator).refusal;
  const odd = node.inputs.findIndex((_, input) => input >= (operator.varying ?? Infinity) && varies(input));
  if (odd >= 0) return `needs a constant as input ${odd + 1}, and that is computed from the data`;
  return operator.refusal?.(facts) || null;
}

export function routeTo(model: OnnxModel, output: string): Route {
  const needed = upstream(model.nodes, [output], ({ inputs }) => inputs);
  const nodes = model.nodes.filter(({ outputs }) => outputs.some((name) => needed.has(name)));
  const varying = downstream(
    nodes,
    model.inputs.map(({ name }) => name),
  );
  const typed = [...model.inputs, ...Array.from(model.constants, ([name, { type }]) => ({ name, type }))];
  const whole = new Set(typed.filter(({ type }) => isDiscrete(type)).map(({ name }) => name));
  const factsOf = (node: OnnxNode, onClient = false): Facts => ({
    node,
    onClient,
    varies: (input) => varying.has(node.inputs[input] ?? ''),
    isWhole: (input) => whole.has(node.inputs[input] ?? ''),
    wants: (index) => needed.has(node.outputs[index] ?? ''),
  });
  const isVarying = ({ outputs }: OnnxNode): boolean => outputs.some((name) => varying.has(name));
  const canClose = (node: OnnxNode): boolean =>
    kindOf(node) === 'closing' || (OPERATORS.get(node.operator)?.closes?.(factsOf(node)) ?? false);
  const closers = closersAmong(nodes.filter(isVarying).filter(canClose), nodes, varying);
  const revealed = downstream(
    nodes,
    closers.flatMap(({ outputs }) => outputs),
  );
  const stops = nodes.map((node): Stop => {
    const facts = factsOf(
      node,
      valuesRead(node).some((name) => revealed.has(name)),
    );
    for (const [index, name] of node.outputs.entries())
      if (OPERATORS.get(node.operator)?.whole?.(facts, index) ?? facts.isWhole(0)) whole.add(name);
    const place = facts.onClient ? 'client' : closers.includes(node) ? 'closes' : 'encrypted';
    return { node, place: isVarying(node) ? place : 'constant', refusal: refusalOf(facts) };
  });
  const shapes = nodes.filter((node) => kindOf(node) === 'shape').flatMap(({ outputs }) => outputs);
  return {
    model,
    output,
    task: taskOf(model),
    stops,
    needed,
    varying,
    whole,
    measured: downstream(nodes, shapes),
  };
}
