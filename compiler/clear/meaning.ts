import type { Diagnostic } from '../../formats/common/diagnostic.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { shown } from '../../formats/common/words.ts';
import { hasBatching } from '../../formats/parameters/facts.ts';
import { present } from '../../formats/parameters/integers.ts';
import type { Parameters } from '../../formats/parameters/model.ts';
import { isComparison, resolutionOf } from '../arrays/tolerance.ts';
import { reporting } from '../front/check.ts';
import { checkWithin } from '../front/inputs.ts';
import type { Settings } from '../front/settings/settings.ts';
import {
  type Checked,
  type FormulaNode,
  itemAt,
  type Node,
  pairOf,
  valuesOf,
  zipped,
} from '../graph/nodes.ts';
import { galoisStepsOf } from '../steps/galois.ts';
import { clearFormula } from './formulas.ts';
import { type Reduce, residues, unreduced } from './scalar.ts';
import { constantSlots, listSlots, sliceSlots, type Slots } from './slots.ts';
import { clearCall } from './step.ts';

/** What the script means, on plain numbers. It reads the checked syntax tree, and nothing that the compiler makes. */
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

function evaluateAll(
  { nodes }: Checked,
  parameters: Parameters,
  files: Loaded,
  review: Review,
): (node: Node) => Slots | null {
  const known = new Map<Node, Slots | null>();
  const usual = parameters.integers === 'modular' ? residues(parameters) : unreduced(parameters);
  const wrapping: Reduce = (value) => present(usual(value), parameters);
  const batching = hasBatching(parameters);
  const valuesFor = (node: Node, reduce: Reduce): Scalar[] | null => {
    const slots = known.get(node);
    if (node.type === 'data') return valuesOf(node.data).map(reduce);
    return slots ? sliceSlots(slots, 0, node.length) : null;
  };
  const ofFormula = (node: FormulaNode, reduce: Reduce): Slots | null => {
    const operands = node.operands.map((operand) => valuesFor(operand, reduce));
    if (!operands.every((operand) => operand !== null)) return null;
    const values = review(node, operands, clearFormula(node.formula, operands, reduce));
    return batching && node.fills
      ? constantSlots(itemAt(values, 0))
      : listSlots(values, batching ? 'slots' : 'coefficients');
  };
  for (const node of nodes) {
    const reduce = node.wraps ? wrapping : usual;
    if (node.type === 'formula') known.set(node, ofFormula(node, reduce));
    if (node.type !== 'call') continue;
    const operands = node.operands.map((operand) => known.get(operand) ?? null);
    known.set(
      node,
      (node.file === undefined ? null : files.get(node.file)) ??
        clearCall(
          { ...node, galoisSteps: galoisStepsOf(node, parameters.degree) },
          operands,
          parameters,
          reduce,
        ),
    );
  }
  return (node) => known.get(node) ?? null;
}

function gapsOf(operands: Scalar[][]): number[] {
  const [a, b] = pairOf(operands);
  return zipped(a, operands.length === 1 ? [0] : b, (x, y) => Math.abs(Number(x) - Number(y)));
}

/** Values that are exactly the resolution apart are told apart, though floats may put them a hair closer. */
function isTooClose(gap: number, resolution: number): boolean {
  return gap < resolution * (1 - 1e-9);
}

function tooClose(node: FormulaNode, gaps: number[], resolution: number): Diagnostic | null {
  const index = gaps.findIndex((gap) => isTooClose(gap, resolution));
  if (index < 0) return null;
  const gap = itemAt(gaps, index);
  const what =
    node.operands.length === 1
      ? `the value is ${shown(gap)} from zero`
      : `the two sides differ by ${shown(gap)}`;
  const cure =
    gap === 0 ? 'Equal values come out halfway.' : 'Set a finer resolution, which takes more levels.';
  const message = `At index ${index} ${what}, which is under the resolution ${shown(resolution)}, so the answer blurs there. ${cure}`;
  return { code: 'too-close', severity: 'warning', span: node.span, message, fixes: [] };
}

export function findMeanings(
  checked: Checked,
  settings: Settings,
  parameters: Parameters,
  files: Loaded = new Map(),
): Meanings {
  const diagnostics: Diagnostic[] = [];
  const of = evaluateAll(checked, parameters, files, (node, operands, result) => {
    const { formula, span } = node;
    if (formula.op === 'assume')
      reporting(diagnostics, span, () => checkWithin(result, formula, itemAt(node.operands, 0).label, span));
    const warning = isComparison(node) && tooClose(node, gapsOf(operands), resolutionOf(node, settings));
    if (warning) diagnostics.push(warning);
    return result;
  });
  const blur: Review = (node, operands, result) =>
    isComparison(node)
      ? gapsOf(operands).map((gap, index) =>
          isTooClose(gap, resolutionOf(node, settings)) ? NaN : itemAt(result, index),
        )
      : result;
  const blurs = diagnostics.some(({ code }) => code === 'too-close');
  return { of, blurredOf: blurs ? evaluateAll(checked, parameters, files, blur) : () => null, diagnostics };
}
