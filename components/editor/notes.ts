import type { NamedValue, Step } from '../../compiler/program.ts';
import type { Report, StepReport, StepStatus } from '../../engine/report.ts';
import { formatBytes } from '../../formats/common/units.ts';
import { counted, formatScalar, formatShape, roughly, shownScale } from '../../formats/common/words.ts';
import type { ValueKind } from '../../formats/parameters/model.ts';

/** What a run says about one line of the script. */
export interface Note {
  kind: ValueKind;
  tone: 'neutral' | 'warning' | 'danger';
  /** To stand at the end of the line. */
  brief: string;
  /** For the hover: the values, then the facts. */
  values: string | null;
  facts: string;
}

const BRIEF_CHARACTERS = 18;
const MOST_VALUES = 8;

const VERDICTS: Readonly<Record<StepStatus, [text: string | null, tone: Note['tone']]>> = {
  ok: [null, 'neutral'],
  wrong: ['wrong', 'danger'],
  affected: ['affected', 'warning'],
  failed: ['refused', 'danger'],
  skipped: ['skipped', 'neutral'],
  'not-run': ['not run', 'neutral'],
};

function joined(parts: readonly (string | null | false)[]): string {
  return parts.filter(Boolean).join(' · ');
}

/** At least one value, and no more than fit. */
function listed({ preview }: StepReport, length: number, digits: number, characters: number): string | null {
  if (!preview?.length) return null;
  const shown: string[] = [];
  for (const value of preview.slice(0, Math.min(length, MOST_VALUES))) {
    const text = formatScalar(value, digits);
    if (shown.length > 0 && [...shown, text].join(', ').length > characters) break;
    shown.push(text);
  }
  return (shown.length < length ? [...shown, '…'] : shown).join(', ');
}

function facts({ result }: Step, { noiseBudget, error, bytes }: StepReport, length: number): string {
  return joined([
    counted(length, 'value'),
    noiseBudget !== null && `${counted(noiseBudget, 'bit')} of noise budget`,
    result.level !== null && `level ${result.level}`,
    result.size !== null && counted(result.size, 'part'),
    result.scale !== null && `scale ${shownScale(result.scale)}`,
    error !== null && `error ${roughly(error)}`,
    bytes > 0 && formatBytes(bytes),
  ]);
}

/** What is left to spend: bits of noise budget, or under CKKS levels. */
function reserve({ result }: Step, { noiseBudget, status }: StepReport): string | null {
  if (noiseBudget !== null) return counted(noiseBudget, 'bit');
  const ran = status === 'ok' || status === 'wrong' || status === 'affected';
  return ran && result.scale !== null ? `${shownScale(result.scale)} · level ${result.level}` : null;
}

function noteOn(
  { length, shape, placement }: NamedValue,
  step: Step,
  measured: StepReport,
  status: StepStatus,
): Note {
  const [verdict, tone] = VERDICTS[status];
  // The first slots of an array with a layout are not its first elements.
  const size = placement && (shape.length > 1 ? formatShape(shape) : counted(length, 'value'));
  return {
    kind: step.result.kind,
    tone,
    brief: joined([
      verdict ?? size ?? listed(measured, length, 4, BRIEF_CHARACTERS),
      reserve(step, measured),
    ]),
    values: size ? null : listed(measured, length, 6, Infinity),
    facts: joined([verdict, facts(step, measured, length)]),
  };
}

/** By the first line of each statement that has a step. A line in a block shows its last round. */
export function notesOf({ program, steps }: Report): Map<number, Note> {
  // A formula is to blame where any of its steps is, though its last step is only affected or skipped.
  const culprits = steps.filter(({ status }) => status === 'wrong' || status === 'failed');
  const blame = new Map(culprits.map(({ id, status }) => [program?.steps[id]?.line, status]));
  const notes = new Map<number, Note>();
  for (const value of program?.values ?? []) {
    const [step, measured] = [program?.steps[value.step ?? -1], steps[value.step ?? -1]];
    if (step && measured)
      notes.set(value.line, noteOn(value, step, measured, blame.get(value.line) ?? measured.status));
  }
  return notes;
}
