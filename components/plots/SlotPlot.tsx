import { type ReactNode, useMemo, useState } from 'react';
import { formatScalar, roughly } from '../../formats/common/words.ts';
import { gapAt, type Series } from '../results/series.ts';
import { Chart, type Frame, Legend } from './Chart.tsx';
import styles from './plots.module.css';
import { dotsPath, extent, linePath, type Point, thinned } from './scales.ts';

const BUCKETS = 400;
const FEW = 48;

interface Curve {
  values: number[];
  drawn: number[];
}

function curve(values: number[]): Curve {
  return { values, drawn: thinned(values, BUCKETS) };
}

/** Decrypted against expected over the slots, and under it the error. */
export function SlotPlot({ series }: { series: Series }): ReactNode {
  const { name, from, unit, tolerance } = series;
  const [pointed, setPointed] = useState<number | null>(null);
  const { decrypted, expected, gaps, yRange, gapRange } = useMemo(() => {
    const [values, wanted] = [series.values.map(Number), series.expected?.map(Number) ?? []];
    const errors = wanted.map((_, index) => gapAt(series, index) ?? 0);
    return {
      decrypted: curve(values),
      expected: curve(wanted),
      gaps: curve(errors),
      yRange: extent(values, wanted),
      gapRange: extent([0], errors),
    };
  }, [series]);
  const count = decrypted.values.length;
  const mark = count <= FEW ? 'dots' : 'line';
  const across = {
    xRange: [from, from + count - 1] as const,
    wholeX: true,
    role: 'img',
    onPoint: (x: number | null) => setPointed(x === null ? null : Math.round(x) - from),
  };
  const places = ({ values, drawn }: Curve, { x, y }: Frame): Point[] =>
    drawn.map((index) => [x(from + index), y(values[index] ?? 0)]);
  const cursor = ({ x, top, bottom }: Frame): ReactNode =>
    pointed !== null && (
      <line x1={x(from + pointed)} x2={x(from + pointed)} y1={top} y2={bottom} className={styles.cursor} />
    );
  const draw = mark === 'dots' ? dotsPath : linePath;
  return (
    <figure className={styles.figure} data-plot="slots">
      <figcaption>
        <Legend
          entries={
            series.expected
              ? [
                  [mark, 'decrypted'],
                  ['wide', 'expected'],
                ]
              : [[mark, 'decrypted']]
          }
        />
        <span className={styles.reading}>
          {pointed !== null && `${unit} ${from + pointed}: ${formatScalar(series.values[pointed] ?? 0)}`}
        </span>
      </figcaption>
      <Chart
        {...across}
        aria-label={`${name} over ${count} ${unit}s, from ${formatScalar(yRange[0])} to ${formatScalar(yRange[1])}`}
        height={9}
        yRange={yRange}
      >
        {(frame) => (
          <>
            {cursor(frame)}
            <path d={linePath(places(expected, frame))} className={styles.wide} />
            <path d={draw(places(decrypted, frame))} className={styles[mark]} />
          </>
        )}
      </Chart>
      {gapRange[1] > 0 && (
        <>
          <p className={styles.caption}>
            Error{' '}
            <span className={styles.reading}>
              {pointed === null ? `at most ${roughly(gapRange[1])}` : roughly(gaps.values[pointed] ?? 0)}
            </span>
          </p>
          <Chart
            {...across}
            aria-label={`The error of ${name}, at most ${roughly(gapRange[1])}`}
            height={5}
            yRange={gapRange}
          >
            {(frame) => (
              <>
                {cursor(frame)}
                <path
                  d={draw(places(gaps, frame))}
                  className={styles[mark]}
                  style={{ stroke: gapRange[1] > tolerance ? 'var(--danger)' : 'var(--text-muted)' }}
                />
              </>
            )}
          </Chart>
        </>
      )}
    </figure>
  );
}
