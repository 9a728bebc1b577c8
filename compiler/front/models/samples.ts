// Asks for samples, where a network would be compiled for its worst case.
import type { Diagnostic, Fix } from '../../../formats/common/diagnostic.ts';
import { inputData, type Node } from '../../graph/nodes.ts';
import { sameShape } from '../../graph/shapes.ts';
import { ancestry } from '../../graph/walks.ts';
import { allExpressions, type Expression } from '../../syntax/tree.ts';
import type { Scope, Site } from '../scope.ts';

/** Fewer rows say too little of the ranges. */
const FEWEST_SAMPLES = 10;

function dataWrittenFor({ lines }: Scope, input: Node): Expression | undefined {
  const binding = lines.values[input.value]?.binding;
  const call = binding && allExpressions([binding]).find(({ span }) => span.start === input.span.start);
  return call?.kind === 'call' ? call.args[0] : undefined;
}

/** Where the input is a named array of many rows, or a part of one. */
function fixesFor(scope: Scope, input: Node): Fix[] {
  const first = dataWrittenFor(scope, input);
  const whole = first?.kind === 'index' ? first.operand : first;
  if (!first || whole?.kind !== 'name') return [];
  const rows = scope.names.values.get(whole.name)?.value;
  const [count = 0, ...row] = rows?.type === 'data' ? rows.shape : [];
  if (count < FEWEST_SAMPLES || ![input.shape, input.shape.slice(1)].some((shape) => sameShape(shape, row)))
    return [];
  const edit = { start: first.span.end, end: first.span.end, text: `, samples: ${whole.name}` };
  return [
    {
      title: `Take ${whole.name} as the samples, which makes their ranges public`,
      edits: [edit],
      weakens: true,
    },
  ];
}

export function askForSamples({ scope, span }: Site, given: readonly Node[]): void {
  const inputs = ancestry(given).filter((node) => inputData(node) && node.sampled === null);
  const isAsked = scope.diagnostics.some(
    (each) => each.code === 'no-samples' && each.span.start === span.start,
  );
  if (!inputs[0] || isAsked) return;
  const message = `${inputs[0].label} has no samples, so each layer is sized for the worst that its ranges allow, which takes far larger parameters. Give it typical inputs, as in encrypt(…, samples: training_rows).`;
  const warning: Diagnostic = {
    code: 'no-samples',
    severity: 'warning',
    span,
    message,
    fixes: fixesFor(scope, inputs[0]),
  };
  scope.diagnostics.push(warning);
}
