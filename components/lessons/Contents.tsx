import { Check, FolderOpen, Play } from 'lucide-react';
import { type ChangeEvent, type ReactNode, useRef } from 'react';
import { COURSE, type LessonEntry } from '../../course/catalog.ts';
import { app } from '../../state/app.ts';
import { isFinished } from '../../state/course/library.ts';
import { openLessonFile } from '../../state/course/opening.ts';
import { forgetProgress, progressOf } from '../../state/course/progress.ts';
import { notifyError } from '../../state/notices.ts';
import { navigate, routeHash } from '../../state/view.ts';
import { Button } from '../ui/Button.tsx';
import { Callout, Meter } from '../ui/display.tsx';
import styles from './Contents.module.css';
import { useOwnLessons, useProgress } from './stores.ts';

function Row({ entry: { id, lesson, number } }: { entry: LessonEntry }): ReactNode {
  const progress = useProgress((state) => progressOf(id, state));
  const finished = isFinished(lesson.pages, progress);
  return (
    <li>
      <a href={routeHash('lessons', finished ? `${id}/1` : id)} className={styles.row}>
        <span className={styles.mark} data-finished={finished}>
          {finished ? <Check role="img" aria-hidden={false} aria-label="Finished:" /> : (number ?? '•')}
        </span>
        <strong>{lesson.title}</strong>
        <span className={styles.minutes}>{lesson.minutes !== null && `${lesson.minutes} min`}</span>
        <span className={styles.summary}>{lesson.summary}</span>
      </a>
    </li>
  );
}

function Onward({ own }: { own: readonly LessonEntry[] }): ReactNode {
  const state = useProgress();
  const isOpen = ({ id, lesson }: LessonEntry): boolean => !isFinished(lesson.pages, progressOf(id, state));
  const left = COURSE.filter(isOpen);
  const next =
    [...own, ...COURSE].find((entry) => entry.id === state.value.latest && isOpen(entry)) ?? left[0];
  const done = COURSE.length - left.length;
  if (!next)
    return (
      <Callout tone="ok">
        You have finished the course. The Examples menu has whole programs to take apart.
      </Callout>
    );
  return (
    <div className={styles.onward}>
      <Button variant="primary" icon={Play} onClick={() => navigate(app, 'lessons', next.id)}>
        {state.value.latest === null ? 'Start the course' : 'Continue'}
      </Button>
      <Meter label="Lessons finished" value={done} max={COURSE.length} tone="ok" />
      <span className="muted">
        {done} of {COURSE.length}
      </span>
    </div>
  );
}

function OpenButton(): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  function open({ target }: ChangeEvent<HTMLInputElement>): void {
    const file = target.files?.[0];
    if (file) openLessonFile(app, file).catch((error: unknown) => notifyError(app, error));
    // The same file may be picked again, once it is mended.
    target.value = '';
  }
  return (
    <>
      <Button icon={FolderOpen} onClick={() => input.current?.click()}>
        Open a lesson file
      </Button>
      <input ref={input} type="file" hidden onChange={open} />
    </>
  );
}

export function Contents({ own, missing }: { own: readonly LessonEntry[]; missing: boolean }): ReactNode {
  const started = useProgress((state) => state.value.latest !== null);
  const unsaved = [useProgress((state) => state.unsaved), useOwnLessons((state) => state.unsaved)].includes(
    true,
  );
  return (
    <div className={styles.contents}>
      {missing && (
        <Callout tone="warning" role="alert">
          This browser has no such lesson. If it is your teacher’s, open its file or its full link.
        </Callout>
      )}
      <h2>Homomorphic encryption, hands on</h2>
      <p className="muted">{COURSE.length} short lessons. You need no cryptography.</p>
      <Onward own={own} />
      {unsaved && (
        <Callout tone="warning">
          This browser is not storing anything, so progress lasts only until you leave.
        </Callout>
      )}
      {own.length > 0 && (
        <>
          <h3>From a file or a link</h3>
          <ul>
            {own.map((entry) => (
              <Row key={entry.id} entry={entry} />
            ))}
          </ul>
          <h3>The course</h3>
        </>
      )}
      <ol>
        {COURSE.map((entry) => (
          <Row key={entry.id} entry={entry} />
        ))}
      </ol>
      <h3>For teachers</h3>
      <p className="muted">
        A lesson is a Markdown file with scripts in it. Download one of these from its menu to see how, and
        share yours as a file or a link.
      </p>
      <div className={styles.onward}>
        <OpenButton />
        {started && (
          <Button variant="ghost" onClick={() => forgetProgress(app)}>
            Reset progress
          </Button>
        )}
      </div>
    </div>
  );
}
