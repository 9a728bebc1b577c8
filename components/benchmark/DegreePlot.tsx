import { type ReactNode, useState } from 'react';
import { type Group, GROUP_LABELS, isDefaultSetup, operationLabel } from '../../engine/bench/plan.ts';
import { type Platform, PLATFORMS, publishedMs } from '../../engine/bench/published.ts';
import type { OperationRow } from '../../engine/bench/results.ts';
import { formatShortTime } from '../../formats/common/units.ts';
import { DEGREES } from '../../formats/parameters/tables.ts';
import { Select } from '../ui/fields.tsx';
import { LogPlot, type Series } from './LogPlot.tsx';
import { Card } from './parts.tsx';

const LOOKS: Readonly<Record<Group, Pick<Series, 'tone' | 'shape'>>> = {
  keys: { tone: 'accent', shape: 'circle' },
  bfv: { tone: 'accent', shape: 'circle' },
  bgv: { tone: 'ok', shape: 'square' },
  ckks: { tone: 'warning', shape: 'triangle' },
};

const PLATFORM_OPTIONS = PLATFORMS.map((value) => ({ value, label: `Published: ${value}` }));

function seriesOf(group: Group, rows: readonly OperationRow[], platform: Platform): Series[] {
  const name = GROUP_LABELS[group];
  const measured = (standard: boolean): Series['points'] =>
    rows
      .filter(({ setup, degree }) => isDefaultSetup({ id: setup, degree }) === standard)
      .map((row) => ({ x: row.degree, y: row.medianMs }));
  const published = DEGREES.map((x) => ({
    x,
    y: publishedMs(x, group, rows[0]?.operation ?? '', platform) ?? 0,
  }));
  return [
    { ...LOOKS[group], label: name, points: measured(true) },
    { ...LOOKS[group], label: `${name}, other parameters`, line: 'none', points: measured(false) },
    { ...LOOKS[group], label: `${name}, another machine`, line: 'dashed', points: published },
  ];
}

export function DegreePlot({ rows }: { rows: readonly OperationRow[] }): ReactNode {
  const [wanted, setWanted] = useState('Multiply');
  const [platform, setPlatform] = useState<Platform>('Chrome');
  const byLabel = Map.groupBy(rows, (row) => operationLabel(row.operation));
  const labels = [...byLabel.keys()];
  const label = byLabel.has(wanted) ? wanted : (labels[0] ?? '');
  const groups = Map.groupBy(byLabel.get(label) ?? [], (row) => row.group);
  return (
    <Card
      title="Time against degree"
      actions={
        <>
          <Select
            aria-label="Operation plotted"
            value={label}
            options={labels.map((value) => ({ value, label: value }))}
            onChange={setWanted}
          />
          <Select
            aria-label="Published figures plotted"
            value={platform}
            options={PLATFORM_OPTIONS}
            onChange={setPlatform}
          />
        </>
      }
    >
      <LogPlot
        label={`${label}: time against degree`}
        series={[...groups].flatMap(([group, members]) => seriesOf(group, members, platform))}
        xTicks={DEGREES}
        xTitle="Degree"
        formatY={formatShortTime}
      />
    </Card>
  );
}
