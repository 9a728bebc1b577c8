import type { Interval } from '../../formats/common/values.ts';
import type { Parameters } from '../../formats/parameters/model.ts';
import type { Accuracy } from '../arrays/accuracy.ts';
import { sliceSlots } from '../clear/slots.ts';
import { naturalRange } from '../front/inputs.ts';
import {
  type CheckedOutput,
  type CheckedValue,
  itemAt,
  type Node,
  rangeOf,
  valuesOf,
} from '../graph/nodes.ts';
import { isBounded } from '../interval.ts';
import type { Lowering } from '../levels/schedule/lowering.ts';
import type { Input, NamedValue, Output, Program, Step } from '../program.ts';
import { ENCRYPTIONS, levelOf, scaleOf, sizeOf, usesRelin } from '../steps/call.ts';
import { levelAt } from '../steps/chain.ts';
import { budgetOf, switchedDown } from '../steps/noise/integer.ts';
import type { Script } from '../syntax/tree.ts';

function knownRange(node: Node | null): Interval | null {
  return node && !node.wraps && isBounded(rangeOf(node)) ? rangeOf(node) : null;
}

function namedValue(lowering: Lowering, { binding, name, span, kind, node, uses }: CheckedValue): NamedValue {
  const step = lowering.stepOf(node);
  const { commentsAbove = [], comment = null, value } = binding ?? {};
  return {
    name,
    line: span.line,
    span,
    source: value ? lowering.plan.script.text.slice(value.span.start, value.span.end) : '',
    commentsAbove,
    comment,
    kind: step || kind === 'data' ? kind : 'broken',
    step: step?.id ?? null,
    within: [],
    placement: null,
    node: null,
    shape: [1],
    length: node?.length ?? 0,
    range: knownRange(node),
    uses,
    view: node?.view ?? null,
  };
}

function inputsOf({ calls, builder, plan }: Lowering): Input[] {
  const taken = new Set<string>();
  return Array.from(calls).flatMap(([step, node]): Input[] => {
    const plain = builder.steps[step.operands[0] ?? -1];
    if (!ENCRYPTIONS.has(step.op) || !plain?.data) return [];
    const line = plan.checked.values[step.value];
    const stem = line?.node === node ? line.name : `${line?.name}_input`;
    let name = stem;
    for (let count = 2; taken.has(name); count += 1) name = `${stem}_${count}`;
    taken.add(name);
    const declared = node.options.range ?? calls.get(plain)?.options.range ?? naturalRange(plain.data);
    return [
      {
        name,
        shape: [node.length],
        values: valuesOf(plain.data),
        tiles: [{ encodeStep: plain.id, encryptStep: step.id, elements: null }],
        ranges: {
          low: Float64Array.of(rangeOf(node)[0]),
          high: Float64Array.of(rangeOf(node)[1]),
        },
        encodeStep: plain.id,
        encryptStep: step.id,
        range: declared ?? rangeOf(node),
        rangeInferred: !declared,
      },
    ];
  });
}

/** The budget that a result keeps when it is switched down to be sent. */
const SENDING_MARGIN = 10;

function lowestLevel({ chain, builder }: Lowering, step: Step): number | null {
  if (step.result.kind !== 'ciphertext') return null;
  const noise = builder.noiseOf(step);
  const { magnitude, error, budget } = step.forecast;
  const holds = (level: number): boolean => {
    if (noise)
      return (
        budgetOf(switchedDown(noise, chain, [levelOf(step), level], sizeOf(step)), chain, level) >=
        Math.max(SENDING_MARGIN, Math.min(budget ?? 0, 2 * SENDING_MARGIN) - 2)
      );
    return Math.log2(Math.max(1, magnitude + (error ?? 0)) * scaleOf(step)) + 3 < levelAt(chain, level).log;
  };
  let level = levelOf(step);
  while (level > 0 && step.result.ntt === (chain.scheme !== 'bfv') && holds(level - 1)) level -= 1;
  return level;
}

function outputOf(lowering: Lowering, output: CheckedOutput, { aim, limit }: Accuracy): Output {
  const { plan, chain } = lowering;
  const { name, span, value, node, from, to } = output;
  const step = to <= chain.slots ? lowering.stepOf(node) : null;
  const blurs = node && step && plan.meaningsUnder(chain).blurredOf(node);
  const blurred = blurs
    ? sliceSlots(blurs, from, to).flatMap((each, index) => (Number.isNaN(each) ? [index] : []))
    : [];
  const expected = plan.expected(output, chain);
  return {
    name,
    line: span.line,
    span,
    value,
    step: step?.id ?? null,
    shape: node?.fills && to === 1 ? [] : [to - from],
    placement: null,
    node: null,
    revealed: [],
    from,
    to,
    expected,
    tolerance: limit,
    aim,
    bound: aim,
    blurred,
    lowestLevel: step && lowestLevel(lowering, step),
  };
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
  const { plan, builder, circuit } = lowering;
  const accuracies = plan.accuracies(parameters);
  return {
    parameters,
    keys: keysOf(builder.steps),
    files: plan.settings.files,
    description: descriptionOf(plan.script),
    steps: builder.steps,
    values: plan.checked.values.map((value) => namedValue(lowering, value)),
    inputs: inputsOf(lowering),
    outputs: plan.checked.outputs.map((output, index) =>
      outputOf(lowering, output, itemAt(accuracies, index)),
    ),
    approximations: circuit.approximations,
    groups: [],
    graph: [],
    revealed: [],
    assumptions: [],
  };
}
