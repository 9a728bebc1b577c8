import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../formats/common/limits.ts';
import { parse } from './parser.ts';
import { printExpression, printNumber, quote } from './print.ts';

function valueOf(source: string) {
  const { script, diagnostics } = parse(`y = ${source}`);
  const [statement] = script.statements;
  if (statement.kind !== 'binding') throw new Error(diagnostics[0].message);
  return statement.value;
}

describe('expressions', () => {
  test.each([
    ['-x^2', '-x^2'],
    ['(-x)^2', '(-x)^2'],
    ['2^(3^2)', '2^3^2'],
    ['(2^3)^2', '(2^3)^2'],
    ['2^-x*y', '2^-x * y'],
    ['(a - b) - c', 'a - b - c'],
    ['a - (b - c)', 'a - (b - c)'],
    ['(a+b)<(c*d)', 'a + b < c * d'],
    ['f(x,range:[0,1],)[2]', 'f(x, range: [0, 1])[2]'],
    [
      '9007199254740993 + 1e3 + 2.0 + 1e-3 + 1_000 + 0x10',
      '9007199254740993 + 1000 + 2.0 + 0.001 + 1000 + 16',
    ],
    ['a × b − c ÷ d · x² ** 3', 'a * b - c / d * (x^2)^3'],
    ['Column(“pay.csv”,\u00A0‘größe’)', 'Column("pay.csv", "größe")'],
    ['цена＋数量', 'цена + 数量'],
    ['a @ b * c <= d', 'a @ b * c <= d'],
    ['a @ (b * c) != d', 'a @ (b * c) != d'],
    ['x[1,-1][2:5][:,0][::2][...,None][1::]', 'x[1, -1][2:5][:, 0][::2][..., np.newaxis][1:]'],
    ['zeros((2, 3)) + f((3,), (3))', 'zeros([2, 3]) + f([3], 3)'],
    ['X.T @ x.sum(axis=0)', 'np.transpose(X) @ np.sum(x, axis: 0)'],
    ['x.reshape(2, 3).shape[0]', 'np.shape(np.reshape(x, [2, 3]))[0]'],
    ['math.sqrt(2 * np.pi)', 'np.sqrt(2 * pi)'],
    ['f(x,\n  stride=2)', 'f(x, stride: 2)'],
    ['a + \\\n  b', 'a + b'],
    ['lambda * in + if - not', 'lambda * in + if - not'],
    ['[1, # one\n  2]', '[1, 2]'],
  ])('%j reads as %j', (source, plain) => {
    expect(printExpression(valueOf(source))).toBe(plain);
  });

  test('printed numbers and text read back as they were', () => {
    const finite = fc.double({ min: 0, noNaN: true, noDefaultInfinity: true });
    const property = fc.property(finite, fc.string({ unit: 'binary' }), (number, text) => {
      expect(valueOf(quote(text))).toMatchObject({ value: text });
      expect(Number((valueOf(printNumber(number)) as { value: number }).value)).toBe(number);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('errors', () => {
  test.each([
    ['y = 3 x', 1, 7, 'operator'],
    ['\uFEFFy = 1 +', 1, 7, 'the line ends'],
    ['x = 1\r\ny = [1 2]', 2, 8, 'a comma'],
    ['y = f(1', 1, 6, 'never closed'],
    ['y = [1,000]', 1, 8, 'part of a number'],
    ['y = a < b < c', 1, 11, 'do not chain'],
    ['y = x.mean', 1, 5, 'There is no ".mean"'],
    ['y = "open', 1, 5, 'not closed'],
    ['y = 1 \u0007', 1, 7, 'U+0007'],
    ['add(x, y)', 1, 4, 'gets a name'],
    ['output x y', 1, 10, 'a comma'],
  ])('%j is marked at %i:%i', (text, line, column, words) => {
    expect(parse(text).diagnostics).toMatchObject([
      { code: 'syntax', span: { line, column }, message: expect.stringContaining(words) },
    ]);
  });

  test('an open bracket does not swallow the lines after it', () => {
    const { statements } = parse('a = f([1, 2]\nb = 2\noutput b').script;
    expect(statements).toMatchObject([
      { kind: 'broken', name: 'a' },
      { kind: 'binding', name: 'b' },
      { kind: 'output' },
    ]);
  });

  test.each([
    ['nesting', `y = ${'('.repeat(10_000)}1`],
    ['a chain', `y = ${'1 + '.repeat(LIMITS.operatorChain + 5)}1`],
    ['statements', 'y = 1\n'.repeat(LIMITS.statements + 1)],
    ['characters', '#'.repeat(LIMITS.scriptCharacters + 1)],
  ])('too much %s is a limit', (_, text) => {
    expect(parse(text).diagnostics).toMatchObject([{ code: 'limit' }]);
  });
});

test('comments go with their lines, and a blank line sets the description apart', () => {
  const { statements } = parse('# About\n\n# First\nx = 1 # beside\n\n# Second\n\ny = 2').script;
  expect(statements).toMatchObject([
    { commentsAbove: ['First'], comment: 'beside' },
    { commentsAbove: ['Second'], comment: null },
  ]);
});
