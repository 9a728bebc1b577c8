import type { ReactNode } from 'react';
import { elementName, formatScalar, roughly } from '../../formats/common/words.ts';
import styles from './results.module.css';
import { differsAt, gapAt, type Series } from './series.ts';

/** One element in full. */
export function readingOf(series: Series, index: number): string {
  const { name, shape = [], values, expected } = series;
  const [value = NaN, wanted, gap] = [values[index], expected?.[index], gapAt(series, index)];
  const element = elementName(name, shape, index);
  if (Number.isNaN(value)) return `${element} is never needed`;
  return [
    `${element} = ${formatScalar(value, 7)}`,
    wanted !== undefined && `${differsAt(series, index) ? 'but ' : ''}expected ${formatScalar(wanted, 7)}`,
    gap !== null &&
      typeof value === 'number' &&
      (series.blurred?.has(index) ? 'too close to call' : `error ${roughly(gap)}`),
  ]
    .filter(Boolean)
    .join(', ');
}

export function ElementReading({ series, index }: { series: Series; index: number }): ReactNode {
  return (
    <p className={styles.reading} data-testid="reading">
      {readingOf(series, index)}
    </p>
  );
}
