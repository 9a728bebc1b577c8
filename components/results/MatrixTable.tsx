import { type ReactNode, useMemo, useState } from 'react';
import { formatScalar } from '../../formats/common/words.ts';
import { useEvenWindow } from '../ui/use-window.ts';
import { splitDigits } from './digits.ts';
import { ElementReading } from './ElementReading.tsx';
import styles from './MatrixTable.module.css';
import { differsAt, extremesOf, gapAt, indexText, isWrongAt, type Series } from './series.ts';
import { ROWS_A_PAGE, usePage } from './use-page.tsx';

interface MatrixTableProps {
  series: Series;
  /** How many rows show before it scrolls. */
  rows: number;
  /** An element to bring into view. */
  goTo?: number | null;
}

const ROW_REM = 1.375;
const SHOWN_DIGITS = 4;

/** Every cell has the same decimals, so that the points line up. */
function formatOf({ values }: Series): { decimals: number | null; characters: number } {
  const [low, high] = extremesOf(values);
  const before = Math.floor(Math.log10(Math.max(-low, high, Number.MIN_VALUE))) + 1;
  const isExact = typeof values[0] === 'bigint' || values.every(Number.isSafeInteger);
  if (!isExact && (before < -3 || before > 12)) return { decimals: null, characters: 10 };
  const decimals = isExact ? 0 : Math.max(0, SHOWN_DIGITS - before);
  return { decimals, characters: Number(low < 0) + Math.max(1, before) + (decimals && decimals + 1) };
}

function Digits({
  series,
  index,
  decimals,
}: {
  series: Series;
  index: number;
  decimals: number | null;
}): ReactNode {
  const value = series.values[index] ?? 0;
  if (Number.isNaN(value)) return '–';
  if (typeof value === 'bigint' || decimals === null) return formatScalar(value, SHOWN_DIGITS);
  const text = value.toFixed(decimals).replace(/^-(?=[0.]*$)/, '');
  const [trusted, doubtful] = splitDigits(
    value,
    series.error === null ? null : (gapAt(series, index) ?? series.error),
  );
  const cut = doubtful ? trusted.length : text.length;
  return (
    <>
      {text.slice(0, cut)}
      {cut < text.length && <span className={styles.doubtful}>{text.slice(cut)}</span>}
    </>
  );
}

/** An array in its shape: a column for each index of its last axis. Only the cells in view are drawn. */
export function MatrixTable({ series, rows, goTo = null }: MatrixTableProps): ReactNode {
  const { name, values, shape = [] } = series;
  const leading = shape.slice(
    0,
    shape.findLastIndex((size) => size > 1),
  );
  const width = shape[leading.length] ?? 1;
  const height = values.length / width;
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const [pointed, setPointed] = useState<number | null>(null);
  const down = usePage(height, ROWS_A_PAGE, 'Rows', goTo && Math.floor(goTo / width));
  const across = usePage(width, ROWS_A_PAGE, 'Columns', goTo && goTo % width);
  const visibleRows = useEvenWindow(scroller, down.count, down.goTo);
  const visibleColumns = useEvenWindow(scroller, across.count, across.goTo, true);
  const { decimals, characters } = useMemo(() => formatOf(series), [series]);
  const rowName = (row: number): string => indexText(series, leading, row);
  const margin = 2 + Math.max(...[height - 1, ...visibleRows].map((row) => rowName(row).length));
  const column = Math.max(characters, String(width).length) + 2;
  const placeOf = (at: number): { left: string; width: string } => ({
    left: `${margin + at * column}ch`,
    width: `${column}ch`,
  });

  function cell(row: number, at: number): ReactNode {
    const index = row * width + across.first + at;
    return (
      <span
        key={at}
        role="cell"
        aria-colindex={across.first + at + 2}
        data-column="decrypted"
        data-wrong={isWrongAt(series, index)}
        data-differs={differsAt(series, index)}
        data-pointed={index === pointed}
        style={placeOf(at)}
        onPointerEnter={() => setPointed(index)}
      >
        <Digits series={series} index={index} decimals={decimals} />
        {differsAt(series, index) && (
          <b role="img" aria-label="differs">
            ≠
          </b>
        )}
      </span>
    );
  }

  return (
    <>
      <div
        ref={setScroller}
        role="table"
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard scrolls it
        tabIndex={0}
        aria-label={`Values of ${name}`}
        aria-rowcount={height + 1}
        aria-colcount={width + 1}
        className={styles.table}
        style={{ maxHeight: `${(rows + 2.25) * ROW_REM}rem` }}
      >
        <div
          role="rowgroup"
          style={{ width: `${margin + across.count * column}ch`, height: `${(down.count + 1) * ROW_REM}rem` }}
        >
          <div role="row" aria-rowindex={1} className={styles.head}>
            <span
              role="columnheader"
              aria-label="index"
              className={styles.margin}
              style={{ width: `${margin}ch` }}
            />
            {visibleColumns.map((at) => (
              <span key={at} role="columnheader" aria-colindex={across.first + at + 2} style={placeOf(at)}>
                {across.first + at}
              </span>
            ))}
          </div>
          {visibleRows.map((at) => (
            <div
              key={at}
              role="row"
              aria-rowindex={down.first + at + 2}
              className={styles.row}
              style={{ top: `${(at + 1) * ROW_REM}rem` }}
            >
              <span role="rowheader" className={styles.margin} style={{ width: `${margin}ch` }}>
                {rowName(down.first + at)}
              </span>
              {visibleColumns.map((place) => cell(down.first + at, place))}
            </div>
          ))}
        </div>
      </div>
      <ElementReading series={series} index={Math.min(pointed ?? goTo ?? 0, values.length - 1)} />
      {down.picker}
      {across.picker}
    </>
  );
}
