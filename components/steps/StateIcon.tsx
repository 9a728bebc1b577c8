import {
  Check,
  CircleAlert,
  CircleDashed,
  CircleOff,
  CircleX,
  CornerDownRight,
  Hash,
  KeyRound,
  type LucideIcon,
  Merge,
  Minus,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { RowState } from '../../state/step-facts.ts';
import type { Tone } from '../ui/display.tsx';
import styles from './StepRow.module.css';

export const STATES: Readonly<Record<RowState, { icon: LucideIcon; tone: Tone; words: string }>> = {
  ok: { icon: Check, tone: 'ok', words: 'ran' },
  warning: { icon: TriangleAlert, tone: 'warning', words: 'has a warning' },
  wrong: { icon: CircleAlert, tone: 'danger', words: 'went wrong here' },
  failed: { icon: CircleX, tone: 'danger', words: 'cannot run' },
  affected: { icon: CornerDownRight, tone: 'warning', words: 'affected by an earlier step' },
  skipped: { icon: Minus, tone: 'neutral', words: 'skipped: a step that it needs did not run' },
  'not-run': { icon: CircleDashed, tone: 'neutral', words: 'not run' },
  off: { icon: CircleOff, tone: 'neutral', words: 'switched off' },
  client: { icon: KeyRound, tone: 'secret', words: 'on the client, in the clear' },
  folded: { icon: Merge, tone: 'neutral', words: 'needs no calls of its own' },
  unused: { icon: Minus, tone: 'neutral', words: 'never called' },
  data: { icon: Hash, tone: 'cleartext', words: 'cleartext data' },
};

export function StateIcon({ state }: { state: RowState }): ReactNode {
  const { icon: Icon, tone, words } = STATES[state];
  return (
    <span role="img" aria-label={words} title={words} data-tone={tone} className={styles.state}>
      <Icon aria-hidden />
    </span>
  );
}
