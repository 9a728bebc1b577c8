import { Check, Eye, EyeOff, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  contenderFacts,
  type ContenderName,
  CONTENDERS,
  COUNTS,
  PAILLIER_BITS,
} from '../../engine/bench/contenders.ts';
import { crossover, describeCrossover } from '../../engine/bench/crossover.ts';
import { costRatio, type CostRow, totalMs } from '../../engine/bench/results.ts';
import { formatBytes, formatShortTime, formatTime } from '../../formats/common/units.ts';
import { counted } from '../../formats/common/words.ts';
import { Badge, Callout } from '../ui/display.tsx';
import { Select } from '../ui/fields.tsx';
import styles from './benchmark.module.css';
import { LogPlot, type Series } from './LogPlot.tsx';
import { Card, RatioCell, Table } from './parts.tsx';
import { useBenchmark } from './stores.ts';

const LOOKS: Readonly<Record<ContenderName, Pick<Series, 'tone' | 'shape'>>> = {
  cleartext: { tone: 'cleartext', shape: 'wedge' },
  cipher: { tone: 'ok', shape: 'square' },
  paillier: { tone: 'warning', shape: 'triangle' },
  'bfv-single': { tone: 'accent', shape: 'diamond' },
  'bfv-batched': { tone: 'ciphertext', shape: 'circle' },
};

const PAILLIER_BYTES = (2 * PAILLIER_BITS) / 8;

function Plots({ rows }: { rows: readonly CostRow[] }): ReactNode {
  const most = Math.max(...rows.map(({ count }) => count));
  const axis = { xTicks: COUNTS.filter((count) => count <= most), xTitle: 'Numbers' };
  const series = (measure: (row: CostRow) => number): Series[] =>
    CONTENDERS.map((name) => ({
      ...LOOKS[name],
      label: contenderFacts[name].label,
      points: rows.filter((row) => row.contender === name).map((row) => ({ x: row.count, y: measure(row) })),
    }));
  // Paillier is too slow to be run as far as the crossing, but its size is known exactly.
  const paillierBytes: Series = {
    ...LOOKS.paillier,
    label: `Paillier, at ${PAILLIER_BYTES} B a number`,
    line: 'dashed',
    points: axis.xTicks.map((x) => ({ x, y: x * PAILLIER_BYTES })),
  };
  return (
    <div className={styles.pair}>
      <Card title="Time, keys apart">
        <LogPlot
          label="Time against the count of numbers"
          series={series(totalMs)}
          formatY={formatShortTime}
          {...axis}
        />
      </Card>
      <Card title="Bytes of the encrypted numbers">
        <LogPlot
          label="Bytes against the count of numbers"
          series={[...series((row) => row.bytes), paillierBytes]}
          formatY={formatBytes}
          {...axis}
        />
      </Card>
    </div>
  );
}

function Figures({ row }: { row: CostRow }): ReactNode {
  const baseline = useBenchmark((state) => state.baseline);
  return (
    <>
      <td className={styles.strong}>{formatTime(totalMs(row))}</td>
      {baseline && <RatioCell ratio={costRatio(row, baseline)} />}
      <td>{formatTime(row.encryptMs)}</td>
      <td>{formatTime(row.computeMs)}</td>
      <td>{formatTime(row.decryptMs)}</td>
      <td>{formatBytes(row.bytes)}</td>
      <td className="muted">{row.keyBytes > 0 ? formatTime(row.keyMs) : '–'}</td>
      <td className="muted">{row.keyBytes > 0 ? formatBytes(row.keyBytes) : '–'}</td>
      <td>
        <Badge tone={row.correct ? 'ok' : 'danger'} icon={row.correct ? Check : X}>
          {row.correct ? 'correct' : 'wrong'}
        </Badge>
      </td>
    </>
  );
}

function Costs({ rows }: { rows: readonly CostRow[] }): ReactNode {
  const hasBaseline = useBenchmark((state) => state.baseline !== null);
  const [wanted, setWanted] = useState('');
  const byCount = Map.groupBy(rows, (row) => String(row.count));
  // At first, the largest size that the most schemes have run.
  const fullest = [...byCount].reduce((best, next) => (next[1].length >= best[1].length ? next : best))[0];
  const count = byCount.has(wanted) ? wanted : fullest;
  const options = [...byCount.keys()].map((value) => ({ value, label: counted(Number(value), 'number') }));
  const columns = [
    'Total',
    ...(hasBaseline ? ['Against baseline'] : []),
    'Encrypt',
    'Compute',
    'Decrypt',
    'Bytes',
    'Making keys',
    'Keys sent',
    'Result',
  ];
  return (
    <Card
      title="Costs"
      actions={<Select aria-label="Size shown" value={count} options={options} onChange={setWanted} />}
    >
      <Table label="Costs">
        <thead>
          <tr>
            {['Scheme', ...columns].map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {CONTENDERS.map((name) => {
            const row = byCount.get(count)?.find(({ contender }) => contender === name);
            return (
              <tr key={name}>
                <th scope="row">{contenderFacts[name].label}</th>
                {row ? (
                  <Figures row={row} />
                ) : (
                  <td colSpan={columns.length} className="muted">
                    Not run at this size
                  </td>
                )}
              </tr>
            );
          })}
        </tbody>
      </Table>
    </Card>
  );
}

function Abilities(): ReactNode {
  return (
    <Card title="What each can and cannot do">
      <ul className={styles.abilities}>
        {Object.values(contenderFacts).map(({ label, hidden, can, cannot }) => (
          <li key={label}>
            <div>
              <h3>{label}</h3>
              <Badge tone={hidden ? 'ok' : 'warning'} icon={hidden ? EyeOff : Eye}>
                {hidden ? 'Hidden while computing' : 'Seen while computing'}
              </Badge>
            </div>
            <p>
              <span>Can</span> {can}
            </p>
            <p>
              <span>Cannot</span> {cannot}
            </p>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function CostResults(): ReactNode {
  const rows = useBenchmark((state) => state.costs);
  const running = useBenchmark((state) => state.running === 'costs');
  const found = running ? null : crossover(rows);
  const wrong = rows.find((row) => !row.correct);
  return (
    <>
      {wrong && (
        <Callout tone="danger">
          {contenderFacts[wrong.contender].label} gave a wrong total for {counted(wrong.count, 'number')}.
        </Callout>
      )}
      {found && <Callout tone="accent">{describeCrossover(found)}</Callout>}
      {rows.length > 0 && <Plots rows={rows} />}
      {rows.length > 0 && <Costs rows={rows} />}
      <Abilities />
    </>
  );
}
