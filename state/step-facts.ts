import type { NamedValue, Program, Step } from '../compiler/program.ts';
import { parse } from '../compiler/syntax/parser.ts';
import type { Script } from '../compiler/syntax/tree.ts';
import { type ScriptRow, type Rows, rowsOf } from '../editing/edits/steps-rows.ts';
import type { StepReport } from '../engine/report.ts';
import { type Diagnostic, isError } from '../formats/common/diagnostic.ts';
import type { Shown } from './shown.ts';
import { lastValue, layerIn, type Outline, outlineOf, type RowPart, resultOf } from './step-parts.ts';

export type RowState = StepReport['status'] | 'warning' | 'off' | 'data' | 'client' | 'folded' | 'unused';

/** What the compiler and the run say about one row. */
export interface RowFacts {
  value: NamedValue | null;
  /** The calls that it became. */
  steps: Step[];
  /** What it unfolds into. */
  parts: RowPart[];
  /** The step that holds its value. */
  result: Step | null;
  diagnostics: Diagnostic[];
  state: RowState;
  ms: number | null;
}

export interface StepListFacts {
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

function calmState(value: NamedValue | null): RowState {
  return value?.kind === 'data' || value?.kind === 'client' ? value.kind : 'ok';
}

function rowState(
  facts: Omit<RowFacts, 'state' | 'ms' | 'parts'>,
  reports: readonly StepReport[] | null,
): RowState {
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
  return calmState(value);
}

function timeOf(
  steps: readonly Step[],
  state: RowState,
  reports: readonly StepReport[] | null,
): number | null {
  if (!reports || steps.length === 0 || !(HAS_RUN.has(state) || state === 'client')) return null;
  return steps.reduce((total, step) => total + (reports[step.id]?.ms ?? 0), 0);
}

/** Whether there is something to inspect. */
export function hasValue(facts: RowFacts | undefined): boolean {
  const isArray = facts?.state === 'data' && (facts.value?.length ?? 0) > 1;
  return Boolean(facts?.result) || facts?.state === 'client' || isArray;
}

export function partFacts(
  program: Program,
  part: RowPart,
  reports: readonly StepReport[] | null,
): Pick<RowFacts, 'result' | 'state' | 'ms'> {
  const steps = part.kind === 'call' ? [part.step] : part.steps;
  const result = resultOf(program, part);
  const runs = layerIn(part)?.runs ?? 'encrypted';
  if (runs !== 'encrypted') return { result, state: runs === 'client' ? runs : 'folded', ms: null };
  const state = rowState({ value: lastValue(part), steps, result, diagnostics: [] }, reports);
  return { result, state, ms: timeOf(steps, state, reports) || null };
}

/** A function's row has each of its calls, up to where another function takes its name. */
function contentsOf(
  outline: Outline,
  row: ScriptRow,
  rows: readonly ScriptRow[],
): Pick<RowFacts, 'parts' | 'steps'> {
  const { statement, lastLine } = row;
  const first = statement.span.line;
  if (statement.kind !== 'function') {
    const lines = Array.from(
      { length: lastLine - first + 1 },
      (_, index) => outline.byLine.get(first + index) ?? [],
    ).flat();
    return { parts: lines.flatMap(({ parts }) => parts), steps: lines.flatMap(({ steps }) => steps) };
  }
  const next = rows.find(
    (other) =>
      other.statement.kind === 'function' &&
      other.statement.name === statement.name &&
      other.statement.span.line > first,
  );
  const parts = outline.calls.filter(({ frame, around }) => {
    const { line } = around[0] ?? frame;
    return (
      frame.kind === 'call' &&
      frame.name === statement.name &&
      line > first &&
      line < (next?.statement.span.line ?? Infinity)
    );
  });
  return { parts, steps: parts.flatMap(({ steps }) => steps) };
}

export function listFacts(
  { text, program, steps: reports, diagnostics }: Shown,
  present: Script,
): StepListFacts {
  const { rows } = rowsOfScript(present.text === text ? present : parse(text).script);
  const values = new Map(
    program?.values.filter(({ within }) => within.length === 0).map((value) => [value.line, value]),
  );
  const outline = outlineOf(program);
  const placed = Map.groupBy(diagnostics, ({ span }) => {
    const row = rows.findLast(({ statement }) => statement.span.line <= span.line);
    // An empty span at the very start is about the script, not about its first line.
    return row &&
      span.end > 0 &&
      (span.line === row.statement.span.line || span.start <= row.statement.span.end)
      ? row.key
      : null;
  });
  const entries = rows.map((row): [string, RowFacts] => {
    const { kind, span } = row.statement;
    const contents = contentsOf(outline, row, rows);
    const value = kind === 'loop' ? lastValue(contents.parts.at(-1)) : (values.get(span.line) ?? null);
    const facts = {
      ...contents,
      value,
      result: program?.steps[value?.step ?? -1] ?? null,
      diagnostics: placed.get(row.key) ?? [],
    };
    const known = program || facts.diagnostics.length > 0 ? rowState(facts, reports) : 'not-run';
    const state = known === 'ok' && kind === 'function' && facts.parts.length === 0 ? 'unused' : known;
    return [row.key, { ...facts, state, ms: timeOf(facts.steps, state, reports) }];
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
