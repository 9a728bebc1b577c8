import type { NamedValue, Program, Step } from '../compiler/program.ts';
import { parse } from '../compiler/syntax/parser.ts';
import type { Script } from '../compiler/syntax/tree.ts';
import { type Rows, rowsOf } from '../editing/edits/steps-rows.ts';
import type { StepReport } from '../engine/report.ts';
import { type Diagnostic, isError } from '../formats/common/diagnostic.ts';
import type { Shown } from './shown.ts';

export type RowState = StepReport['status'] | 'warning' | 'off' | 'data';

/** What the compiler and the run say about one row. */
export interface RowFacts {
  value: NamedValue | null;
  /** The calls that it became. */
  steps: Step[];
  /** The step that holds its value. */
  result: Step | null;
  diagnostics: Diagnostic[];
  state: RowState;
  ms: number | null;
}

export interface ListFacts {
  /** By the row's key, which lets the facts of a moment ago stay with their rows while the script changes. */
  rows: ReadonlyMap<string, RowFacts>;
  /** About the settings, or the script as a whole. */
  general: Diagnostic[];
}

const rowCache = new WeakMap<Script, Rows>();

export function rowsOfScript(script: Script): Rows {
  const rows = rowCache.get(script) ?? rowsOf(script);
  rowCache.set(script, rows);
  return rows;
}

export function stepState(step: Step, reports: readonly StepReport[] | null): StepReport['status'] {
  return (
    reports?.[step.id]?.status ??
    ({ ready: 'not-run', refused: 'failed', skipped: 'skipped' } as const)[step.status]
  );
}

const HAS_RUN: ReadonlySet<RowState> = new Set(['ok', 'warning', 'wrong', 'affected']);
const GRAVEST_FIRST = ['failed', 'wrong', 'skipped', 'not-run', 'affected'] as const;

function rowState(facts: Omit<RowFacts, 'state' | 'ms'>, reports: readonly StepReport[] | null): RowState {
  const { value, result, diagnostics } = facts;
  const states = new Set(
    (facts.steps.length === 0 && result ? [result] : facts.steps).map((step) => stepState(step, reports)),
  );
  if (diagnostics.some(isError))
    return result && HAS_RUN.has(stepState(result, reports)) ? 'wrong' : 'failed';
  if (value?.kind === 'broken') return 'skipped';
  // A name for another line's value is never the one to blame.
  if (facts.steps.length === 0 && states.has('wrong')) return 'affected';
  const gravest = GRAVEST_FIRST.find((state) => states.has(state));
  if (gravest) return gravest;
  if (diagnostics.length > 0) return 'warning';
  return value?.kind === 'data' ? 'data' : 'ok';
}

export function listFacts({ text, program, steps: reports, diagnostics }: Shown, present: Script): ListFacts {
  const { rows } = rowsOfScript(present.text === text ? present : parse(text).script);
  const values = new Map(program?.values.map((value) => [value.line, value]));
  const stepsByLine = Map.groupBy(program?.steps ?? [], (step) => step.line);
  const placed = Map.groupBy(diagnostics, ({ span }) => {
    const row = rows.findLast(({ statement }) => statement.span.line <= span.line);
    // An empty span at the very start is about the script, not about its first line.
    return row &&
      span.end > 0 &&
      (span.line === row.statement.span.line || span.start <= row.statement.span.end)
      ? row.key
      : null;
  });
  const entries = rows.map(({ key, statement }): [string, RowFacts] => {
    const value = values.get(statement.span.line) ?? null;
    const steps = stepsByLine.get(statement.span.line) ?? [];
    const facts = {
      value,
      steps,
      result: program?.steps[value?.step ?? -1] ?? null,
      diagnostics: placed.get(key) ?? [],
    };
    const state = program || facts.diagnostics.length > 0 ? rowState(facts, reports) : 'not-run';
    const ran = reports && steps.length > 0 && HAS_RUN.has(state);
    return [
      key,
      {
        ...facts,
        state,
        ms: ran ? steps.reduce((total, step) => total + (reports[step.id]?.ms ?? 0), 0) : null,
      },
    ];
  });
  return { rows: new Map(entries), general: placed.get(null) ?? [] };
}

/** A step's own name where it has one, else its number in the program. */
export function stepName(program: Program, step: Step): string {
  const value = program.values[step.value];
  return value?.step === step.id ? value.name : `#${step.id + 1}`;
}

/** The call as one might write it: `rotate_rows(#4, 2)`. */
export function callText(program: Program, step: Step): string {
  const operands = step.operands
    .flatMap((id) => program.steps[id] ?? [])
    .map((operand) => stepName(program, operand));
  const { data, argument, file } = step;
  const extras = [
    data && (data.kind === 'number' ? String(data.value) : `${data.values.length} values`),
    step.op === 'set_scale' && argument ? `2^${Math.log2(argument).toFixed(2)}` : argument?.toString(),
    file,
  ];
  return `${step.op}(${[...operands, ...extras.filter(Boolean)].join(', ')})`;
}
