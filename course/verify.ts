import { checkClaims, type LessonFinding } from './claims.ts';
import { checkAnswer } from './exercise.ts';
import { type Exercise, type Lesson, LessonError, type LessonRunner, scriptsOf } from './model.ts';

async function checkExercise(exercise: Exercise, runner: LessonRunner): Promise<LessonFinding[]> {
  const { line } = exercise;
  try {
    const solved = await checkAnswer(exercise, exercise.solution, runner);
    if (!solved.passed) return [{ line, message: `The solution does not pass. ${solved.message}` }];
    const given = await checkAnswer(exercise, exercise.text, runner);
    return given.passed ? [{ line, message: 'The exercise passes as it is given.' }] : [];
  } catch (error) {
    if (error instanceof LessonError) return [{ line, message: error.message }];
    throw error;
  }
}

/** Holds a lesson to the product: each script shows what it claims, and each exercise needs and has a solution. */
export async function verifyLesson(lesson: Lesson, runner: LessonRunner): Promise<LessonFinding[]> {
  const findings: LessonFinding[] = [];
  for (const script of scriptsOf(lesson.pages)) {
    const check = script.kind === 'script' ? checkClaims(script, runner) : checkExercise(script, runner);
    findings.push(...(await check));
  }
  return findings;
}
