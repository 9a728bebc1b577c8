import { slotAt } from '../../compiler/clear/slots.ts';
import type { Step } from '../../compiler/program.ts';
import { listed, roughly, shownRange } from '../../formats/common/words.ts';
import { slotCount } from '../../formats/parameters/facts.ts';
import { distance } from '../checks/reading.ts';
import { at, type Evidence, type Finding, finding, type Judged, linesBefore } from './evidence.ts';

/** How far a line's calls, on cleartext, are from what the line means. */
function gapOfLine(evidence: Evidence, line: number): number {
  const [value, meaning] = [evidence.program.values[line], evidence.compilation.meanings[line]];
  if (!value || !meaning || value.step === null) return 0;
  const { parameters, steps } = evidence.program;
  const count = slotCount(parameters);
  const twins = (value.placement?.steps ?? [value.step]).flatMap((id) => steps[id] ?? []).map(evidence.twin);
  let gap = 0;
  for (let element = 0; element < value.length; element += 1) {
    const position = value.placement?.positions[element] ?? element;
    const twin = twins[Math.floor(position / count)];
    if (twin) gap = Math.max(gap, distance(slotAt(twin, position % count), slotAt(meaning, element)));
  }
  return gap;
}

/** The last resort, so that no wrong output goes without an error. */
export function mismatch(step: Step, { report }: Judged): Finding {
  const message =
    `${report.name} is off by ${roughly(report.maxError ?? Infinity)}: the calls that it became do not compute ` +
    'what the script means, even on cleartext. If the inputs keep to their ranges and terms of very different ' +
    'sizes do not cancel, this is a fault of Ringside: please report it with the script.';
  return finding(step, 'precision-lost', message);
}

/** Why a CKKS output's calls are too far from its meaning, before any encryption. */
export function findApproximation(evidence: Evidence, last: Step, judged: Judged): Finding {
  const { program } = evidence;
  const { output } = judged;
  let line = output.value ?? last.value;
  for (let next: number | undefined = line; next !== undefined;) {
    line = next;
    next = program.values[line]?.uses.find((used) => gapOfLine(evidence, used) > output.tolerance);
  }
  const step = program.steps[program.values[line]?.step ?? -1] ?? last;
  const lines = linesBefore(program, line);
  const [worst] = program.approximations
    .filter((each) => lines.has(each.value))
    .toSorted((a, b) => b.error - a.error);
  if (!worst) return mismatch(step, judged);
  const message =
    `${output.name} is off by ${roughly(judged.report.maxError ?? Infinity)}, and ${roughly(output.tolerance)} is allowed. ` +
    `The cause is an approximation, not the encryption: ${worst.name} on line ${worst.span.line} is a polynomial of degree ` +
    `${listed(worst.degrees.map(String))} over ${shownRange(worst.range)}, good to ${roughly(worst.error)} there. ` +
    'Ask for a finer precision, or narrow the range.';
  return {
    step,
    diagnostics: [
      { ...at(step, 'precision-lost', message), span: worst.value === line ? worst.span : step.span },
    ],
  };
}
