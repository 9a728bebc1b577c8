// What a data scientist asks of a batch that went through a model.
import { stepsOfOutput } from '../compiler/outputs.ts';
import type { Output, Program } from '../compiler/program.ts';
import type { Scalar } from '../formats/common/values.ts';
import { keyBytes, valueBytes } from '../formats/parameters/facts.ts';
import type { KeyKind } from '../formats/parameters/model.ts';
import { ancestry } from './diagnosis/evidence.ts';
import type { BatchReport, OutputReport, StepReport, Traffic } from './report.ts';

function largestAt(row: readonly Scalar[]): number {
  return row.reduce<number>((best, value, index) => (value > (row[best] ?? value) ? index : best), 0);
}

/** How a row of the output gives a label: by its largest score, by a probability, or as it is. Null for a regression. */
function labelRule({ expected, revealed }: OutputReport, width: number): ((row: Scalar[]) => number) | null {
  if (width > 1) return largestAt;
  const isLabel = expected?.every((value) => Number.isInteger(Number(value)));
  const isProbability = revealed.some(({ closing }) => /sigmoid/i.test(closing ?? ''));
  return isLabel || isProbability ? ([value]) => Math.round(Number(value)) : null;
}

/** One for each row. */
export interface BatchLabels {
  decrypted: number[];
  expected: number[];
}

export function labelsOf(report: OutputReport, rows: number): BatchLabels | null {
  const { values, expected } = report;
  const width = (values?.length ?? 0) / rows;
  const labelOf = labelRule(report, width);
  if (!values || !expected || !labelOf) return null;
  const labels = (all: Scalar[]): number[] =>
    Array.from({ length: rows }, (_, row) => labelOf(all.slice(row * width, (row + 1) * width)));
  return { decrypted: labels(values), expected: labels(expected) };
}

function equalLabels(report: OutputReport, rows: number): number | null {
  const labels = labelsOf(report, rows);
  return labels && labels.decrypted.filter((label, row) => label === labels.expected[row]).length;
}

/** Only for a model's own scores, or their `argmax`: after anything else, a column may stand for another class. */
function classesOf({ graph, layers }: Program, output: Output): readonly string[] | null {
  const { operation, operands: [operand] = [] } = graph[output.node ?? -1] ?? {};
  const scores = operation?.op === 'total' && operation.of === 'argmax' ? operand : output.node;
  const { task, shape } = layers.findLast(({ result }) => result.node === scores) ?? {};
  return task?.kind === 'classes' && shape?.[1] === task.names.length ? task.names : null;
}

/** Null for an output that no model leads to, or that is no longer one entry for each row of the batch. */
export function batchOf(
  program: Program,
  output: Output,
  report: OutputReport,
  reports: readonly StepReport[],
): BatchReport | null {
  const [rows] = output.shape;
  if (!rows || !report.values || program.layers.length === 0) return null;
  const last = stepsOfOutput(program, output).flatMap((id) => program.steps[id] ?? []);
  const steps = ancestry(program, last);
  const isBatch = program.inputs.some(({ shape }) => shape[0] === rows);
  const frames = new Set(steps.flatMap(({ group }) => program.groups[group ?? -1]?.within ?? []));
  const layer = program.layers.findLast(({ frame }) => frames.has(frame));
  if (!isBatch || !layer) return null;
  const [{ task }, width] = [layer, report.values.length / rows];
  const ms = steps.reduce((total, { id }) => total + (reports[id]?.ms ?? 0), 0);
  return {
    rows,
    equalLabels: task?.kind === 'regression' && width > 1 ? null : equalLabels(report, rows),
    classes: classesOf(program, output),
    msPerRow: ms / rows,
  };
}

/** A seed, with its header, stands for the second polynomial of what is made with the secret key. */
const SEED_BYTES = 81;

function keyTraffic({ parameters, steps, inputs, keys }: Program): number {
  const { degree, primes } = parameters;
  const saved = 8 * degree * primes.length - SEED_BYTES;
  const switching = (kind: KeyKind, count: number): number =>
    count > 0 ? keyBytes(parameters, kind, count) - count * (primes.length - 1) * saved : 0;
  const ofInputs = new Set(inputs.flatMap(({ tiles }) => tiles.map((tile) => tile.encryptStep)));
  const serverEncrypts = steps.some(
    ({ id, op }) => (op === 'encrypt' || op === 'encrypt_zero') && !ofInputs.has(id),
  );
  return (
    (serverEncrypts ? keyBytes(parameters, 'public') - saved : 0) +
    switching('relin', Number(keys.relin)) +
    switching('galois', keys.galoisSteps.length)
  );
}

export function trafficOf(program: Program): Traffic {
  const { parameters, steps, inputs, outputs } = program;
  const fresh = inputs.flatMap(({ tiles }) => tiles.flatMap((tile) => steps[tile.encryptStep]?.result ?? []));
  const levels = new Map<number, number>();
  for (const output of outputs) {
    for (const id of stepsOfOutput(program, output))
      levels.set(id, Math.max(levels.get(id) ?? 0, output.lowestLevel ?? Infinity));
  }
  const replied = [...levels].flatMap(([id, level]) => {
    const result = steps[id]?.result;
    return result?.kind === 'ciphertext' ? { ...result, level: Math.min(level, result.level ?? 0) } : [];
  });
  return {
    request: fresh.reduce(
      (total, result) => total + valueBytes(parameters, { ...result, size: 1 }) + SEED_BYTES,
      0,
    ),
    reply: replied.reduce((total, result) => total + valueBytes(parameters, result), 0),
    keys: keyTraffic(program),
  };
}
