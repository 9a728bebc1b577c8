import { BookOpen, Eye, ListOrdered, SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { VerdictMark } from '../components/results/ResultsPanel.tsx';
import { app, useView } from '../state/app.ts';
import { type Pane, showSide } from '../state/view.ts';
import styles from './Sandbox.module.css';

const PANES = [
  { pane: 'lesson', label: 'Lesson', Icon: BookOpen },
  { pane: 'setup', label: 'Set up', Icon: SlidersHorizontal },
  { pane: 'compute', label: 'Compute', Icon: ListOrdered },
  { pane: 'see', label: 'See', Icon: Eye },
] as const;

function show(pane: Pane): void {
  if (pane === 'lesson' || pane === 'setup') showSide(app, pane);
  else useView.setState({ pane });
}

/** Chooses the one column that a narrow screen has room for. */
export function PaneBar({ withLesson }: { withLesson: boolean }): ReactNode {
  const shown = useView((view) => view.pane);
  return (
    <nav aria-label="Columns" className={styles.panes}>
      {PANES.slice(withLesson ? 0 : 1).map(({ pane, label, Icon }) => (
        <button key={pane} type="button" aria-pressed={pane === shown} onClick={() => show(pane)}>
          <Icon aria-hidden />
          {label}
          {pane === 'see' && <VerdictMark />}
        </button>
      ))}
    </nav>
  );
}
