import { type ReactNode, useId } from 'react';
import styles from './digit.module.css';

interface PanelProps {
  title: string;
  badge?: ReactNode;
  /** It shows an earlier drawing's figures. */
  busy?: boolean;
  wide?: boolean;
  children: ReactNode;
}

export function Panel({ title, badge, busy, wide, children }: PanelProps): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} aria-busy={busy} data-wide={wide} className={styles.panel}>
      <header>
        <h2 id={id}>{title}</h2>
        {badge}
      </header>
      {children}
    </section>
  );
}
