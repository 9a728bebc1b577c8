import { FlaskConical } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { app } from '../../state/app.ts';
import { draw, openDrawingInSandbox, startReading } from '../../state/course/digit.ts';
import { notifyError } from '../../state/notices.ts';
import { Button } from '../ui/Button.tsx';
import { Callout, Spinner } from '../ui/display.tsx';
import styles from './digit.module.css';
import { Drawing } from './Drawing.tsx';
import { Scores } from './Scores.tsx';
import { Sent } from './Sent.tsx';
import { Stages } from './Stages.tsx';
import { useDigit } from './stores.ts';

function openInSandbox(): void {
  openDrawingInSandbox(app).catch((error: unknown) => notifyError(app, error));
}

function Status({ busy }: { busy: boolean }): ReactNode {
  const { strokes, keysMs, answer, failure } = useDigit();
  if (failure !== null)
    return (
      <Callout
        tone="danger"
        role="alert"
        actions={<Button onClick={() => draw(app, strokes)}>Try again</Button>}
      >
        The drawing could not be read. {failure}
      </Callout>
    );
  const work = keysMs === null ? 'Making keys. You can start to draw.' : busy && 'Encrypting and computing…';
  return (
    <p role="status" className={styles.status}>
      {work && <Spinner />}
      {work || (answer ? `The network reads it as ${answer.digit}.` : 'The keys are ready.')}
    </p>
  );
}

export function DigitView(): ReactNode {
  const { strokes, keysMs, answer } = useDigit();
  useEffect(() => startReading(app), []);
  const busy = strokes.length > 0 && strokes !== answer?.strokes;
  return (
    <div className={styles.page}>
      <div className={styles.head}>
        <div>
          <h1>Draw a digit</h1>
          <p className="muted">
            A convolutional network reads your handwriting without seeing it. This page plays the server too.
          </p>
        </div>
        <Status busy={busy} />
      </div>
      <Drawing />
      <Sent answer={answer} busy={busy} />
      <Scores answer={answer} busy={busy} />
      {answer && <Stages answer={answer} keysMs={keysMs} busy={busy} />}
      <footer className={styles.foot}>
        <p className={styles.note}>
          Trained on MNIST, by Yann LeCun, Corinna Cortes and Christopher Burges, from NIST’s handwriting. It
          knows only digits, so it reads anything as one.
        </p>
        <Button icon={FlaskConical} onClick={openInSandbox}>
          Open in the sandbox
        </Button>
      </footer>
    </div>
  );
}
