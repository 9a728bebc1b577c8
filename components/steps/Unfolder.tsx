import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../formats/common/words.ts';
import { app } from '../../state/app.ts';
import { setUnfolded } from '../../state/step-editing.ts';
import type { RowPart } from '../../state/step-parts.ts';
import styles from './StepRow.module.css';

interface UnfolderProps {
  itemKey: string;
  name: string;
  /** As `contentsOf` gives it. */
  contents: string | null;
  unfolded: boolean;
  tabStop: boolean;
}

/** What there is to unfold, such as "3 rounds". Null for nothing, and for one call that the user wrote. */
export function contentsOf(parts: readonly RowPart[], calls: number): string | null {
  const count = (kind: string): number =>
    parts.filter((part) => (part.kind === 'frame' ? part.frame : part).kind === kind).length;
  const [first] = parts;
  if (!first || (parts.length === 1 && first.kind === 'call' && !first.step.reason)) return null;
  if (count('layer') > 0) return counted(count('layer'), 'layer');
  if (count('round') === parts.length) return counted(parts.length, 'round');
  if (count('value') > 0) return counted(count('value'), 'line');
  return calls > 0 ? counted(calls, 'call') : 'inside';
}

export function Unfolder({ itemKey, name, contents, unfolded, tabStop }: UnfolderProps): ReactNode {
  if (contents === null) return null;
  return (
    <button
      type="button"
      className={styles.unfolder}
      aria-expanded={unfolded}
      aria-label={`${contents} in ${name}`}
      tabIndex={tabStop ? 0 : -1}
      onClick={() => setUnfolded(app, itemKey, !unfolded)}
    >
      <ChevronRight aria-hidden />
      {contents}
    </button>
  );
}
