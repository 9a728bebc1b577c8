import { Check, CircleCheck, Lightbulb, Pencil, Play, RotateCcw, Square } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { type LessonEntry, scriptKey } from '../../course/catalog.ts';
import type { ExerciseVerdict } from '../../course/exercise.ts';
import type { Exercise } from '../../course/model.ts';
import { app, useScript } from '../../state/app.ts';
import { checkExercise } from '../../state/course/checking.ts';
import { progressOf } from '../../state/course/progress.ts';
import { setScript } from '../../state/script.ts';
import { showCompute } from '../../state/view.ts';
import { Button } from '../ui/Button.tsx';
import { Badge, Callout, Spinner } from '../ui/display.tsx';
import { onSingleClick } from '../ui/single-click.ts';
import styles from './cards.module.css';
import { Listing } from './Listing.tsx';
import { LiveResult } from './LiveResult.tsx';
import { Prose } from './Prose.tsx';
import type { CardProps } from './ScriptCard.tsx';
import { useProgress } from './stores.ts';
import { type JobState, useJob } from './use-job.ts';

function Finding({ state }: { state: JobState<ExerciseVerdict> }): ReactNode {
  if (state.phase === 'failed')
    return <Callout tone="danger">The check could not run. {state.message}</Callout>;
  if (state.phase === 'busy')
    return (
      <p className="muted">
        <Spinner /> Running your script on several inputs…
      </p>
    );
  if (state.phase !== 'done') return null;
  const { passed, message } = state.result;
  return (
    <Callout tone={passed ? 'ok' : 'warning'}>
      <strong>{passed ? 'Solved.' : 'Not yet.'}</strong> {message}
    </Callout>
  );
}

function Checker({ entry, exercise }: { entry: LessonEntry; exercise: Exercise }): ReactNode {
  const text = useScript((script) => script.text);
  const { state, start, stop } = useJob<ExerciseVerdict>();
  const [checkedText, setCheckedText] = useState(text);
  const busy = state.phase === 'busy';
  const finding = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (state.phase !== 'idle') finding.current?.scrollIntoView({ block: 'nearest' });
  }, [state]);

  function check(): void {
    setCheckedText(text);
    start((signal) => checkExercise(app, entry, exercise, signal));
  }

  return (
    <>
      <div className={styles.buttons}>
        <Button
          variant={busy ? 'default' : 'primary'}
          icon={busy ? Square : Check}
          onClick={onSingleClick(busy ? stop : check)}
        >
          {busy ? 'Stop checking' : 'Check my answer'}
        </Button>
        <Button icon={Pencil} className={styles.narrow} onClick={() => showCompute(app, 'script')}>
          Edit the script
        </Button>
      </div>
      <div role="status" ref={finding} className={styles.finding}>
        {(busy || checkedText === text) && <Finding state={state} />}
      </div>
    </>
  );
}

/** Each press gives one more hint, and the last gives the solution. */
function Help({ exercise: { hints, solution }, live }: { exercise: Exercise; live: boolean }): ReactNode {
  const [shown, setShown] = useState(0);
  const solved = shown > hints.length;
  const next = shown < hints.length ? `Show hint ${shown + 1} of ${hints.length}` : 'Show the solution';
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (shown > 0) button.current?.scrollIntoView({ block: 'nearest' });
  }, [shown]);
  return (
    <>
      <div aria-live="polite" className={styles.help}>
        {hints.slice(0, shown).map((hint, index) => (
          <div key={index} className={styles.hint}>
            <Lightbulb aria-hidden />
            <Prose markdown={hint} />
          </div>
        ))}
        {solved && (
          <div className={styles.card}>
            <div className={styles.bar}>
              <span>Solution</span>
              <Button size="sm" disabled={!live} onClick={() => setScript(app, solution)}>
                Put it in the sandbox
              </Button>
            </div>
            <Listing text={solution} />
          </div>
        )}
      </div>
      <div className={styles.buttons}>
        <Button ref={button} icon={Lightbulb} onClick={() => setShown(solved ? 0 : shown + 1)}>
          {solved ? 'Hide the help' : next}
        </Button>
      </div>
    </>
  );
}

export function ExerciseCard({
  entry,
  exercise,
  live,
  onOpen,
}: CardProps & { entry: LessonEntry; exercise: Exercise }): ReactNode {
  const solved = useProgress((state) => progressOf(entry.id, state).solved.includes(scriptKey(exercise)));
  const text = useScript((state) => (live ? state.text : exercise.text));
  return (
    <div role="group" aria-label="Exercise" className={styles.exercise} data-script={exercise.line}>
      <div className={styles.card} data-live={live}>
        <div className={styles.bar}>
          <span>{live ? 'Your script, in the sandbox' : 'Exercise'}</span>
          {solved && (
            <Badge tone="ok" icon={CircleCheck}>
              solved
            </Badge>
          )}
          {text !== exercise.text && (
            <Button size="sm" variant="ghost" icon={RotateCcw} onClick={() => setScript(app, exercise.text)}>
              Reset
            </Button>
          )}
          {!live && (
            <Button size="sm" variant="primary" icon={Play} onClick={onOpen}>
              Open in the sandbox
            </Button>
          )}
        </div>
        <div className={live ? styles.narrow : undefined}>
          <Listing text={text} />
        </div>
        {live && <LiveResult hideCorrect />}
      </div>
      {live && <Checker entry={entry} exercise={exercise} />}
      <Help exercise={exercise} live={live} />
    </div>
  );
}
