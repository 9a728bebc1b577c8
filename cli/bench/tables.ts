import { contenderFacts, FACTOR } from '../../engine/bench/contenders.ts';
import { crossover, describeCrossover } from '../../engine/bench/crossover.ts';
import { GROUP_LABELS, isDefaultSetup, operationLabel } from '../../engine/bench/plan.ts';
import { PUBLISHED_CREDIT, publishedMs } from '../../engine/bench/published.ts';
import {
  type BenchResult,
  costRatio,
  type CostRow,
  operationRatio,
  type OperationRow,
  totalMs,
} from '../../engine/bench/results.ts';
import { formatBytes, formatRatio, formatSpread, formatTime } from '../../formats/common/units.ts';
import { table } from '../text.ts';

type Column<Row> = readonly [title: string, cell: (row: Row) => string];

/** The first `labels` columns are text, and the others figures. */
function print<Row>(rows: readonly Row[], columns: readonly Column<Row>[], labels: number): string[] {
  const cells = [columns.map(([title]) => title), ...rows.map((row) => columns.map(([, cell]) => cell(row)))];
  return table(cells, [...columns.keys()].slice(labels));
}

function shown(value: number | null, format: (value: number) => string): string {
  return value === null ? '-' : format(value);
}

function baselineColumn<Row>(
  baseline: BenchResult | null,
  ratio: (row: Row, baseline: BenchResult) => number | null,
): Column<Row>[] {
  return baseline ? [['baseline', (row) => shown(ratio(row, baseline), formatRatio)]] : [];
}

const PUBLISHED = (['Native', 'Node'] as const).map((platform): Column<OperationRow> => [
  `${platform.toLowerCase()}*`,
  (row) => shown(publishedMs(row.degree, row.group, row.operation, platform), formatTime),
]);

function isPublished({ setup, degree }: OperationRow): boolean {
  return isDefaultSetup({ id: setup, degree });
}

export function operationsTables(rows: readonly OperationRow[], baseline: BenchResult | null): string[] {
  const columns: Column<OperationRow>[] = [
    ['', (row) => GROUP_LABELS[row.group]],
    ['operation', (row) => operationLabel(row.operation)],
    ['median', (row) => formatTime(row.medianMs)],
    ['spread', formatSpread],
    ...baselineColumn(baseline, operationRatio),
    ['per slot', (row) => shown(row.slots && row.medianMs / row.slots, formatTime)],
    ['result', (row) => formatBytes(row.bytes)],
    ['memory', (row) => formatBytes(row.memoryBytes)],
  ];
  const tables = [
    ...Map.groupBy(rows, (row) => `${row.label}: a modulus of ${row.modulusBits} bits`),
  ].flatMap(([title, members]) => [
    title,
    ...print(members, members.some(isPublished) ? [...columns, ...PUBLISHED] : columns, 2),
    '',
  ]);
  return rows.some(isPublished) ? [...tables, `* ${PUBLISHED_CREDIT}`] : tables.slice(0, -1);
}

export function costsTable(rows: readonly CostRow[], baseline: BenchResult | null): string[] {
  const found = crossover(rows);
  const columns: Column<CostRow>[] = [
    ['scheme', (row) => contenderFacts[row.contender].label],
    ['N', (row) => String(row.count)],
    ['time', (row) => formatTime(totalMs(row))],
    ...baselineColumn(baseline, costRatio),
    ['bytes', (row) => formatBytes(row.bytes)],
    ['making keys', (row) => (row.keyBytes > 0 ? formatTime(row.keyMs) : '-')],
    ['keys sent', (row) => formatBytes(row.keyBytes)],
    ['result', (row) => (row.correct ? 'correct' : 'WRONG')],
  ];
  return [
    `Encrypt N numbers, add them, multiply the total by ${FACTOR}, and decrypt.`,
    '',
    ...print(rows, columns, 1),
    ...(found ? ['', describeCrossover(found)] : []),
    ...Object.values(contenderFacts).flatMap(({ label, can, cannot }) => [
      '',
      label,
      `  Can:    ${can}`,
      `  Cannot: ${cannot}`,
    ]),
  ];
}
