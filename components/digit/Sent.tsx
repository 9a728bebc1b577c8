import { type ReactNode, useMemo } from 'react';
import { formatBytes } from '../../formats/common/units.ts';
import type { DigitAnswer } from '../../state/course/digit.ts';
import { coefficientsOf } from '../results/Appearance.tsx';
import { GreyCanvas } from '../results/Pictures.tsx';
import { Facts, KindBadge } from '../ui/display.tsx';
import styles from './digit.module.css';
import { Panel } from './Panel.tsx';

const SIDE = 22;

function Ciphertext({ answer: { sample, traffic } }: { answer: DigitAnswer }): ReactNode {
  const { words, levels } = useMemo(() => coefficientsOf(sample.subarray(0, 8 * SIDE ** 2)), [sample]);
  return (
    <>
      <div className={styles.beside}>
        <GreyCanvas
          levels={levels}
          width={SIDE}
          label="The ciphertext’s first coefficients, as shades of grey"
        />
        <code className={styles.words}>
          {words.map((word, index) => (
            <span key={index}>{String(word)}</span>
          ))}
        </code>
      </div>
      <Facts
        facts={[
          ['The picture', formatBytes(traffic.request)],
          ['The reply', formatBytes(traffic.reply)],
          ['Public keys, once', formatBytes(traffic.keys)],
        ]}
      />
    </>
  );
}

export function Sent({ answer, busy }: { answer: DigitAnswer | null; busy: boolean }): ReactNode {
  return (
    <Panel title="2. The server gets" badge={<KindBadge kind="ciphertext" />} busy={busy}>
      {answer ? (
        <Ciphertext answer={answer} />
      ) : (
        <p className={styles.waiting}>
          Your picture, encrypted. Without the secret key, it cannot be told from random numbers.
        </p>
      )}
    </Panel>
  );
}
