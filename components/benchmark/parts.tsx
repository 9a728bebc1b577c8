import { type ReactNode, useId } from 'react';
import { formatRatio } from '../../formats/common/units.ts';
import styles from './benchmark.module.css';

export function Card({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className={styles.card}>
      <div className={styles.cardHead}>
        <h2 id={id}>{title}</h2>
        {actions}
      </div>
      {children}
    </section>
  );
}

/** On a phone it scrolls sideways, and the keyboard must be able to do that too. */
export function Table({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
    <div role="group" aria-label={label} tabIndex={0} className={styles.scroller}>
      <table aria-label={label} className={styles.table}>
        {children}
      </table>
    </div>
  );
}

/** Within a tenth, a difference is more likely the machine's mood than a change. */
export function RatioCell({ ratio }: { ratio: number | null }): ReactNode {
  if (ratio === null) return <td className="muted">–</td>;
  const tone = ratio < 1 ? 'ok' : 'danger';
  return (
    <td data-tone={Math.abs(Math.log(ratio)) < 0.1 ? 'neutral' : tone} className={styles.toned}>
      {formatRatio(ratio)}
    </td>
  );
}
