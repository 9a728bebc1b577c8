import type { Program } from '../compiler/program.ts';
import type { Diagnostic } from '../formats/common/diagnostic.ts';
import type { Scalar } from '../formats/common/values.ts';
import type { Parameters } from '../formats/parameters/model.ts';
import { bitLength } from '../formats/parameters/primes.ts';
import { trafficOf } from './batch.ts';
import type { OutputReport, Report } from './report.ts';

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Integers beyond 2^53 are strings. So are NaN and the infinities, which JSON would turn into null. */
export function scalarJson(value: Scalar): number | string {
  const number = Number(value);
  const exact = typeof value === 'bigint' ? Number.isSafeInteger(number) : Number.isFinite(number);
  return exact ? number : String(value);
}

function roundedMs(ms: number): number {
  return Math.round(ms * 100) / 100;
}

function errorJson(error: number | null): number | null {
  return error === null ? null : Math.min(error, Number.MAX_VALUE);
}

function parametersJson({ scheme, degree, primes, plainModulus, scale, security }: Parameters): Json {
  return {
    scheme,
    degree,
    coeff_bits: primes.map((prime) => bitLength(prime)),
    coeff_modulus: primes.map(String),
    plain_modulus: plainModulus === null ? null : String(plainModulus),
    scale,
    security,
  };
}

function stepsJson(program: Program, report: Report): Json[] {
  return program.steps.map(({ id, line, op, label, result }) => {
    const step = report.steps[id];
    return {
      line,
      op,
      label,
      status: step?.status ?? 'skipped',
      level: result.level,
      size: result.size,
      scale: result.scale,
      noise_budget: step?.noiseBudget ?? null,
      error: errorJson(step?.error ?? null),
      ms: roundedMs(step?.ms ?? 0),
    };
  });
}

export function revealedJson({ revealed }: OutputReport): Json {
  return revealed.map(({ label, shape, closing }) => ({ label, shape: [...shape], closing }));
}

function outputJson(output: OutputReport): Json {
  return {
    shape: [...output.shape],
    values: output.values?.map(scalarJson) ?? null,
    expected: output.expected?.map(scalarJson) ?? null,
    max_error: errorJson(output.maxError),
    status: output.status,
    from: output.from,
    tolerance: errorJson(output.tolerance),
    aim: errorJson(output.aim),
    differing: output.differing,
    approximation_error: errorJson(output.approximationError),
    encryption_error: errorJson(output.encryptionError),
    wrong_from_line: output.wrongFromLine,
    revealed: revealedJson(output),
    batch: output.batch && {
      rows: output.batch.rows,
      equal_labels: output.batch.equalLabels === null ? null : output.batch.equalLabels / output.batch.rows,
      ms_per_row: Number(output.batch.msPerRow.toPrecision(3)),
    },
  };
}

export function diagnosticJson({ code, severity, span, message, seal, fixes }: Diagnostic): Json {
  return {
    code,
    severity,
    line: span.line,
    column: span.column,
    message,
    seal: seal ?? null,
    fixes: fixes.map(({ title, edits, weakens = false }) => ({
      title,
      edits: edits.map(({ start, end, text }) => ({ start, end, text })),
      weakens,
    })),
  };
}

/** What `ringside run --json` prints. */
export function reportJson(report: Report): { [key: string]: Json } {
  const { program, keys, ms, outputs } = report;

  return {
    parameters: program && parametersJson(program.parameters),
    chosen: report.choices.map(({ setting, text, why }) => ({ setting, text, why })),
    keys: { relin: program?.keys.relin ?? keys.relin.present, galois_steps: program?.keys.galoisSteps ?? [] },
    ms: { setup: roundedMs(ms.setup), steps: roundedMs(ms.steps), checks: roundedMs(ms.checks) },
    bytes: program && { ...trafficOf(program) },
    steps: program ? stepsJson(program, report) : [],
    outputs: Object.fromEntries(outputs.map((output) => [output.name, outputJson(output)])),
    diagnostics: report.diagnostics.map(diagnosticJson),
  };
}
