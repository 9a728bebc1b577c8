import { lazy, type ReactNode, useState } from 'react';
import { Boundary } from '../ui/Boundary.tsx';
import { Segmented } from '../ui/fields.tsx';
import styles from './results.module.css';
import { asText, type Series } from './series.ts';
import { ValueTable } from './ValueTable.tsx';

const SlotPlot = lazy(async () => ({ default: (await import('../plots/SlotPlot.tsx')).SlotPlot }));
const Pictures = lazy(async () => ({ default: (await import('./Pictures.tsx')).Pictures }));
const ArrayMap = lazy(async () => ({ default: (await import('./ArrayMap.tsx')).ArrayMap }));
const MatrixTable = lazy(async () => ({ default: (await import('./MatrixTable.tsx')).MatrixTable }));

const LABELS = {
  table: 'Table',
  list: 'List',
  plot: 'Plot',
  heat: 'Heat map',
  text: 'Text',
  picture: 'Picture',
} as const;

export type ValueMode = keyof typeof LABELS;

/** A shorter vector says more as a plot. */
const FEWEST_FOR_HEAT = 256;

/** With more than one row and more than one column. */
function isMatrix({ shape = [] }: Series): boolean {
  return shape.filter((size) => size > 1).length > 1;
}

function modesOf(series: Series): ValueMode[] {
  if (isMatrix(series)) return ['table', 'list', 'heat', 'picture'];
  const isLong = series.shape && series.values.length >= FEWEST_FOR_HEAT;
  return ['table', 'plot', isLong && !series.view ? 'heat' : 'text', 'picture'];
}

/** Data that came as text or as a picture is shown as one, while it still has that shape. */
function naturalMode({ view, values }: Series): ValueMode {
  if (view?.kind === 'image' && values.length >= view.width * view.height) return 'picture';
  return view?.kind === 'text' && values.some((value) => value >= 32) ? 'text' : 'table';
}

/** The way to show a series, and the switch for it. A choice lasts while it suits the series. */
export function useMode(series: Series | null, name: string): [mode: ValueMode, control: ReactNode] {
  const [chosen, setChosen] = useState<ValueMode | null>(null);
  if (!series) return ['table', null];
  const modes = modesOf(series);
  const mode = [chosen, naturalMode(series)].find((one) => one && modes.includes(one)) ?? 'table';
  const options = modes.map((value) => ({ value, label: LABELS[value] }));
  return [
    mode,
    <Segmented
      key="mode"
      label={`How to show ${name}`}
      value={mode}
      options={options}
      onChange={setChosen}
    />,
  ];
}

function Text({ series }: { series: Series }): ReactNode {
  const [text, expected] = [asText(series.values), series.expected && asText(series.expected)];
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard scrolls it
    <dl className={styles.text} tabIndex={0}>
      <dt>decrypted, as Unicode characters</dt>
      <dd>{text}</dd>
      {expected !== null && expected !== text && (
        <>
          <dt>expected</dt>
          <dd>{expected}</dd>
        </>
      )}
    </dl>
  );
}

export function ValueView({
  series,
  mode,
  rows,
  goTo,
}: {
  series: Series;
  mode: ValueMode;
  rows: number;
  goTo?: number | null;
}): ReactNode {
  const isGrid = isMatrix(series);
  if (mode === (isGrid ? 'list' : 'table')) return <ValueTable series={series} rows={rows} goTo={goTo} />;
  if (mode === 'text') return <Text series={series} />;
  return (
    <Boundary name={`The ${LABELS[mode].toLowerCase()}`}>
      {mode === 'table' && <MatrixTable series={series} rows={rows} goTo={goTo} />}
      {mode === 'plot' && <SlotPlot series={series} />}
      {mode === 'heat' && <ArrayMap series={series} isPicture={false} />}
      {mode === 'picture' && (isGrid ? <ArrayMap series={series} isPicture /> : <Pictures series={series} />)}
    </Boundary>
  );
}
