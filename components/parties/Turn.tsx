import { Cpu, KeyRound, type LucideIcon, Square } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { type Fix, isError } from '../../formats/common/diagnostic.ts';
import { app } from '../../state/app.ts';
import { type Job, stopExchange } from '../../state/parties.ts';
import { Button } from '../ui/Button.tsx';
import { Badge, Callout, Spinner } from '../ui/display.tsx';
import styles from './parties.module.css';
import { useParties } from './stores.ts';

interface TurnProps {
  number: 1 | 2 | 3;
  title: string;
  /** Null while that is not known. */
  hasSecretKey: boolean | null;
  children: ReactNode;
}

/** One party's part of the exchange. The evaluator's is the second. */
export function Turn({ number, title, hasSecretKey, children }: TurnProps): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className={styles.turn} style={{ gridArea: `turn${number}` }}>
      <div className={styles.turnHead}>
        <span aria-hidden className={styles.number}>
          {number}
        </span>
        <h2 id={id}>{title}</h2>
        {hasSecretKey === false && <Badge icon={Cpu}>No secret key</Badge>}
        {hasSecretKey && (
          <Badge tone="secret" icon={KeyRound}>
            Has the secret key
          </Badge>
        )}
      </div>
      {children}
    </section>
  );
}

interface JobButtonProps {
  job: Job;
  icon: LucideIcon;
  /** Whether it is the next thing to do. */
  next?: boolean;
  disabled?: boolean;
  start: () => Promise<void>;
  children: string;
}

/** It becomes Stop while its job runs, and so keeps the focus. */
export function JobButton({ job, icon, next, disabled, start, children }: JobButtonProps): ReactNode {
  const running = useParties(({ busy }) => busy?.job);
  const mine = running === job;
  return (
    <Button
      variant={next && !mine ? 'primary' : 'default'}
      icon={mine ? Square : icon}
      disabled={!mine && (disabled === true || running !== undefined)}
      onClick={mine ? () => stopExchange(app) : () => void start()}
    >
      {mine ? 'Stop' : children}
    </Button>
  );
}

const MOST_SHOWN = 3;

/** How a job is getting on, or what went wrong with it. */
export function JobStatus({
  job,
  onFix,
}: {
  job: Job;
  onFix?: (fix: Fix, madeFor: string) => void;
}): ReactNode {
  const busy = useParties((state) => (state.busy?.job === job ? state.busy : null));
  const trouble = useParties((state) => state.troubles[job]);
  const diagnostics = trouble?.diagnostics.toSorted((a, b) => Number(isError(b)) - Number(isError(a))) ?? [];
  if (busy) {
    return (
      <p role="status" className={styles.busy}>
        <Spinner /> {busy.what}
      </p>
    );
  }
  return (
    <>
      {trouble?.message && (
        <Callout tone="danger" role="alert">
          {trouble.message}
        </Callout>
      )}
      {diagnostics.slice(0, MOST_SHOWN).map((diagnostic, index) => (
        <Callout
          key={index}
          role={isError(diagnostic) ? 'alert' : undefined}
          tone={isError(diagnostic) ? 'danger' : 'warning'}
          actions={
            onFix &&
            diagnostic.fixes.length > 0 &&
            diagnostic.fixes.map((fix) => (
              <Button key={fix.title} size="sm" onClick={() => onFix(fix, trouble?.text ?? '')}>
                {fix.title}
              </Button>
            ))
          }
        >
          {trouble?.text !== undefined && <strong>Line {diagnostic.span.line}. </strong>}
          {diagnostic.message}
        </Callout>
      ))}
    </>
  );
}
