import { type ReactNode, useState } from 'react';
import { elementName, roughly } from '../../formats/common/words.ts';
import { useEvenWindow } from '../ui/use-window.ts';
import { shownExpected, splitDigits } from './digits.ts';
import { differsAt, gapAt, isWrongAt, type Series } from './series.ts';
import { ROWS_A_PAGE, usePage } from './use-page.tsx';
import styles from './ValueTable.module.css';

interface ValueTableProps {
  series: Series;
  /** How many rows show before it scrolls. */
  rows: number;
  /** A position to bring into view. */
  goTo?: number | null;
}

const ROW_REM = 1.375;

function Cells({ series, index }: { series: Series; index: number }): ReactNode {
  const value = series.values[index] ?? 0;
  const expected = series.expected?.[index];
  const gap = gapAt(series, index);
  const error = series.error === null ? null : (gap ?? series.error);
  const [trusted, doubtful] = splitDigits(value, error);
  return (
    <>
      <span role="rowheader">
        {series.shape ? elementName('', series.shape, index).slice(1, -1) : series.from + index}
      </span>
      <span role="cell" data-column="decrypted" title={String(value)}>
        {trusted}
        {doubtful && <span className={styles.doubtful}>{doubtful}</span>}
      </span>
      {expected !== undefined && (
        <span role="cell" data-column="expected" title={String(expected)}>
          {differsAt(series, index) && (
            <b aria-label="differs from" role="img">
              ≠{' '}
            </b>
          )}
          {shownExpected(expected)}
        </span>
      )}
      {gap !== null && typeof value === 'number' && (
        <span role="cell" data-column="error">
          {series.blurred?.has(index) ? 'too close' : roughly(gap)}
        </span>
      )}
    </>
  );
}

/** Draws only the rows in view, so 32768 cost no more than ten. */
export function ValueTable({ series, rows, goTo = null }: ValueTableProps): ReactNode {
  const page = usePage(series.values.length, ROWS_A_PAGE, 'Values', goTo);
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const { name, values, expected, unit } = series;
  const visible = useEvenWindow(scroller, page.count, page.goTo).map((index) => page.first + index);
  const columns = [
    series.shape ? 'index' : unit,
    'decrypted',
    expected && 'expected',
    expected && typeof values[0] === 'number' && 'error',
  ].filter((column) => typeof column === 'string');
  return (
    <>
      <div
        role="table"
        aria-label={`Values of ${name}`}
        aria-rowcount={values.length + 1}
        className={styles.table}
        data-columns={columns.length}
        data-axes={series.shape?.length}
        data-scrolls={values.length > rows}
      >
        <div role="row" aria-rowindex={1} className={styles.head}>
          {columns.map((column) => (
            <span key={column} role="columnheader">
              {column === 'coefficient' ? 'power' : column}
            </span>
          ))}
        </div>
        <div
          ref={setScroller}
          role="rowgroup"
          // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard scrolls it
          tabIndex={values.length > rows ? 0 : undefined}
          className={styles.body}
          style={{ maxHeight: `${(rows + 0.5) * ROW_REM}rem` }}
        >
          <div role="presentation" style={{ height: `${page.count * ROW_REM}rem` }}>
            {visible.map((index) => (
              <div
                key={index}
                role="row"
                aria-rowindex={index + 2}
                className={styles.row}
                data-wrong={isWrongAt(series, index)}
                data-differs={differsAt(series, index)}
                data-sought={index === goTo}
                style={{ top: `${(index - page.first) * ROW_REM}rem` }}
              >
                <Cells series={series} index={index} />
              </div>
            ))}
          </div>
        </div>
      </div>
      {page.picker}
    </>
  );
}
