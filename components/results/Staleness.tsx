import type { ReactNode } from 'react';
import { app, useRun } from '../../state/app.ts';
import { Button } from '../ui/Button.tsx';
import { Callout } from '../ui/display.tsx';
import { useLasting } from '../ui/use-lasting.ts';
import styles from './results.module.css';

/** Makes what it holds look out of date, and says so, where the script has moved on since the run. */
export function Staleness({
  current = false,
  children,
}: {
  current?: boolean;
  children: ReactNode;
}): ReactNode {
  const stale = useRun((state) => state.stale && state.report !== null) && !current;
  const busy = useRun(({ status }) => status === 'compiling' || status === 'running');
  const lasted = useLasting(stale, 700);
  return (
    <>
      {stale && (lasted || !busy) && (
        <div className={styles.banner}>
          <Callout tone="warning" role="status">
            <span className={styles.spread}>
              Out of date: this is from before the last change.
              {!busy && (
                <Button size="sm" onClick={() => void app.runner.run()}>
                  Run now
                </Button>
              )}
            </span>
          </Callout>
        </div>
      )}
      <div className={styles.dated} data-stale={stale}>
        {children}
      </div>
    </>
  );
}
