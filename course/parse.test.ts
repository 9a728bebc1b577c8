import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LESSON_LIMITS, LessonError } from './model.ts';
import { parseLesson } from './parse.ts';

/** Format 1, as first released. Later releases must still open it. */
const SAMPLE = `---
ringside-lesson: 1
minutes: 4
summary: "Marks: a total"
---

# Marks

Some _noise_.

## Add them

~~~he select=x tab=inspect
# not a heading
x = encrypt(column("marks.csv", "mark"))
output x
~~~

~~~expect
x = [7, 9007199254740993]   # exact
budget of x is 10 to 20
~~~

~~~file marks.csv
mark
7
~~~

## Your turn

~~~exercise
y = encrypt(1)
~~~

~~~~hint
Try:
~~~
y + 1
~~~
~~~~

~~~solution
y = encrypt(2)
~~~

~~~check
keep degree, scheme
rotations are at most 3
calls only
~~~
`.replaceAll('~', '`');

const lesson = (body: string) => `# Title\n${body.replaceAll('~', '`')}`;
const expecting = (claim: string) => lesson(`~~~he\nx = 1\n~~~\n~~~expect\n${claim}\n~~~`);
const checking = (rule: string) => lesson(`~~~exercise\nx = 1\n~~~\n~~~check\n${rule}\n~~~`);

describe('parseLesson', () => {
  test('reads every kind of block', () => {
    expect(parseLesson(SAMPLE)).toMatchObject({
      title: 'Marks',
      summary: 'Marks: a total',
      minutes: 4,
      files: new Map([['marks.csv', 'mark\n7\n']]),
      pages: [
        { title: 'Introduction', parts: [{ kind: 'prose', markdown: 'Some _noise_.\n' }] },
        {
          title: 'Add them',
          parts: [
            {
              kind: 'script',
              line: 13,
              text: '# not a heading\nx = encrypt(column("marks.csv", "mark"))\noutput x\n',
              select: 'x',
              tab: 'inspect',
              claims: [
                { kind: 'values', line: 20, name: 'x', values: [7n, 9007199254740993n], within: 0 },
                { kind: 'bound', measure: 'budget', of: 'x', low: 10, high: 20 },
              ],
            },
          ],
        },
        {
          title: 'Your turn',
          parts: [
            {
              kind: 'exercise',
              hints: ['Try:\n```\ny + 1\n```\n'],
              solution: 'y = encrypt(2)\n',
              rules: [
                { kind: 'keep', names: ['degree', 'scheme'] },
                { kind: 'bound', measure: 'rotations', low: -Infinity, high: 3 },
                { kind: 'calls-only' },
              ],
            },
          ],
        },
      ],
    });
  });

  test.each([
    ['a byte order mark', `\uFEFF${SAMPLE}`],
    ['CRLF', SAMPLE.replaceAll('\n', '\r\n')],
    ['CR', SAMPLE.replaceAll('\n', '\r')],
    ['no last line break', SAMPLE.trimEnd()],
    ['tildes', SAMPLE.replaceAll('````', '~~~')],
    [
      'capitals and spaces at a fence',
      SAMPLE.replace('```solution', '``` Solution  ').replaceAll('```\n\n', '``` \n\n'),
    ],
    [
      'an indented block',
      SAMPLE.replace('```solution\ny = encrypt(2)\n```', '  ```solution\n  y = encrypt(2)\n  ```'),
    ],
  ])('reads the same with %s', (_, text) => {
    expect(parseLesson(text)).toEqual(parseLesson(SAMPLE));
  });

  test('needs no header, and leaves other code as prose', () => {
    const { pages } = parseLesson(lesson('~~~constructor\n## x\n~~~'));
    expect(pages).toEqual([
      { title: 'Introduction', parts: [{ kind: 'prose', line: 2, markdown: '```constructor\n## x\n```' }] },
    ]);
  });

  test.each([
    ['', 1, 'empty'],
    ['PK\0\0', 1, 'not a text file'],
    ['Some words', 1, 'starts with its title'],
    ['# Title\n', 1, 'nothing in it'],
    ['---\nringside-lesson: 2\n---\n# T\nx', 2, 'format "2"'],
    ['---\nminutes: ten\n---\n# T\nx', 2, 'whole number'],
    ['\n---\nminutes: 1\n# T', 2, 'no closing "---"'],
    [lesson('\n~~~he\nx = 1'), 3, 'no closing ```'],
    [lesson('~~~he\n~~~'), 2, 'empty'],
    [lesson('~~~he tab=budget\nx = 1\n~~~'), 2, '"tab=budget"'],
    [lesson('~~~exercise\nx = 1\n~~~'), 2, 'no solution'],
    [lesson('~~~exercise\nx = 1\n~~~\n## Next\n~~~hint\nx\n~~~'), 6, 'needs an exercise'],
    [lesson('~~~exercise\nx\n~~~\n~~~solution\nx\n~~~\n~~~solution\nx\n~~~'), 8, 'a solution already'],
    [lesson('~~~expect\nfix works\n~~~'), 2, 'needs a he block'],
    [lesson('~~~file ../x.csv\n1\n~~~'), 2, 'without folders'],
    [lesson('~~~file a\n1\n~~~\n~~~file a\n1\n~~~'), 5, 'two files'],
    [expecting('all good'), 6, 'not a claim'],
    [expecting('x = [1, two]'), 6, '"two" is not a number'],
    [expecting('budget is 3'), 6, '"budget of NAME is 3"'],
    [expecting('weight of x is 3'), 6, '"weight" is not one of'],
    [checking('keep degre'), 6, '"degre" is not a setting'],
    [checking('use sum'), 6, '"sum" is not a call'],
    [checking('be nice'), 6, 'not a rule'],
    [lesson('['.repeat(LESSON_LIMITS.proseCharacters + 1)), 2, 'Start a new page'],
    [lesson('## Page\n'.repeat(300)), 202, 'at most 200 pages'],
    ['x'.repeat(LESSON_LIMITS.characters + 1), 1, 'at most 1000000 characters'],
  ])('names the line of fault %#', (text, line, words) => {
    expect(() => parseLesson(text)).toThrow(`Line ${line}: `);
    expect(() => parseLesson(text)).toThrow(words);
  });

  test('a damaged lesson opens, or is refused with a line that it has', () => {
    const place = fc.nat(SAMPLE.length);
    fc.assert(
      fc.property(place, fc.nat(40), fc.string(), (at, cut, added) => {
        const text = SAMPLE.slice(0, at) + added + SAMPLE.slice(at + cut);
        try {
          return parseLesson(text).pages.length > 0;
        } catch (error) {
          return error instanceof LessonError && error.line <= text.split('\n').length;
        }
      }),
      { seed: 7, numRuns: 500 },
    );
  });
});
