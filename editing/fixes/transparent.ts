import { largestOf } from '../../compiler/arrays/accuracy.ts';
import { wrapped } from '../../compiler/front/problems.ts';
import { replacement } from '../../compiler/front/problems.ts';
import { valuesOf } from '../../compiler/graph/nodes.ts';
import type { Step } from '../../compiler/program.ts';
import { printScale } from '../../compiler/syntax/print.ts';
import type { Fix } from '../../formats/common/diagnostic.ts';
import { topLevel } from '../../formats/parameters/facts.ts';
import type { Parameters } from '../../formats/parameters/model.ts';
import { callAt, encodeCallOf, encodingOf, settingOptions, type RefusalSite } from './site.ts';

function zeroLike({ result }: Step, parameters: Parameters, length: number): string {
  const options = [
    length > 1 && `length: ${length}`,
    result.level !== topLevel(parameters) && `level: ${result.level}`,
    result.scale !== null && result.scale !== parameters.scale && `scale: ${printScale(result.scale)}`,
  ];
  return `encrypt_zero(${options.filter(Boolean).join(', ')})`;
}

/** The digits that a constant keeps, in bits, at a scale that is chosen for it. */
const CONSTANT_BITS = 20;

function sizeOfData(plain: Step | undefined): number {
  return plain?.data ? largestOf(valuesOf(plain.data)) : 0;
}

/** A constant that only rounds to zero needs a scale at which it does not. */
function largerScaleFixes({ script, chain }: RefusalSite, plain: Step, size: number): Fix[] {
  const call = encodeCallOf(script, plain);
  const scale = printScale(Math.max(chain.scale ?? 1, 2 ** (CONSTANT_BITS - Math.floor(Math.log2(size)))));
  return call
    ? [{ title: `Encode ${plain.label} at the scale ${scale}`, edits: settingOptions(call, { scale }) }]
    : [];
}

/** A transparent result need not be zero: (x + 1) - x is not. Such a one gets fresh randomness, and keeps its value. */
export function transparentFixes(site: RefusalSite): Fix[] {
  const { script, chain: parameters, steps, step } = site;
  const [first] = callAt(script, step.span)?.args ?? [];
  if (!first || step.reason !== null) return [];
  const plain = step.op === 'multiply_plain' ? encodingOf(site, steps[step.operands[1] ?? -1]) : undefined;
  const size = sizeOfData(plain);
  if (plain && size > 0 && parameters.scheme === 'ckks') return largerScaleFixes(site, plain, size);
  const isZero = step.op === 'multiply_plain' || (step.op === 'sub' && step.operands[0] === step.operands[1]);
  if (isZero)
    return [replacement('Use an encrypted zero', step.span, zeroLike(step, parameters, step.result.length))];
  const operand = first.kind === 'list' ? (first.items[0] ?? first) : first;
  return [
    wrapped('Add an encrypted zero first', operand.span, 'add(', `, ${zeroLike(step, parameters, 1)})`),
  ];
}
