import { type ReactNode, useMemo } from 'react';
import type { ValueKind } from '../../formats/parameters/model.ts';
import { GreyCanvas } from './Pictures.tsx';
import styles from './results.module.css';

const WORD_BYTES = 8;
const WORDS_SHOWN = 12;

/** The first few as numbers, and all as grey levels. */
export function coefficientsOf(sample: Uint8Array): { words: bigint[]; levels: number[] } {
  const view = new DataView(sample.buffer, sample.byteOffset, sample.byteLength);
  const all = Array.from({ length: Math.floor(sample.length / WORD_BYTES) }, (_, index) =>
    view.getBigUint64(index * WORD_BYTES, true),
  );
  const largest = all.reduce((most, word) => (word > most ? word : most), 1n);
  return { words: all.slice(0, WORDS_SHOWN), levels: all.map((word) => Number((255n * word) / largest)) };
}

/** A value as an onlooker sees it: its first coefficients, as numbers and as specks. */
export function Appearance({ kind, sample }: { kind: ValueKind; sample: Uint8Array }): ReactNode {
  const { words, levels } = useMemo(() => coefficientsOf(sample), [sample]);
  if (levels.length === 0) return null;
  return (
    <section aria-label={`What the ${kind} looks like`} className={styles.card}>
      <h3>What the {kind} looks like</h3>
      <div className={styles.appearance} data-tone={kind}>
        <GreyCanvas
          levels={levels}
          width={2 ** Math.ceil(Math.log2(levels.length) / 2)}
          label={`Its first ${levels.length} coefficients, as shades of grey`}
        />
        <code>{words.join(' ')} …</code>
      </div>
      <p className={styles.note}>
        {kind === 'ciphertext'
          ? 'Its first coefficients. Without the secret key, they cannot be told from random numbers.'
          : 'Its first coefficients. They may look scrambled, but anyone can decode them.'}
      </p>
    </section>
  );
}
