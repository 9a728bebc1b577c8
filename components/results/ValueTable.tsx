import { type CSSProperties, type ReactNode, useState } from 'react';
import { roughly } from '../../formats/common/words.ts';
import { useEvenWindow } from '../ui/use-window.ts';
import { shownExpected, splitDigits } from './digits.ts';
import { differsAt, gapAt, indexText, isWrongAt, type Series } from './series.ts';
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
const DIGIT_EM = 0.6;
/** Of the width, for the index, the decrypted and expected values, and the error. */
const SHARES = [1, 4, 4, 2.5];

/** What a row says, column by column. */
function textsOf(
  series: Series,
  index: number,
): { place: string; digits: [string, string]; expected: string; error: string } {
  const { values, shape, from, blurred } = series;
  const [value = 0, expected, gap] = [values[index], series.expected?.[index], gapAt(series, index)];
  return {
    place: indexText(series, shape ?? [Infinity], shape ? index : from + index),
    digits: splitDigits(value, series.error === null ? null : (gap ?? series.error)),
    expected: expected === undefined ? '' : shownExpected(expected),
    error: gap === null || typeof value !== 'number' ? '' : blurred?.has(index) ? 'too close' : roughly(gap),
  };
}

type Texts = ReturnType<typeof textsOf>;

function Cells({ series, index, texts }: { series: Series; index: number; texts: Texts }): ReactNode {
  const {
    place,
    digits: [trusted, doubtful],
    expected,
    error,
  } = texts;
  return (
    <>
      <span role="rowheader">{place}</span>
      <span role="cell" data-column="decrypted" title={String(series.values[index])}>
        {trusted}
        {doubtful && <span className={styles.doubtful}>{doubtful}</span>}
      </span>
      {expected && (
        <span role="cell" data-column="expected" title={String(series.expected?.[index])}>
          {differsAt(series, index) && (
            <b aria-label="differs from" role="img">
              ≠{' '}
            </b>
          )}
          {expected}
        </span>
      )}
      {error && (
        <span role="cell" data-column="error">
          {error}
        </span>
      )}
    </>
  );
}

/** No column is narrower than what is in view, so no digit is cut off: where they do not fit, the table scrolls. */
function widthsOf(
  series: Series,
  rows: readonly [number, Texts][],
  columns: readonly string[],
): CSSProperties {
  const lengths = rows.map(([index, { place, digits, expected, error }]) => [
    place.length,
    digits.join('').length,
    expected.length + (differsAt(series, index) ? 2 : 0),
    error.length,
  ]);
  const widths = columns.map((title, at) => Math.max(title.length, ...lengths.map((row) => row[at] ?? 0)));
  return {
    '--columns': widths.map((width, at) => `minmax(${width * DIGIT_EM}em, ${SHARES[at]}fr)`).join(' '),
    '--least': `${widths.reduce((sum, width) => sum + width + 1, 1) * DIGIT_EM}em`,
  } as CSSProperties;
}

/** Draws only the rows in view, so 32768 cost no more than ten. */
export function ValueTable({ series, rows, goTo = null }: ValueTableProps): ReactNode {
  const page = usePage(series.values.length, ROWS_A_PAGE, 'Values', goTo);
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const { name, values, expected, unit } = series;
  const visible = useEvenWindow(scroller, page.count, page.goTo).map((at): [number, Texts] => [
    page.first + at,
    textsOf(series, page.first + at),
  ]);
  const columns = [
    series.view?.kind === 'groups'
      ? 'group'
      : series.shape
        ? 'index'
        : { slot: 'slot', coefficient: 'power' }[unit],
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
        style={widthsOf(series, visible, columns)}
        data-scrolls={values.length > rows}
      >
        <div role="row" aria-rowindex={1} className={styles.head}>
          {columns.map((column) => (
            <span key={column} role="columnheader">
              {column}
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
            {visible.map(([index, texts]) => (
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
                <Cells series={series} index={index} texts={texts} />
              </div>
            ))}
          </div>
        </div>
      </div>
      {page.picker}
    </>
  );
}
