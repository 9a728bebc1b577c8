import type { ReactNode } from 'react';
import { formatMs } from '../../formats/common/units.ts';
import type { DigitAnswer } from '../../state/course/digit.ts';
import styles from './digit.module.css';
import { Panel } from './Panel.tsx';

interface StagesProps {
  answer: DigitAnswer;
  keysMs: number | null;
  busy: boolean;
}

export function Stages({ answer: { stages, otherMs }, keysMs, busy }: StagesProps): ReactNode {
  const total = stages.reduce((sum, { ms }) => sum + ms, 0);
  const longest = Math.max(...stages.map(({ ms }) => ms));
  return (
    <Panel title="What each stage took" badge={<strong>{formatMs(total)} in all</strong>} busy={busy} wide>
      <ol className={styles.stages}>
        {stages.map(({ party, name, ms }, index) => (
          <li key={index} data-tone={party === 'server' ? 'ciphertext' : 'secret'}>
            <span className={styles.party}>{party === 'server' ? 'Server' : 'You'}</span>
            <span>{name}</span>
            <strong>{formatMs(ms)}</strong>
            <span className={styles.bar} style={{ width: `${(100 * ms) / longest}%` }} />
          </li>
        ))}
      </ol>
      <p className={styles.note}>
        {keysMs !== null && `Making the keys took ${formatMs(keysMs)}, once. `}
        Compiling the script and running it in the clear, to compare, took {formatMs(otherMs)} more. Sizes are
        before compression.
      </p>
    </Panel>
  );
}
