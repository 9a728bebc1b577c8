import * as z from 'zod/mini';
import { GROUPS } from './plan.ts';

export const RESULT_FORMAT = 'ringside-benchmark';
export const RESULT_VERSION = 1;
export const MAX_RESULT_BYTES = 4 * 2 ** 20;

const amount = z.number().check(z.gte(0));

const operationRow = z.object({
  setup: z.string(),
  label: z.string(),
  /** `fingerprint(parameters)`: a baseline is compared only under the same parameters. */
  parameters: z.string(),
  degree: amount,
  modulusBits: amount,
  group: z.enum(GROUPS),
  operation: z.string(),
  /** Null for keys. */
  slots: z.nullable(amount),
  medianMs: amount,
  lowMs: amount,
  highMs: amount,
  samples: amount,
  batch: amount,
  /** What the operation makes, saved without compression. */
  bytes: amount,
  /** WebAssembly's memory once this operation and those before it in its group have run. */
  memoryBytes: amount,
});

const costRow = z.object({
  contender: z.enum(['cleartext', 'cipher', 'paillier', 'bfv-single', 'bfv-batched']),
  count: amount,
  encryptMs: amount,
  computeMs: amount,
  decryptMs: amount,
  /** The encrypted inputs. */
  bytes: amount,
  keyMs: amount,
  /** The keys that the computing side must be sent. */
  keyBytes: amount,
  total: z.number(),
  correct: z.boolean(),
});

export const measurements = z.object({ operations: z.array(operationRow), costs: z.array(costRow) });

const result = z.object({
  format: z.literal(RESULT_FORMAT),
  version: z.literal(RESULT_VERSION),
  date: z.string(),
  platform: z.string(),
  ...measurements.shape,
});

export type OperationRow = z.infer<typeof operationRow>;
export type CostRow = z.infer<typeof costRow>;
export type BenchResult = z.infer<typeof result>;

export type BenchEvent =
  | { kind: 'progress'; done: number; total: number; what: string }
  | { kind: 'operation'; row: OperationRow }
  | { kind: 'cost'; row: CostRow };

export function createResult(platform: string, operations: OperationRow[], costs: CostRow[]): BenchResult {
  const date = new Date().toISOString();
  return { format: RESULT_FORMAT, version: RESULT_VERSION, date, platform, operations, costs };
}

export function writeResult(saved: BenchResult): string {
  return `${JSON.stringify(saved, null, 2)}\n`;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** Throws an error that says why the file cannot be a baseline. */
export function readResult(name: string, text: string): BenchResult {
  const json = parseJson(text);
  const head = z.safeParse(z.object({ format: z.literal(RESULT_FORMAT), version: z.number() }), json);
  if (!head.success)
    throw new Error(`${name} is not a benchmark result. A baseline is a result saved as JSON.`);
  if (head.data.version !== RESULT_VERSION) {
    throw new Error(
      `${name} has format version ${head.data.version}, and this Ringside reads version ${RESULT_VERSION}.`,
    );
  }
  const parsed = z.safeParse(result, json);
  if (parsed.success) return parsed.data;
  throw new Error(`${name} is damaged at ${parsed.error.issues[0]?.path.join('.') ?? 'its start'}.`);
}

export function totalMs(row: CostRow): number {
  return row.encryptMs + row.computeMs + row.decryptMs;
}

/** This run's time over the baseline's: under 1 is faster. Null where the baseline lacks the row. */
export function operationRatio(row: OperationRow, baseline: BenchResult | null): number | null {
  const old = baseline?.operations.find(
    (other) =>
      other.parameters === row.parameters && other.group === row.group && other.operation === row.operation,
  );
  return old && old.medianMs > 0 ? row.medianMs / old.medianMs : null;
}

export function costRatio(row: CostRow, baseline: BenchResult | null): number | null {
  const old = baseline?.costs.find((other) => other.contender === row.contender && other.count === row.count);
  return old && totalMs(old) > 0 ? totalMs(row) / totalMs(old) : null;
}
