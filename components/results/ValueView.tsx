import { lazy, type ReactNode } from 'react';
import { Boundary } from '../ui/Boundary.tsx';
import { Segmented } from '../ui/fields.tsx';
import styles from './results.module.css';
import { asText, type Series } from './series.ts';
import { ValueTable } from './ValueTable.tsx';

const SlotPlot = lazy(async () => ({ default: (await import('../plots/SlotPlot.tsx')).SlotPlot }));
const Pictures = lazy(async () => ({ default: (await import('./Pictures.tsx')).Pictures }));

export type ValueMode = 'table' | 'plot' | 'text' | 'picture';

const MODES = [
  { value: 'table', label: 'Table' },
  { value: 'plot', label: 'Plot' },
  { value: 'text', label: 'Text' },
  { value: 'picture', label: 'Picture' },
] as const;

/** Data that came as text or as a picture is shown as one, while it still has that shape. */
export function naturalMode({ view, values }: Series): ValueMode {
  if (view?.kind === 'image' && values.length >= view.width * view.height) return 'picture';
  return view?.kind === 'text' && values.some((value) => value >= 32) ? 'text' : 'table';
}

export function ModeSwitch({
  name,
  mode,
  onChange,
}: {
  name: string;
  mode: ValueMode;
  onChange: (mode: ValueMode) => void;
}): ReactNode {
  return <Segmented label={`How to show ${name}`} value={mode} options={MODES} onChange={onChange} />;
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
  if (mode === 'table') return <ValueTable series={series} rows={rows} goTo={goTo} />;
  if (mode === 'text') return <Text series={series} />;
  return (
    <Boundary name={`The ${mode}`}>
      {mode === 'plot' ? <SlotPlot series={series} /> : <Pictures series={series} />}
    </Boundary>
  );
}
