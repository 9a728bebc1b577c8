import { parse } from '../compiler/syntax/parser.ts';
import { applyEdits, type Diagnostic, isError } from '../formats/common/diagnostic.ts';
import { difference, missedBound, showList } from './compare.ts';
import type { Claim, Demonstration, LessonReport, LessonRunner } from './model.ts';

export interface LessonFinding {
  /** In the lesson's file. */
  line: number;
  message: string;
}

/** The name that the diagnostic's statement binds or sets. */
function placeOf({ span }: Diagnostic, text: string): string | null {
  const statement = parse(text).script.statements.findLast((item) => item.span.start <= span.start);
  return statement && 'name' in statement ? statement.name : null;
}

function announces(claim: Claim, diagnostic: Diagnostic, text: string): boolean {
  if (claim.kind !== 'diagnostic') return false;
  if (claim.code !== diagnostic.code || claim.severity !== diagnostic.severity) return false;
  return claim.at === null || claim.at === placeOf(diagnostic, text);
}

async function failedFix(text: string, outcome: LessonReport, runner: LessonRunner): Promise<string | null> {
  const fix = outcome.diagnostics.find(isError)?.fixes[0];
  if (!fix) return 'No fix is offered.';
  const left = (await runner.run(applyEdits(text, fix.edits))).diagnostics.find(isError);
  return left ? `After "${fix.title}" there is still an error: ${left.message}` : null;
}

function failedOutput(claim: Extract<Claim, { name: string }>, outcome: LessonReport): string | null {
  const output = outcome.outputs.find(({ name }) => name === claim.name);
  if (!output) return `${claim.name} is not an output.`;
  if (claim.kind === 'values' && output.values) return difference(output.values, claim);
  return claim.kind === 'status' && output.status === claim.status
    ? null
    : `${claim.name} is ${output.status}.`;
}

function failedLayout(
  { name, slots }: Extract<Claim, { kind: 'layout' }>,
  { program }: LessonReport,
): string | null {
  const value = program?.values.findLast((each) => each.name === name);
  if (!value || value.step === null) return `${name} is not encrypted.`;
  const found = slots.map((_, element) =>
    value.placement ? (value.placement.positions[element] ?? -1) : element,
  );
  return found.join() === slots.join() ? null : `It lies in ${showList(found)}.`;
}

async function failure(
  claim: Claim,
  text: string,
  outcome: LessonReport,
  runner: LessonRunner,
): Promise<string | null> {
  switch (claim.kind) {
    case 'bound':
      return missedBound(outcome, claim);
    case 'layout':
      return failedLayout(claim, outcome);
    case 'fix':
      return failedFix(text, outcome, runner);
    case 'diagnostic':
      return outcome.diagnostics.some((item) => announces(claim, item, text))
        ? null
        : 'The run does not say so.';
    default:
      return failedOutput(claim, outcome);
  }
}

/** Runs a script, and lists its claims that do not hold and the diagnostics that no claim announces. */
export async function checkClaims(
  { line, text, claims }: Demonstration,
  runner: LessonRunner,
): Promise<LessonFinding[]> {
  const outcome = await runner.run(text);
  const findings = outcome.diagnostics
    .filter((diagnostic) => !claims.some((claim) => announces(claim, diagnostic, text)))
    .map(({ span, severity, code, message }) => ({
      line: line + span.line,
      message: `Unexpected ${severity} ${code}: ${message}`,
    }));
  for (const claim of claims) {
    const why = await failure(claim, text, outcome, runner);
    if (why !== null) findings.push({ line: claim.line, message: `"${claim.text}" does not hold. ${why}` });
  }
  return findings;
}
