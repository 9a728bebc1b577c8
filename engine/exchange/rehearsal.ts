import type { Compilation } from '../../compiler/compilation.ts';
import { printList, printNumber } from '../../compiler/syntax/print.ts';
import { setSettings } from '../../compiler/syntax/setting-edits.ts';
import {
  type Diagnostic,
  type Fix,
  isError,
  Problem,
  START,
  type TextEdit,
} from '../../formats/common/diagnostic.ts';
import { listed, shownRange } from '../../formats/common/words.ts';
import type { Report } from '../report.ts';
import type { Computation } from './computation.ts';
import { judged } from './expectation.ts';

/*
 * The evaluator cannot see a wrong result, and the owner cannot tell one from a right one. So the owner runs the very
 * script that will be sent, before it is sent, and holds its results against the cleartext.
 */

function declaration(text: string, { step, input }: Computation['inputs'][number]): TextEdit[] {
  if (!input?.rangeInferred) return [];
  const close = step.span.end - 1;
  const before = text.slice(step.span.start, close).replace(/#.*/g, '').trimEnd();
  return [
    { start: close, end: close, text: `${before.endsWith(',') ? '' : ','} range: ${printList(input.range)}` },
  ];
}

function undeclaredRanges({ script }: Compilation, { inputs }: Computation, why: string): Diagnostic | null {
  const open = inputs.filter(({ input }) => input?.rangeInferred);
  const [first] = open;
  if (!first) return null;
  const ranges = open.map(({ sent, input }) => `${sent.name} in ${shownRange(input?.range ?? [0, 0])}`);
  const fix: Fix = {
    title: `Declare ${listed(ranges)}`,
    edits: open.flatMap((each) => declaration(script.text, each)),
    weakens: true,
  };
  const message =
    `The evaluator must be told the range of ${listed(open.map(({ sent }) => sent.name))}. Here it is taken from the data, so it ` +
    `says something about the data, and it is not sent unasked. Declare a range that the evaluator may know. ${why}`;
  return new Problem('value-out-of-range', message, { fixes: [fix] }).at(first.step.span);
}

function undeclaredPrecision(
  { script, scheme }: Compilation,
  { outputs }: Computation,
  why: string,
): Diagnostic | null {
  const declared = script.statements.some(
    (statement) => statement.kind === 'setting' && statement.name === 'precision',
  );
  if (scheme !== 'ckks' || declared || outputs.length === 0) return null;
  const precision = printNumber(
    Number(`1e${Math.floor(Math.log10(Math.min(...outputs.map(({ tolerance }) => tolerance))))}`),
  );
  const fix: Fix = { title: `Set precision: ${precision}`, edits: setSettings(script, { precision }) };
  const message = `The evaluator must be told the precision. Here it follows from the size of the results, which the evaluator cannot know. ${why}`;
  return new Problem('precision-lost', message, { fixes: [fix] }).at(outputs[0]?.span ?? START);
}

/**
 * Why a script that is right for its owner went wrong in the rehearsal. `undeclared` is what was chosen from the data,
 * and has to be declared. Where nothing was, `otherwise` tells what happened.
 */
export function explainRehearsal(
  compilation: Compilation,
  computation: Computation,
  rehearsal: Report,
): { undeclared: Diagnostic | null; otherwise: Diagnostic } {
  const error = rehearsal.diagnostics.find(isError);
  const wrong = judged(rehearsal.outputs, computation.outputs).filter(({ status }) => status === 'wrong');
  const outcome = error ? `stops: ${error.message}` : `gets ${listed(wrong.map(({ name }) => name))} wrong.`;
  const why = `As it is, the evaluator's script ${outcome}`;
  return {
    undeclared:
      undeclaredRanges(compilation, computation, why) ?? undeclaredPrecision(compilation, computation, why),
    otherwise: new Problem(error?.code ?? 'precision-lost', why).at(computation.outputs[0]?.span ?? START),
  };
}
