import { defaultAccuracy } from '../../compiler/arrays/accuracy.ts';
import { findMeanings } from '../../compiler/arrays/meaning.ts';
import { listSlots, sliceSlots, type Slots } from '../../compiler/clear/slots.ts';
import { prepare } from '../../compiler/plan.ts';
import type { Step } from '../../compiler/program.ts';
import type { Diagnostic } from '../../formats/common/diagnostic.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { shown } from '../../formats/common/words.ts';
import { present } from '../../formats/parameters/integers.ts';
import { distance } from '../checks/reading.ts';
import { at, type Evidence, type Judged } from './evidence.ts';

// A file has no cleartext, so what comes of it stays `unchecked`. But where it decrypts, the script can be worked out on
// those values, and an output that strays from them is known to be wrong.

function decryptedFiles({ steps, program, slots }: Evidence): Map<string, Slots> {
  const files = new Map<string, Slots>();
  for (const step of steps) {
    const decoded = step.file === undefined ? null : slots(step);
    if (!decoded || step.file === undefined) continue;
    const values = [...decoded].map((value) => present(value, program.parameters));
    files.set(
      step.file,
      listSlots(values, step.result.encoding === 'coefficients' ? 'coefficients' : 'slots'),
    );
  }
  return files;
}

function straying(
  step: Step,
  { report }: Judged,
  meant: readonly Scalar[],
  precision: number | undefined,
): Diagnostic[] {
  const { name, from, values } = report;
  const isReal = step.result.scale !== null;
  const size = meant.reduce<number>((most, value) => Math.max(most, Math.abs(Number(value)) || 0), 0);
  const allowed = isReal ? (precision ?? defaultAccuracy(size).limit) : 0;
  // NaN marks a comparison that is too close to call.
  const index = meant.findIndex(
    (value, slot) => !Number.isNaN(value) && distance(values?.[slot] ?? NaN, value) > allowed,
  );
  if (index < 0) return [];
  const facts = `From what the loaded files decrypt to, ${name}[${from + index}] should be ${shown(meant[index] ?? 0)}, and it is ${shown(values?.[index] ?? NaN)}.`;
  const cause = isReal
    ? 'Their scale or modulus is too small for this computation, or a value lies outside its declared range.'
    : 'It has wrapped round the plain modulus. The files need a larger one; or set integers: modular if wrapping is meant.';
  return [
    { ...at(step, isReal ? 'precision-lost' : 'plain-overflow', `${facts} ${cause}`), severity: 'warning' },
  ];
}

/** `suspects` are the outputs that nothing else is known against. */
export function strayingFromFiles(evidence: Evidence, suspects: readonly Judged[]): Diagnostic[] {
  const { compilation, program } = evidence;
  const unchecked = suspects.filter(
    ({ report }) => report.status === 'unchecked' && report.expected === null,
  );
  const files = unchecked.length > 0 ? decryptedFiles(evidence) : null;
  if (!files?.size) return [];
  const { checked, settings } = prepare(compilation.script, compilation.files).plan;
  const meanings = findMeanings(checked, settings, program.parameters, files);
  return unchecked.flatMap((judged) => {
    const { node, from = 0, to = 0 } = checked.outputs[program.outputs.indexOf(judged.output)] ?? {};
    const slots = node && (meanings.blurredOf(node) ?? meanings.of(node));
    const step = program.steps[judged.report.step ?? -1];
    return slots && step ? straying(step, judged, sliceSlots(slots, from, to), settings.precision) : [];
  });
}
