import { slotAt } from '../../compiler/clear/slots.ts';
import type { Step } from '../../compiler/program.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { elementName, shown, shownBounds } from '../../formats/common/words.ts';
import { fits, integerBounds, overflowAdvice, present } from '../../formats/parameters/integers.ts';
import { type Evidence, type Finding, finding, linesBefore } from './evidence.ts';

/** A line that means a number which the plain modulus cannot hold. */
interface Wrap {
  line: number;
  step: Step;
  slot: number;
  value: Scalar;
}

/** `slots` are those that matter to the output; null is any. */
function wrapIn(
  { program, compilation }: Evidence,
  line: number,
  slots: readonly number[] | null,
): Wrap | null {
  const [value, meaning] = [program.values[line], compilation.meanings[line]];
  const step = program.steps[value?.step ?? -1];
  if (!value || !meaning || !step) return null;
  const count = value.kind === 'formula' || value.placement ? value.length : meaning.head.length + 1;
  const spreads = value.kind === 'formula' && value.length === 1;
  const candidates = slots && !spreads ? slots : Array.from({ length: count }, (_, slot) => slot);
  const slot = candidates.find((each) => !fits(slotAt(meaning, each), program.parameters));
  return slot === undefined ? null : { line, step, slot, value: slotAt(meaning, slot) };
}

function movesSlots({ program }: Evidence, line: number): boolean {
  const { values } = program;
  if ([line, ...(values[line]?.uses ?? [])].some((each) => values[each]?.placement)) return true;
  return program.steps.some(
    (step) => step.value === line && (step.galoisSteps?.length || step.result.encoding === 'coefficients'),
  );
}

/** Back through the lines that wrap too. One that does not ends the walk: a wrap before it has cancelled. */
function firstWrap(evidence: Evidence, last: Wrap, slots: readonly number[]): Wrap {
  let wrap = last;
  let matter: readonly number[] | null = slots;
  for (;;) {
    if (movesSlots(evidence, wrap.line)) matter = null;
    const uses = evidence.program.values[wrap.line]?.uses.toSorted((a, b) => a - b) ?? [];
    const within = matter;
    const [earlier] = uses.flatMap((line) => wrapIn(evidence, line, within) ?? []);
    if (!earlier) return wrap;
    wrap = earlier;
  }
}

function explain({ program }: Evidence, { line, step, slot, value }: Wrap): Finding {
  const { parameters } = program;
  const modulus = parameters.plainModulus ?? 0n;
  const named = program.values[line];
  const { name = step.label, shape = [] } = named ?? {};
  const place = named?.length === 1 && slot === 0 ? name : elementName(name, shape, slot);
  const cure = overflowAdvice(value, parameters.integers);
  const message =
    `${place} should be ${shown(value)}, but the plain modulus ${modulus} holds only ` +
    `${shownBounds(integerBounds(modulus, parameters.integers))}, so it wraps round to ${shown(present(value, parameters))}. ${cure}`;
  return finding(step, 'plain-overflow', message);
}

/** The first line whose wrap reaches these slots of a line. */
export function findWrap(evidence: Evidence, line: number, slots: readonly number[]): Finding | null {
  const last = wrapIn(evidence, line, slots);
  return last && explain(evidence, firstWrap(evidence, last, slots));
}

/** A wrap can change a comparison, whose own result fits. */
export function findEarlierWrap(evidence: Evidence, last: number): Finding | null {
  const lines = [...linesBefore(evidence.program, last)].toSorted((a, b) => a - b);
  const [wrap] = lines.flatMap((line) => wrapIn(evidence, line, null) ?? []);
  return wrap ? explain(evidence, wrap) : null;
}
