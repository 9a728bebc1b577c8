// What one slot has in it, in the script's names: `A[0, 1]·B[1, 0] + A[0, 0]·B[0, 0]`.
import type { Program, Step } from '../../compiler/program.ts';
import { counted, elementName, formatScalar } from '../../formats/common/words.ts';
import { stepName } from '../step-facts.ts';
import { type Flow, isProduct, layerOf, sourceFinder } from './flow.ts';
import { inputPlacement } from './places.ts';

/** A sum. Only its first terms are kept. */
interface SlotSum {
  terms: string[];
  count: number;
}

const MOST_TERMS = 4;
const LONGEST_FACTOR = 48;
const NOTHING: SlotSum = { terms: [], count: 0 };

function single(term: string): SlotSum {
  return { terms: [term], count: 1 };
}

function textOf({ terms, count }: SlotSum): string {
  const more = count > terms.length ? ` + ${counted(count - terms.length, 'more term')}` : '';
  return terms.join(' + ').replaceAll('+ -', '- ') + more || '0';
}

function factorOf(sum: SlotSum): string {
  const text = textOf(sum);
  if (text.length > LONGEST_FACTOR) return '(…)';
  return sum.count > 1 ? `(${text})` : text;
}

function negated({ terms, count }: SlotSum): SlotSum {
  return { terms: terms.map((term) => (term.startsWith('-') ? term.slice(1) : `-${term}`)), count };
}

function product(sums: SlotSum[]): SlotSum {
  const factors = sums.filter((sum) => textOf(sum) !== '1');
  if (factors.length <= 1) return factors[0] ?? single('1');
  return single(factors.map(factorOf).join('·'));
}

function combined(step: Step, operands: SlotSum[]): SlotSum {
  const [first = NOTHING, ...others] = operands;
  // The weight goes first, as one would write it.
  if (isProduct(step)) return product(step.op === 'multiply_plain' ? operands.toReversed() : operands);
  if (step.op === 'square' || step.op === 'exponentiate')
    return single(`${factorOf(first)}^${step.argument ?? 2}`);
  if (step.op === 'negate') return negated(first);
  const parts = step.op === 'sub' || step.op === 'sub_plain' ? [first, ...others.map(negated)] : operands;
  return {
    terms: parts.flatMap(({ terms }) => terms).slice(0, MOST_TERMS),
    count: parts.reduce((total, { count }) => total + count, 0),
  };
}

interface Holder {
  name: string;
  shape: readonly number[];
  /** The element in each slot. Left out for the leading slots. */
  elements?: Int32Array;
}

function holderOf(program: Program, { id }: Step, slots: number): Holder | undefined {
  const input = program.inputs.find(({ tiles }) => tiles.some(({ encryptStep }) => encryptStep === id));
  const value = program.values.find(({ placement, step }) => placement?.steps.includes(id) ?? step === id);
  const placement = input ? inputPlacement(input, slots) : value?.placement;
  const named = input ?? value;
  return (
    named && {
      name: named.name,
      shape: named.shape,
      elements: placement?.layout[placement.steps.indexOf(id)],
    }
  );
}

function nameIn(holder: Holder | undefined, slot: number): string | null {
  if (!holder) return null;
  const { name, shape, elements } = holder;
  const length = shape.reduce((size, axis) => size * axis, 1);
  const element = elements ? (elements[slot] ?? -1) : slot;
  if (element < 0 || element >= length) return null;
  return length === 1 ? name : elementName(name, shape, element);
}

/** What a slot of `step` is, as far back as the line or the layer of `call` goes. */
export function slotFormula(flow: Flow, call: Step, step: Step, slot: number): string {
  const { program, slots, goals } = flow;
  const layer = layerOf(program, call);
  const [known, holders] = [new Map<number, SlotSum>(), new Map<Step, Holder | undefined>()];

  function given(own: Step, at: number): SlotSum {
    if (own.data)
      return single(
        formatScalar(own.data.kind === 'number' ? own.data.value : (own.data.values[at] ?? 0), 3),
      );
    if (!holders.has(own)) holders.set(own, holderOf(program, own, slots));
    return single(nameIn(holders.get(own), at) ?? `${stepName(program, own)}⟨slot ${at}⟩`);
  }

  function sumAt(own: Step | undefined, at: number): SlotSum {
    if (!own || !flow.isFilled(own.id, at)) return NOTHING;
    const isInner = goals.has(own.id)
      ? layerOf(program, own) === layer
      : own.result.kind === 'plaintext' && own.operands.length > 0;
    const from = sourceFinder(program, own)(at);
    const sum =
      known.get(own.id * slots + at) ??
      (isInner
        ? combined(
            own,
            own.operands.map((id) => sumAt(program.steps[id], from)),
          )
        : given(own, at));
    known.set(own.id * slots + at, sum);
    return sum;
  }

  return textOf(sumAt(step, slot));
}
