import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { roughly } from '../../formats/common/words.ts';
import type { DigitAnswer } from '../../state/course/digit.ts';
import { Callout, KindBadge, Meter } from '../ui/display.tsx';
import styles from './digit.module.css';
import { Panel } from './Panel.tsx';

function Label({ answer: { digit, scores, error, doubt } }: { answer: DigitAnswer }): ReactNode {
  const [low, high] = [Math.min(...scores), Math.max(...scores)];
  return (
    <>
      <div className={styles.label}>
        <strong data-testid="digit">{digit}</strong>
        <ol aria-label="Decrypted scores" className={styles.scores}>
          {scores.map((score, each) => (
            <li key={each} data-best={each === digit}>
              {each}
              <Meter
                label={`Score of ${each}`}
                value={score - low}
                max={high - low}
                tone={each === digit ? 'accent' : 'neutral'}
              />
              {score.toFixed(2)}
            </li>
          ))}
        </ol>
      </div>
      {doubt === null ? (
        <p className={styles.agrees}>
          <CircleCheck aria-hidden /> The network gives the same scores in the clear, to within{' '}
          {roughly(error)}.
        </p>
      ) : (
        <Callout tone="warning">Do not trust this answer. {doubt}</Callout>
      )}
    </>
  );
}

export function Scores({ answer, busy }: { answer: DigitAnswer | null; busy: boolean }): ReactNode {
  return (
    <Panel title="3. You decrypt" badge={<KindBadge kind="secret">secret key</KindBadge>} busy={busy}>
      {answer ? (
        <Label answer={answer} />
      ) : (
        <p className={styles.waiting}>
          Ten scores, one for each digit. The server computes them, and cannot read them.
        </p>
      )}
    </Panel>
  );
}
