import type { Parameters } from '../../formats/parameters/model.ts';
import { type Checked, type CheckedValue, isOp, itemAt, type Node } from '../graph/nodes.ts';
import type { Lowered, Lowering } from '../levels/schedule/lowering.ts';
import type { Assumption, NamedValue, Program, Step } from '../program.ts';
import { usesRelin } from '../steps/call.ts';
import type { Script } from '../syntax/tree.ts';
import { GraphWriter } from './graph.ts';
import { inputsOf } from './inputs.ts';
import { layersOf } from './layers.ts';
import { knownRange, OutputWriter } from './outputs.ts';
import { placementOf } from './placements.ts';

function namedValue(
  lowering: Lowering,
  graph: GraphWriter,
  outputs: OutputWriter,
  line: CheckedValue,
): NamedValue {
  const { binding, name, span, sourceSpan, within, kind, node, uses } = line;
  const { plan, chain, circuit } = lowering;
  const lowered = lowering.resultOf(node);
  const staysData = node?.type === 'call' && !circuit.hasSteps(plan.graphUnder(chain).of(node));
  const isWhole = kind === 'client' ? node && outputs.sourcesOf(node) : (lowered ?? kind === 'data');
  return {
    name,
    line: span.line,
    span,
    within,
    uses,
    source: sourceSpan ? plan.script.text.slice(sourceSpan.start, sourceSpan.end) : '',
    commentsAbove: binding?.commentsAbove ?? [],
    comment: binding?.comment ?? null,
    kind: staysData ? 'data' : isWhole ? kind : 'broken',
    ...contentsOf(node, lowered, graph, chain.slots),
  };
}

type Holding = Pick<NamedValue, 'step' | 'placement' | 'node' | 'shape' | 'length' | 'range' | 'view'>;

function contentsOf(node: Node | null, lowered: Lowered | null, graph: GraphWriter, slots: number): Holding {
  if (!node)
    return { step: null, placement: null, node: null, shape: [], length: 0, range: null, view: null };
  const { shape, length, view } = node;
  const placement = lowered?.located ? placementOf(lowered, length, slots) : null;
  return {
    step: lowered?.steps.at(-1)?.id ?? null,
    placement,
    node: graph.indexOf(node),
    shape,
    length,
    range: knownRange(node),
    view,
  };
}

function assumptionsOf({ nodes }: Checked, graph: GraphWriter): Assumption[] {
  return nodes.flatMap((node) => {
    if (!node.assumed) return [];
    const { label } = isOp(node, 'assume') ? itemAt(node.operands, 0) : node;
    return [
      {
        node: graph.indexOf(node),
        label,
        span: node.span,
        ranges: node.assumed.ranges,
        from: node.assumed.from,
      },
    ];
  });
}

function keysOf(steps: readonly Step[]): Program['keys'] {
  const ready = steps.filter((step) => step.status === 'ready');
  const uses = (...ops: Step['op'][]): boolean => ready.some((step) => ops.includes(step.op));
  return {
    public: uses('encrypt', 'encrypt_zero'),
    secret: uses('encrypt_symmetric', 'decrypt'),
    relin: ready.some(usesRelin),
    galoisSteps: [...new Set(ready.flatMap((step) => step.galoisSteps ?? []))].toSorted((a, b) => a - b),
  };
}

function descriptionOf({ statements: [first], comments }: Script): string[] {
  const above = comments
    .filter((comment) => comment.span.start < (first?.span.start ?? Infinity))
    .map((comment) => comment.text);
  return first?.kind === 'binding' ? above.slice(0, above.length - first.commentsAbove.length) : above;
}

export function assemble(lowering: Lowering, parameters: Parameters): Program {
  const { plan, builder, circuit, scheduler } = lowering;
  const [accuracies, precisions] = [plan.accuracies(parameters), plan.precisions(parameters)];
  const inputs = inputsOf(lowering);
  const graph = new GraphWriter(
    plan.checked.nodes,
    new Map(inputs.keys().map((node, index) => [node, index])),
  );
  const outputs = new OutputWriter(lowering, graph);
  const values = plan.checked.values.map((value) => namedValue(lowering, graph, outputs, value));
  return {
    parameters,
    keys: keysOf(builder.steps),
    files: plan.settings.files,
    description: descriptionOf(plan.script),
    steps: builder.steps,
    values,
    inputs: [...inputs.values()],
    outputs: plan.checked.outputs.map((output, index) =>
      outputs.output(output, itemAt(accuracies, index), itemAt(precisions, index)),
    ),
    approximations: circuit.approximations,
    groups: Array.from(scheduler.groups.keys(), ({ kind, node: { label, shape, within } }) => ({
      kind,
      label,
      shape,
      within,
    })),
    layers: layersOf(lowering, graph, values),
    revealed: outputs.revealed,
    assumptions: assumptionsOf(plan.checked, graph),
    graph: graph.graph,
  };
}
