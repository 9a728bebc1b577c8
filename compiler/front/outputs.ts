import { shown } from '../../formats/common/words.ts';
import { type CheckedOutput, isClient, itemAt, type Node } from '../graph/nodes.ts';
import type { Expression, Index, OutputItem } from '../syntax/tree.ts';
import { asInteger, asNode } from './arguments.ts';
import { encodeData } from './inputs.ts';
import { bindLine, evaluate, nodeOf } from './interpreter.ts';
import { problem } from './problems.ts';
import type { Argument, Scope } from './scope.ts';

type Reported = Pick<CheckedOutput, 'node' | 'from' | 'to' | 'shape' | 'value'>;

/** Data that is output goes through SEAL's encoder, so that shown values are always read back from SEAL. */
function wholeLine(scope: Scope, name: string, expression: Expression): Reported {
  const given = asNode(evaluate(scope, expression));
  const [value = -1] = scope.names.values.get(name)?.lines ?? [];
  const line = scope.lines.values[value];
  if (!line || (line.node !== given && line.node?.type !== 'call') || line.name !== name)
    return asLine(scope, { name, value: expression, span: expression.span, binds: false });
  if (line.node?.type === 'data')
    line.node = Object.assign(encodeData({ scope, span: line.span }, 'encode', line.node, {}), {
      value,
      label: name,
    });
  const node = line.node ?? given;
  return { node, value, from: 0, to: node.length, shape: node.shape };
}

/** A formula in an output is a line of its own. */
function asLine(scope: Scope, { name, value, span, binds }: Omit<OutputItem, 'nameSpan'>): Reported {
  const head = { binding: null, name, span, sourceSpan: value.span };
  const work = (): Node => {
    const node = asNode(evaluate(scope, value));
    return node.type === 'data' ? encodeData({ scope, span }, 'encode', node, {}) : node;
  };
  if (binds) bindLine(scope, head, work);
  else scope.lines.add({ ...head, within: [] }, work);
  const { values } = scope.lines;
  const { node } = itemAt(values, values.length - 1);
  return { node, value: values.length - 1, from: 0, to: node?.length ?? 0, shape: node?.shape ?? [] };
}

/** The one or two ends that are written. None for an index that is no plain position or slice. */
function endsOf(index: Index | undefined): (Expression | null | undefined)[] {
  if (index?.kind === 'at') return [index.value];
  return index?.kind === 'slice' && !index.step ? [index.from, index.to] : [];
}

function listIndexed(scope: Scope, operand: Expression, name: string): Node | null {
  const list =
    operand.kind === 'name' && operand.name === name ? nodeOf(evaluate(scope, operand).value) : null;
  return list && list.shape.length <= 1 && !isClient(list) ? list : null;
}

/** `output a[0:8]` of a list reads those slots as they are, also past its length. Null for any other index. */
function slotsOf(scope: Scope, { name, value, span }: OutputItem): Reported | null {
  if (value.kind !== 'index') return null;
  const list = listIndexed(scope, value.operand, name);
  if (!list || value.indices.length > 1) return null;
  const given = endsOf(value.indices[0]).map((end) => end && evaluate(scope, end));
  const isNumber = ({ value }: Argument): boolean => value.type === 'data' && value.shape.length === 0;
  if (given.length === 0 || !given.every((end) => !end || isNumber(end))) return null;
  const [from = 0, end = list.length] = given.map((each) => (each ? Number(asInteger(each)) : undefined));
  const to = given.length === 1 ? from + 1 : end;
  if (from < 0 || to < 0) return null;
  if (from < to)
    return {
      ...wholeLine(scope, name, value.operand),
      from,
      to,
      shape: given.length === 1 ? [] : [to - from],
    };
  throw problem(
    'value-out-of-range',
    span,
    `${name}[${shown(from)}:${shown(to)}] holds no slots. A slice counts from 0 and leaves out its end, as in ${name}[0:8].`,
  );
}

export function checkOutput(scope: Scope, item: OutputItem): Reported {
  if (item.binds) return asLine(scope, item);
  if (item.value.kind === 'name') return wholeLine(scope, item.name, item.value);
  return slotsOf(scope, item) ?? asLine(scope, item);
}
