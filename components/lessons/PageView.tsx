import { type ReactNode, useEffect, useRef } from 'react';
import type { LessonEntry } from '../../course/catalog.ts';
import { type LessonScript, type Page, scriptsOf } from '../../course/model.ts';
import { app, useWorkspaces } from '../../state/app.ts';
import { progressOf } from '../../state/course/progress.ts';
import { liveScript, openScript, visit } from '../../state/course/sandbox.ts';
import { Boundary } from '../ui/Boundary.tsx';
import { ExerciseCard } from './ExerciseCard.tsx';
import styles from './LessonView.module.css';
import { Prose } from './Prose.tsx';
import { ScriptCard } from './ScriptCard.tsx';
import { usePresenting, useProgress } from './stores.ts';
import { usePresenterKeys } from './use-presenter-keys.ts';

interface PageViewProps {
  entry: LessonEntry;
  page: Page;
  onNext: () => void;
  onBack: () => void;
}

/** How much of the screen one step scrolls by. The rest stays, to keep the reader's place. */
const SCROLL_SHARE = 0.7;
/** Pixels of padding at the foot of a page, which are not worth a step. */
const HIDDEN_SLACK = 24;

export function PageView({ entry, page, onNext, onBack }: PageViewProps): ReactNode {
  const workspaces = useProgress((state) => progressOf(entry.id, state).workspaces);
  const openWorkspace = useWorkspaces((state) => state.id);
  const live = liveScript(page, workspaces, openWorkspace);
  const presenting = usePresenting((state) => state.presenting);
  const box = useRef<HTMLElement>(null);
  /** The line of the script that was asked for last. The sandbox follows a moment later. */
  const reached = useRef(0);

  useEffect(() => {
    reached.current = visit(app, entry, page)?.line ?? 0;
  }, [entry, page]);

  // A screen reader goes on with the new page, and a presenter's keys stay clear of the buttons.
  useEffect(() => box.current?.focus({ focusVisible: false }), [presenting]);

  function open(script: LessonScript): void {
    reached.current = script.line;
    void openScript(app, entry, page, script);
  }

  /** Down the page, running each script as it comes into sight, and then on to the next. */
  function forward(): void {
    const view = box.current;
    if (!view) return;
    const next = scriptsOf([page]).find(({ line }) => line > reached.current);
    const card = view.querySelector(`[data-script="${next?.line}"]`);
    if (next && card && card.getBoundingClientRect().top < view.getBoundingClientRect().bottom) {
      open(next);
      card.scrollIntoView({ block: 'center' });
    } else if (view.scrollTop + view.clientHeight < view.scrollHeight - HIDDEN_SLACK)
      view.scrollBy(0, SCROLL_SHARE * view.clientHeight);
    else onNext();
  }

  function back(): void {
    const view = box.current;
    if (view && view.scrollTop > 0) view.scrollBy(0, -SCROLL_SHARE * view.clientHeight);
    else onBack();
  }

  usePresenterKeys(forward, back);

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so a keyboard must reach it
    <article ref={box} tabIndex={0} aria-label={page.title} className={styles.page}>
      <h3>{page.title}</h3>
      {page.parts.map((part) => {
        if (part.kind === 'prose')
          return (
            <Boundary key={part.line} name={`The text from line ${part.line}`}>
              <Prose markdown={part.markdown} />
            </Boundary>
          );
        const card = { live: part.kind === live?.kind && part.text === live.text, onOpen: () => open(part) };
        return part.kind === 'script' ? (
          <ScriptCard key={part.line} script={part} {...card} />
        ) : (
          <ExerciseCard key={part.line} entry={entry} exercise={part} {...card} />
        );
      })}
    </article>
  );
}
