import { withFrames } from '../../compiler/frames.ts';
import { framesOf } from '../../compiler/origins.ts';
import { stepsOfOutput } from '../../compiler/outputs.ts';
import type { Step } from '../../compiler/program.ts';
import { type Diagnostic, isError } from '../../formats/common/diagnostic.ts';
import { fits } from '../../formats/parameters/integers.ts';
import { magnitudeOf } from '../checks/reading.ts';
import type { StepStatus } from '../report.ts';
import { findApproximation, mismatch } from './approximation.ts';
import { ancestry, type Evidence, type Finding, type Judged, linesBefore } from './evidence.ts';
import { foreignKey, refusals, unreadableKeys } from './keys.ts';
import { strayingFromFiles } from './loaded.ts';
import { thinMargin } from './margin.ts';
import { findRuin } from './noise.ts';
import { findEarlierWrap, findWrap } from './overflow.ts';
import { findImprecision } from './precision.ts';
import { magnifiedByClient, readsPastLength, tilesOf, weakestTile } from './tiles.ts';

export interface Diagnosis {
  diagnostics: Diagnostic[];
  /** For the steps that are wrong or affected. */
  statuses: Map<number, StepStatus>;
  outputs: Judged[];
}

/** For each step after a finding's, the earliest finding that it hangs on. */
function spread({ steps }: Evidence, findings: readonly Finding[]): Map<number, Finding> {
  const causes = new Map(findings.map((each) => [each.step.id, each]));
  for (const step of findings.length > 0 ? steps : []) {
    const [earliest] = step.operands
      .flatMap((id) => causes.get(id) ?? [])
      .toSorted((a, b) => a.step.id - b.step.id);
    if (earliest && !causes.has(step.id)) causes.set(step.id, earliest);
  }
  return causes;
}

function blameIntegers(evidence: Evidence, step: Step, judged: Judged, ruin: Finding | undefined): Finding[] {
  const { output } = judged;
  const line = output.value ?? step.value;
  // What the client computes is not held to the plain modulus.
  const slots = (output.revealed.length > 0 ? [] : (output.expected ?? [])).flatMap((value, index) =>
    fits(value, evidence.program.parameters) ? [] : [output.from + index],
  );
  const found = [ruin, findWrap(evidence, line, slots)].flatMap((each) => each ?? []);
  return found.length > 0 ? found : [findEarlierWrap(evidence, line) ?? mismatch(step, judged)];
}

function blameReals(evidence: Evidence, step: Step, judged: Judged): Finding {
  const { name, tolerance } = judged.output;
  const { approximationError, encryptionError } = judged.report;
  if (approximationError === null || encryptionError === null) return mismatch(step, judged);
  // A polynomial that has run away from its function overflows as well, but is the first to be wrong.
  if (approximationError > tolerance || approximationError > encryptionError) {
    if (evidence.program.approximations.length > 0 || approximationError > encryptionError)
      return findApproximation(evidence, step, judged);
  }
  const window = readsPastLength(evidence.program, judged.output, step) ? 'all' : 'used';
  return (
    magnifiedByClient(evidence, step, judged) ?? findImprecision(evidence, { name, step, tolerance, window })
  );
}

/** The first line on the way to an output whose data leaves its range. The compiler has said so, and all else follows. */
function leavesRange({ compilation, program }: Evidence, step: Step, { output }: Judged): Finding | null {
  const places = compilation.diagnostics.filter(
    (each) => isError(each) && each.code === 'value-out-of-range',
  );
  const line = [...linesBefore(program, output.value ?? step.value)]
    .toSorted((a, b) => a - b)
    .flatMap((index) => program.values[index] ?? [])
    .find(({ span }) => places.some((each) => each.span.start >= span.start && each.span.start < span.end));
  return line ? { step: program.steps[line.step ?? -1] ?? step, diagnostics: [] } : null;
}

/** What made an output wrong. Never nothing. */
function blame(evidence: Evidence, step: Step, judged: Judged, ruin: Finding | undefined): Finding[] {
  const outside = !ruin && leavesRange(evidence, step, judged);
  if (outside) return [outside];
  if (evidence.program.parameters.scheme !== 'ckks') return blameIntegers(evidence, step, judged, ruin);
  return [ruin ?? blameReals(evidence, step, judged)];
}

function looseEnd(evidence: Evidence, line: number, step: Step): Finding | null {
  const { program } = evidence;
  const { name = step.label, length = 1 } = program.values[line] ?? {};
  if (program.parameters.scheme !== 'ckks')
    return findWrap(
      evidence,
      line,
      Array.from({ length }, (_, slot) => slot),
    );
  const [twin, gap] = [evidence.twin(step), evidence.known(step)?.gap];
  if (!twin || !gap) return null;
  const usual = 1e-3 * Math.max(1, magnitudeOf(twin, step.result.length, step.result.length).used);
  const tolerance = program.outputs.reduce((most, output) => Math.max(most, output.tolerance), usual);
  return gap.used > tolerance ? findImprecision(evidence, { name, step, tolerance, window: 'used' }) : null;
}

/** A line that nothing reads yet is shown all the same, so a wrong value in it gets a warning. */
function looseEnds(evidence: Evidence, explained: ReadonlyMap<number, Finding>): Finding[] {
  const { values, outputs, steps } = evidence.program;
  const read = new Set([...values.flatMap((value) => value.uses), ...outputs.map((output) => output.value)]);
  return values.flatMap((value, line) => {
    const step = steps[value.step ?? -1];
    const found =
      step &&
      !read.has(line) &&
      !explained.has(step.id) &&
      evidence.known(step) &&
      looseEnd(evidence, line, step);
    if (!found) return [];
    return [
      { ...found, diagnostics: found.diagnostics.map((each) => ({ ...each, severity: 'warning' as const })) },
    ];
  });
}

function withOrigin({ program }: Evidence, diagnostic: Diagnostic): Diagnostic {
  const step = program.steps[diagnostic.step ?? -1];
  return step
    ? { ...diagnostic, message: withFrames(diagnostic.message, framesOf(program, step)) }
    : diagnostic;
}

/** The first of each code on each line. */
function withoutRepeats(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const kept = new Map<string, Diagnostic>();
  for (const each of diagnostics) {
    const key = `${each.code} ${each.span.line} ${each.step === undefined ? each.message : ''}`;
    if (!kept.has(key)) kept.set(key, each);
  }
  return [...kept.values()];
}

function statusesOf(
  evidence: Evidence,
  findings: readonly Finding[],
  ruined: ReadonlyMap<number, Finding>,
  judged: readonly Judged[],
): Map<number, StepStatus> {
  const { program } = evidence;
  const right = judged.flatMap(({ output, report }) =>
    report.status === 'correct' ? tilesOf(program, output) : [],
  );
  // A wrap or an error may cancel on the way to another output. Noise never does.
  const harmless = new Set(findings.length > 0 ? ancestry(program, right).map((step) => step.id) : []);
  const statuses = new Map<number, StepStatus>();
  for (const id of spread(evidence, findings).keys())
    if (ruined.has(id) || !harmless.has(id)) statuses.set(id, 'affected');
  for (const { step } of findings) statuses.set(step.id, 'wrong');
  return statuses;
}

/** Says which step first went wrong and why, from what the run showed. */
export function diagnose(evidence: Evidence, judged: readonly Judged[]): Diagnosis {
  const ruin = findRuin(evidence);
  const ruined = spread(evidence, ruin);
  const ruinOf = ({ output }: Judged): Finding | undefined =>
    stepsOfOutput(evidence.program, output).flatMap((id) => ruined.get(id) ?? [])[0];
  const findings = [...ruin];
  const warnings: Diagnostic[] = [];
  const outputs = judged.map((each) => {
    const { output, report } = each;
    const step = report.status !== 'skipped' && evidence.checked && weakestTile(evidence, each);
    if (!step) return each;
    const cause = ruinOf(each);
    const causes = report.status === 'wrong' ? blame(evidence, step, each, cause) : cause ? [cause] : [];
    findings.push(...causes);
    if (causes.length === 0) warnings.push(...thinMargin(evidence, step, each));
    if (causes.length === 0 || report.status === 'correct') return each;
    return {
      output,
      report: { ...report, wrongFromLine: Math.min(...causes.map((found) => found.step.line)) },
    };
  });
  findings.push(...looseEnds(evidence, spread(evidence, findings)));
  const diagnostics = withoutRepeats([
    ...unreadableKeys(evidence),
    ...evidence.foreign.map((kind) => foreignKey(evidence, kind)),
    ...refusals(evidence),
    ...findings.flatMap((found) => found.diagnostics),
    ...strayingFromFiles(
      evidence,
      judged.filter((each) => !ruinOf(each)),
    ),
    ...warnings,
  ]).map((each) => withOrigin(evidence, each));
  return { diagnostics, statuses: statusesOf(evidence, findings, ruined, judged), outputs };
}
