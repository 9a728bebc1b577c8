import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { COURSE, scriptKey } from './catalog.ts';
import { scriptsOf } from './model.ts';
import { parseLesson } from './parse.ts';
import { filesFor } from './samples.ts';
import { runnerOn } from './testing/runner.ts';
import { verifyLesson } from './verify.ts';

async function findingsOf(lesson) {
  const texts = scriptsOf(lesson.pages).flatMap(({ text, solution = '' }) => [text, solution]);
  using runner = runnerOn(await filesFor(texts, lesson.files));
  return await verifyLesson(lesson, runner);
}

test('the course has thirteen lessons', () => {
  expect(new Set(COURSE.map(({ id }) => id)).size).toBe(13);
});

describe.each(COURSE)('lesson $number, $id', ({ lesson }) => {
  test('states what each script shows, and ends in an exercise with hints', () => {
    const scripts = scriptsOf(lesson.pages);
    for (const script of scripts.slice(0, -1)) expect(script.claims).not.toEqual([]);
    expect(scripts.at(-1).hints).not.toEqual([]);
    expect(new Set(scripts.map(scriptKey)).size).toBe(scripts.length);
  });

  test('shows what it claims; its exercise fails as given and passes with the solution', async () => {
    expect(await findingsOf(lesson)).toEqual([]);
  });
});

test('the lesson in the manual holds', async () => {
  const manual = readFileSync(new URL('../docs/writing-lessons.md', import.meta.url), 'utf8');
  const lesson = parseLesson(/^````markdown\n(.*?)^````$/ms.exec(manual)[1]);
  expect(scriptsOf(lesson.pages)).toHaveLength(2);
  expect(await findingsOf(lesson)).toEqual([]);
});

test('a lesson that misleads is found out, line by line', async () => {
  const source = `# Wrong
~~~he
x = encrypt([1, 2])
y = nowhere
output x
~~~
~~~expect
x = [1, 3]
x is wrong
degree is 32768
error noise-exhausted
x lies in [1, 0]
~~~
~~~exercise
x = encrypt([1])
output x
~~~
~~~solution
x = encrypt([1])
output x
~~~`;
  const findings = await findingsOf(parseLesson(source));
  expect(findings.map(({ line }) => line)).toEqual([4, 8, 9, 10, 11, 12, 14]);
  expect(findings[1].message).toContain('x is [1, 2], and should be [1, 3]');
  expect(findings[5].message).toContain('It lies in [0, 1]');
  expect(findings[6].message).toContain('passes as it is given');
});
