import { type LessonEntry, scriptKey } from '../../course/catalog.ts';
import type { LessonFinding } from '../../course/claims.ts';
import { checkAnswer, type ExerciseVerdict } from '../../course/exercise.ts';
import { type Exercise, type LessonRunner, scriptsOf } from '../../course/model.ts';
import { filesFor } from '../../course/samples.ts';
import { verifyLesson } from '../../course/verify.ts';
import type { Files } from '../../formats/common/values.ts';
import type { State } from '../state.ts';
import { record } from './progress.ts';
import { textsOf } from './sandbox.ts';

/** Workers of its own leave the sandbox's run and keys alone. They end with the job. */
async function withRunner<Result>(
  state: State,
  files: Files,
  signal: AbortSignal,
  job: (runner: LessonRunner) => Promise<Result>,
): Promise<Result> {
  const compiler = state.workers.compiler();
  const engine = state.workers.engine();
  function stop(): void {
    compiler.stop();
    engine.stop();
  }
  signal.addEventListener('abort', stop);
  try {
    return await job({
      compile(text) {
        signal.throwIfAborted();
        return compiler.analyse(text, files);
      },
      async run(text) {
        signal.throwIfAborted();
        const report = await engine.run({ text, files, keys: null });
        if (!report) throw new Error('The check was stopped.');
        return report;
      },
    });
  } finally {
    stop();
  }
}

/** Checks the script in the sandbox. */
export async function checkExercise(
  state: State,
  { id, lesson }: LessonEntry,
  exercise: Exercise,
  signal: AbortSignal,
): Promise<ExerciseVerdict> {
  const { text } = state.script.getState();
  const files = await filesFor([...textsOf(exercise), text], lesson.files);
  const verdict = await withRunner(state, files, signal, (runner) => checkAnswer(exercise, text, runner));
  if (verdict.passed)
    record(state, id, ({ solved }) => ({ solved: [...new Set([...solved, scriptKey(exercise)])] }));
  return verdict;
}

export async function testLesson(
  state: State,
  { lesson }: LessonEntry,
  signal: AbortSignal,
): Promise<LessonFinding[]> {
  const files = await filesFor(scriptsOf(lesson.pages).flatMap(textsOf), lesson.files);
  return withRunner(state, files, signal, (runner) => verifyLesson(lesson, runner));
}
