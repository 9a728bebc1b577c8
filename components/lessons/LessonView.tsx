import { ChevronLeft, ChevronRight, List, Presentation, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { COURSE, type LessonEntry } from '../../course/catalog.ts';
import { app } from '../../state/app.ts';
import { setPresenting } from '../../state/course/presenting.ts';
import { navigate, routeHash } from '../../state/view.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { LessonMenu } from './LessonMenu.tsx';
import styles from './LessonView.module.css';
import { PageView } from './PageView.tsx';
import { usePresenting } from './stores.ts';

/** Beyond this many pages, their dots would be too small to press. */
const MOST_DOTS = 7;

function Pages({ entry: { id, lesson }, index }: { entry: LessonEntry; index: number }): ReactNode {
  if (lesson.pages.length > MOST_DOTS)
    return (
      <span className="muted">
        {index + 1} of {lesson.pages.length}
      </span>
    );
  return (
    <span className={styles.dots}>
      {lesson.pages.map(({ title }, place) => (
        <a
          key={place}
          href={routeHash('lessons', `${id}/${place + 1}`)}
          title={title}
          aria-label={`Page ${place + 1}: ${title}`}
          aria-current={place === index ? 'step' : undefined}
          data-passed={place < index}
        />
      ))}
    </span>
  );
}

export function LessonView({ entry, index }: { entry: LessonEntry; index: number }): ReactNode {
  const { id, lesson, number } = entry;
  const presenting = usePresenting((state) => state.presenting);
  const page = lesson.pages[index];
  const isLast = index === lesson.pages.length - 1;
  const following = number === null ? undefined : COURSE[number];

  function next(): void {
    if (!isLast) navigate(app, 'lessons', `${id}/${index + 2}`);
    else navigate(app, 'lessons', following && `${following.id}/1`);
  }

  function back(): void {
    if (index > 0) navigate(app, 'lessons', `${id}/${index}`);
  }

  return (
    <div className={styles.lesson} data-presenting={presenting}>
      <div className={styles.head}>
        <IconButton icon={List} label="All lessons" onClick={() => navigate(app, 'lessons')} />
        <h2 title={lesson.title}>
          {number !== null && <span className="muted">{number}. </span>}
          {lesson.title}
        </h2>
        <IconButton
          icon={presenting ? X : Presentation}
          label={presenting ? 'Stop presenting' : 'Present'}
          onClick={() => setPresenting(app, !presenting)}
        />
        <LessonMenu entry={entry} />
      </div>
      {page && <PageView key={`${id}/${index}`} entry={entry} page={page} onNext={next} onBack={back} />}
      <p role="status" className={styles.keys}>
        {presenting && 'The arrow keys step through. Esc ends.'}
      </p>
      <nav aria-label="Pages of the lesson" className={styles.foot}>
        <Button icon={ChevronLeft} disabled={index === 0} onClick={back}>
          Back
        </Button>
        <Pages entry={entry} index={index} />
        <Button variant={isLast ? 'default' : 'primary'} onClick={next}>
          {isLast ? (following ? 'Next lesson' : 'Finish') : 'Next'}
          <ChevronRight aria-hidden />
        </Button>
      </nav>
    </div>
  );
}
