// What the script means, on plain numbers. It reads the graph as the script wrote it, and nothing that later passes make.
import { type Diagnostic, Problem } from '../../formats/common/diagnostic.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { shownRange } from '../../formats/common/words.ts';
import { hasBatching, slotCount } from '../../formats/parameters/facts.ts';
import { present } from '../../formats/parameters/integers.ts';
import type { Parameters } from '../../formats/parameters/model.ts';
import { onClient, type Reduce, residues, unreduced } from '../clear/scalar.ts';
import { constantSlots, listSlots, sliceSlots, type Slots } from '../clear/slots.ts';
import { clearCall } from '../clear/step.ts';
import { withFrames } from '../frames.ts';
import type { Settings } from '../front/settings/settings.ts';
import {
  type Checked,
  fills,
  type FormulaNode,
  isClient,
  isOp,
  itemAt,
  type Node,
  rangeOf,
  valuesOf,
} from '../graph/nodes.ts';
import { meaningOf } from '../graph/operations/index.ts';
import { checkWithin } from '../graph/within.ts';
import { galoisStepsOf } from '../steps/galois.ts';
import { blurOf } from './blur.ts';

export interface Meanings {
  of: (node: Node) => Slots | null;
  /** The same, with NaN wherever a value hangs on a comparison that is too close to call. */
  blurredOf: (node: Node) => Slots | null;
  diagnostics: Diagnostic[];
}

/** Sees a formula's operands and result, and may change the result. */
type Review = (node: FormulaNode, operands: Scalar[][], result: Scalar[]) => Scalar[];

/** What loaded files hold, by name, where a run has decrypted them. */
type Loaded = ReadonlyMap<string, Slots>;

/** Not a copy, where that can be helped: an array may be large. */
export function elementsOf(slots: Slots, length: number): Scalar[] {
  return slots.head.length === length ? slots.head : sliceSlots(slots, 0, length);
}

function evaluateAll(
  { nodes }: Checked,
  parameters: Parameters,
  files: Loaded,
  review: Review,
): Meanings['of'] {
  const known = new Map<Node, Slots | null>();
  const usual = parameters.integers === 'modular' ? residues(parameters) : unreduced(parameters);
  const wrapping: Reduce = (value) => present(usual(value), parameters);
  const batching = hasBatching(parameters);
  const ofFormula = (node: FormulaNode, reduce: Reduce): Slots | null => {
    const operands = node.operands.map((operand) => {
      if (operand.type === 'data') return valuesOf(operand.data).map(reduce);
      const slots = known.get(operand);
      return slots ? elementsOf(slots, node.stored ? slotCount(parameters) : operand.length) : null;
    });
    if (!operands.every((operand) => operand !== null)) return null;
    // An unpacked array counts the slots of its ciphertexts, and not their lengths.
    const values = review(node, operands, meaningOf(node.formula, { operands, length: node.length, reduce }));
    return batching && fills(node)
      ? constantSlots(itemAt(values, 0))
      : listSlots(values, batching ? 'slots' : 'coefficients');
  };
  for (const node of nodes) {
    const reduce = isClient(node) ? onClient(parameters) : node.wraps ? wrapping : usual;
    if (node.type === 'formula') known.set(node, ofFormula(node, reduce));
    if (node.type !== 'call') continue;
    const operands = node.operands.map((operand) => known.get(operand) ?? null);
    const call = { ...node, galoisSteps: galoisStepsOf(node, parameters.degree) };
    known.set(
      node,
      (node.file === undefined ? null : files.get(node.file)) ??
        clearCall(call, operands, parameters, reduce),
    );
  }
  return (node) => known.get(node) ?? null;
}

function checkNode(node: Node, slots: Slots): void {
  const values = elementsOf(slots, node.length);
  const subject = node.assumed?.from === 'assume' ? itemAt(node.operands, 0) : node;
  if (node.assumed) checkWithin(values, node.assumed, subject, node.span);
  if (isClient(node) && values.some((value) => !Number.isFinite(Number(value))))
    throw new Problem(
      'value-out-of-range',
      `On this data, ${node.label} has no value: it divides by zero, or takes a root or a logarithm below zero.`,
    );
}

/** A value that has left its range takes those after it along, so only the first is named. */
function rangeErrors({ nodes }: Checked, of: Meanings['of']): Diagnostic[] {
  const astray = new Set<Node>();
  return nodes.flatMap((node) => {
    const follows = node.operands.some((operand) => astray.has(operand));
    if (follows) astray.add(node);
    const slots =
      (node.assumed?.from === 'assume' || (!follows && (node.assumed ?? isClient(node)))) && of(node);
    try {
      if (slots) checkNode(node, slots);
      return [];
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      astray.add(node);
      return [{ ...error.at(node.span), message: withFrames(error.message, node.within) }];
    }
  });
}

/** An exact comparison is a polynomial of the difference, which says nothing of the order once a side has wrapped. */
function wrappedOrders({ nodes }: Checked, parameters: Parameters): Diagnostic[] {
  const mayWrap = (node: Node): boolean =>
    (parameters.integers === 'modular' || node.wraps) &&
    rangeOf(node).some(
      (end) =>
        !Number.isFinite(end) || Number(present(BigInt(Math.round(end)), parameters)) !== Math.round(end),
    );
  return nodes.flatMap((node) => {
    const side =
      isOp(node, 'less') && !node.client && parameters.plainModulus !== null && node.operands.find(mayWrap);
    if (!side) return [];
    const message = `${side.label} may lie anywhere in ${shownRange(rangeOf(side))}, so it can wrap around the plain modulus, and wrapped values have no order. Narrow its range, or use integers: signed.`;
    return [new Problem('value-out-of-range', withFrames(message, node.within)).at(node.span)];
  });
}

export function findMeanings(
  checked: Checked,
  settings: Settings,
  parameters: Parameters,
  files: Loaded = new Map(),
): Meanings {
  const warnings: Diagnostic[] = [];
  const isReal = parameters.scheme === 'ckks';
  const of = evaluateAll(checked, parameters, files, (node, operands, result) => {
    const warning = isReal && blurOf(node, operands, settings)?.warning;
    if (warning && warnings.every(({ span }) => span.start !== warning.span.start)) warnings.push(warning);
    return result;
  });
  const blur: Review = (node, operands, result) => {
    const blurs = blurOf(node, operands, settings)?.at;
    return blurs ? result.map((value, element) => (blurs(element) ? NaN : value)) : result;
  };
  const blurredOf = warnings.length > 0 ? evaluateAll(checked, parameters, files, blur) : () => null;
  return {
    of,
    blurredOf,
    diagnostics: [...rangeErrors(checked, of), ...wrappedOrders(checked, parameters), ...warnings],
  };
}
