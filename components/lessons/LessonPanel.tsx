import { type ReactNode, useEffect, useMemo } from 'react';
import { COURSE } from '../../course/catalog.ts';
import { app, useView } from '../../state/app.ts';
import { ownEntries } from '../../state/course/library.ts';
import { followLessonLink } from '../../state/course/opening.ts';
import { setPresenting } from '../../state/course/presenting.ts';
import { progressOf } from '../../state/course/progress.ts';
import { notifyError } from '../../state/notices.ts';
import { Contents } from './Contents.tsx';
import { LessonView } from './LessonView.tsx';
import { useOwnLessons, useProgress } from './stores.ts';

function followLink(): void {
  try {
    followLessonLink(app);
  } catch (error) {
    notifyError(app, error);
  }
}

/** `#/lessons` lists the lessons, `#/lessons/noise` resumes one, and `#/lessons/noise/2` is its second page. */
export function LessonPanel(): ReactNode {
  const detail = useView((view) => view.routeDetail);
  const stored = useOwnLessons((state) => state.value);
  const own = useMemo(() => ownEntries(stored), [stored]);
  const [id = '', page = ''] = detail.split('/');
  const entry = [...COURSE, ...own].find((item) => item.id === id);

  useEffect(() => {
    followLink();
    addEventListener('hashchange', followLink);
    return () => removeEventListener('hashchange', followLink);
  }, []);

  useEffect(() => {
    if (!entry) setPresenting(app, false);
  }, [entry]);

  if (!entry) return <Contents own={own} missing={id !== ''} />;
  const wanted = /^\d+$/.test(page) ? Number(page) - 1 : progressOf(id, useProgress.getState()).page;
  return <LessonView entry={entry} index={Math.max(0, Math.min(wanted, entry.lesson.pages.length - 1))} />;
}
