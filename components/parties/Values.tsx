import type { ReactNode } from 'react';
import type { Values as Scalars } from '../../compiler/graph/model.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { counted, formatScalar } from '../../formats/common/words.ts';
import styles from './parties.module.css';

export const MOST_VALUES = 8;

export function listed(values: Scalars): string {
  const shown = Array.from(values.slice(0, MOST_VALUES), (value: Scalar) => formatScalar(value)).join(', ');
  return shown + ellipsisFor(values);
}

export function ellipsisFor(values: Scalars): string {
  return values.length > MOST_VALUES ? `, … (${counted(values.length, 'value')})` : '';
}

export interface NamedRow {
  name: string;
  text: ReactNode;
  badge?: ReactNode;
  /** A second line. */
  note?: string | null;
}

export function Values({ label, rows }: { label: string; rows: readonly NamedRow[] }): ReactNode {
  return (
    <ul aria-label={label} className={styles.values}>
      {rows.map(({ name, text, badge, note }, index) => (
        <li key={index}>
          <strong className="mono">{name}</strong>
          <span data-part="values" className="mono">
            {text}
          </span>
          {badge}
          {note && <small>{note}</small>}
        </li>
      ))}
    </ul>
  );
}
