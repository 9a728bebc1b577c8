import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { app, useNotices } from '../../state/app.ts';
import { dismiss } from '../../state/notices.ts';
import { Button } from './Button.tsx';
import styles from './Notices.module.css';

export function Notices(): ReactNode {
  const notices = useNotices((state) => state.notices);
  return (
    <section aria-label="Notices" aria-live="polite" className={styles.notices}>
      {notices.map(({ id, message, tone, action }) => (
        <div key={id} data-tone={tone} className={styles.notice}>
          <p>{message}</p>
          {action && (
            <Button
              size="sm"
              onClick={() => {
                dismiss(app, id);
                action.run();
              }}
            >
              {action.label}
            </Button>
          )}
          <Button size="sm" variant="ghost" icon={X} aria-label="Dismiss" onClick={() => dismiss(app, id)} />
        </div>
      ))}
    </section>
  );
}
