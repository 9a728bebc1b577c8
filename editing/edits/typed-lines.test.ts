import { expect, test } from 'vitest';
import { parse } from '../../compiler/syntax/parser.ts';
import { withTypedLines } from './typed-lines.ts';

const X = 'x = encrypt([1])\n';

test.each([
  ['an input', '', X, X],
  ['a bare formula', X, 'x + 1', `${X}result = x + 1\noutput result\n`],
  ['a setting', X, 'degree: 4096', `degree: 4096\n\n${X}`],
  ['an output', X, 'output x', `${X}output x\n`],
  ['a comment alone', `${X}output x\n`, '# note', `${X}# note\noutput x\n`],
  [
    'lines with comments',
    `${X}output x\n`,
    'a = x + 1  # first\r\n# second\r\nb = a * [\r\n2]\r\n',
    `${X}a = x + 1  # first\n# second\nb = a * [\n2]\noutput x, b\n`,
  ],
  ['bare formulas', X, 'x + 1\nx + 2', `${X}result = x + 1\nresult2 = x + 2\noutput result2\n`],
  [
    'a whole script',
    `degree: 4096\n${X}output x\n`,
    'degree: 8192\n\na = x + 1\nb = a * 2\noutput a',
    `degree: 8192\n${X}a = x + 1\nb = a * 2\noutput x\noutput a\n`,
  ],
])('adds %s', (_, text, lines, expected) => {
  expect(withTypedLines(parse(text).script, lines).text).toBe(expected);
});
