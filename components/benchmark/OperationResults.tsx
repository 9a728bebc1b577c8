import { Gauge } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Group, GROUP_LABELS, isDefaultSetup, operationLabel } from '../../engine/bench/plan.ts';
import { PLATFORMS, PUBLISHED_CREDIT, publishedMs } from '../../engine/bench/published.ts';
import { operationRatio, type OperationRow } from '../../engine/bench/results.ts';
import { formatBytes, formatSpread, formatTime } from '../../formats/common/units.ts';
import { Empty } from '../ui/display.tsx';
import { Select } from '../ui/fields.tsx';
import styles from './benchmark.module.css';
import { DegreePlot } from './DegreePlot.tsx';
import { Card, RatioCell, Table } from './parts.tsx';
import { useBenchmark } from './stores.ts';

function Row({ row, published }: { row: OperationRow; published: boolean }): ReactNode {
  const baseline = useBenchmark((state) => state.baseline);
  return (
    <tr>
      <th scope="row">{operationLabel(row.operation)}</th>
      <td className={styles.strong}>{formatTime(row.medianMs)}</td>
      <td className="muted" title={`${row.samples} samples of ${row.batch} calls each`}>
        {formatSpread(row)}
      </td>
      {baseline && <RatioCell ratio={operationRatio(row, baseline)} />}
      <td>{row.slots === null ? '' : formatTime(row.medianMs / row.slots)}</td>
      <td>{formatBytes(row.bytes)}</td>
      {published &&
        PLATFORMS.map((platform) => {
          const ms = publishedMs(row.degree, row.group, row.operation, platform);
          return (
            <td key={platform} className={styles.published}>
              {ms === null ? '–' : formatTime(ms)}
            </td>
          );
        })}
    </tr>
  );
}

function Timings({ rows, published }: { rows: OperationRow[]; published: boolean }): ReactNode {
  const hasBaseline = useBenchmark((state) => state.baseline !== null);
  const own = [
    'Operation',
    'Median',
    'Spread',
    ...(hasBaseline ? ['Against baseline'] : []),
    'Per slot',
    'Result',
  ];
  const columns = published ? [...own, ...PLATFORMS] : own;
  return (
    <Table label="Timings">
      <thead>
        {published && (
          <tr className={styles.over}>
            <th scope="colgroup" colSpan={own.length}>
              This browser
            </th>
            <th scope="colgroup" colSpan={PLATFORMS.length}>
              Published, from another machine
            </th>
          </tr>
        )}
        <tr>
          {columns.map((column) => (
            <th key={column} scope="col">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      {[...Map.groupBy(rows, (row): Group => row.group)].map(([group, members]) => (
        <tbody key={group}>
          <tr className={styles.group}>
            <th scope="rowgroup" colSpan={columns.length}>
              {GROUP_LABELS[group]} <span>{formatBytes(members.at(-1)?.memoryBytes ?? 0)} of memory</span>
            </th>
          </tr>
          {members.map((row) => (
            <Row key={row.operation} row={row} published={published} />
          ))}
        </tbody>
      ))}
    </Table>
  );
}

export function OperationResults(): ReactNode {
  const rows = useBenchmark((state) => state.operations);
  const [wanted, setWanted] = useState('');
  // Until the user picks a table, it follows the run.
  const shown = rows.find((row) => row.setup === wanted) ?? rows.at(-1);
  if (!shown) {
    return (
      <Empty icon={Gauge} title="Nothing measured yet">
        Press Measure to time keys, encryption, arithmetic and rotations here, beside the figures that
        node-seal publishes.
      </Empty>
    );
  }
  const options = [
    ...new Map(rows.map((row) => [row.setup, `${row.label} · ${row.modulusBits}-bit modulus`])),
  ];
  const published = isDefaultSetup({ id: shown.setup, degree: shown.degree });
  return (
    <>
      <DegreePlot rows={rows} />
      <Card
        title="Timings"
        actions={
          <Select
            aria-label="Parameters shown"
            value={shown.setup}
            options={options.map(([value, label]) => ({ value, label }))}
            onChange={setWanted}
          />
        }
      >
        <Timings rows={rows.filter((row) => row.setup === shown.setup)} published={published} />
        <p className={styles.status}>
          Medians after a warm-up, of batches long enough for this browser's clock. The spread is half the
          distance between the quartiles. Sizes are without compression. An exported program runs stock
          node-seal, without Ringside's kernels. {published && PUBLISHED_CREDIT}
        </p>
      </Card>
    </>
  );
}
