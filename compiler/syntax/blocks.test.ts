import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../formats/common/diagnostic.ts';
import { LIMITS } from '../../formats/common/limits.ts';
import { parse } from './parser.ts';
import { printExpression } from './print.ts';
import { allStatements, isBlock, type Statement } from './tree.ts';

function outline(statements: Statement[]): string {
  return statements
    .map((one) => (isBlock(one) ? `${one.name}{${outline(one.body)}}` : 'name' in one ? one.name : one.kind))
    .join(' ');
}

function read(text: string) {
  const { script, diagnostics } = parse(text);
  expect(diagnostics).toEqual([]);
  return script.statements;
}

describe('blocks', () => {
  test.each([
    ['def f(x):\n  for i in r:\n    a = 1\n\n# note\n    b = 2\n  return a\nc = 3', 'f{i{a b} return} c'],
    ['def f(x: float, k=2) -> np.ndarray: return x\r\nfor i in [1]: w += 1', 'f{return} i{w}'],
    ['def f(x):\n\t"""Two\n\nlines."""\n\treturn [x,\n1]\ny = 1', 'f{return} y'],
    ['  a = 1\n      b = 2\n  for i in r:\n      c = 1\n  d = 1', 'a b i{c} d'],
    ['import numpy as np\nimport math\nfor i in r:\n  pass', 'import import i{}'],
    ['for = 3\ndef = for\nreturn = 1\nif += 2\nimport = 1\noutput def', 'for def return if import output'],
  ])('%j is %s', (text, expected) => {
    expect(outline(read(text))).toBe(expected);
  });

  test('spans and lines follow a docstring', () => {
    const text = 'def f(x):  # why\n  """One\n  two."""\n  return x\n\ny = 1';
    const [block, last, after] = allStatements(read(text));
    expect(block).toMatchObject({ docstring: 'One two.', comment: 'why', headSpan: { start: 0, end: 9 } });
    expect(block.span.end).toBe(last.span.end);
    expect([last.span.line, after.span.line]).toEqual([4, 6]);
  });

  test('an update is the binary expression', () => {
    const [update] = read('w -= a + b');
    expect(update.kind === 'binding' && printExpression(update.value)).toBe('w - (a + b)');
  });

  test('None is an index like any other where the script binds it', () => {
    expect(read('None = 1\ny = x[None]')[1]).toMatchObject({ value: { indices: [{ kind: 'at' }] } });
  });

  test('blocks nest no deeper than the limit', () => {
    const heads = Array.from({ length: LIMITS.nesting + 5 }, (_, depth) => `${' '.repeat(depth)}for i in r:`);
    expect(parse(heads.join('\n')).diagnostics).toMatchObject([{ code: 'limit' }]);
  });
});

test('every output has a name of its own', () => {
  const [, line] = read('sum_x = 1\noutput a, b[0:8], t = sum(x), np.sum(x), sum(x), 2 * x, x.T[0]');
  expect(line.kind === 'output' && line.items.map(({ name, binds }) => (binds ? `${name}=` : name))).toEqual([
    'a',
    'b',
    't=',
    'sum_x_2',
    'sum_x_3',
    'value_2_times_x',
    'x_T_0',
  ]);
});

test("an output's name holds none of its data", () => {
  const [line] = read('output sum(encrypt(-7311)), f([7311, 2]) * 2, 2 * encrypt([7311])');
  expect(line.kind === 'output' && line.items.map(({ name }) => name)).toEqual([
    'sum_encrypt',
    'f_2',
    'value_2_times_encrypt',
  ]);
});

describe("Python's habits get one message", () => {
  test.each([
    ['if c:\n  y = a\nelse:\n  y = b', 1, 'y = c * a + (1 - c) * b, where'],
    ['if a > 1:\n  y = 1\nelif a > 0:\n  y = 2\nelse:\n  y = 3', 1, 'c * a + (1 - c) * b'],
    ['y = 1 + (a if c else b)', 1, 'c * a + (1 - c) * b'],
    ['while x > 1:\n  x = x / 2', 1, 'for i in range'],
    ['x[2] = 1', 1, 'arange(len(x)) == 2'],
    ['a, b = x', 1, 'a line for each'],
    ['def f(x):\n  return x, x', 2, 'one value'],
    ['for i, v in x:\n  y = %', 1, 'one name'],
    ['y = [2 * v for v in x]', 1, 'comprehensions'],
    ['y = x % 2', 1, 'remainder'],
    ['y = x // 2', 1, 'rounded down'],
    ['y = a > 0 and b > 0', 1, 'a * b for "and"'],
    ['y = not a', 1, 'no "not"'],
    ['return x', 1, 'belongs in a function'],
    ['for i in r:\n  output x', 2, 'after the loop'],
    ['def f(x):\n  scheme: bfv', 2, 'top of the script'],
    ['def f(x, x):\n  return x', 1, 'two parameters'],
    ['for i in r:\ny = 1', 1, 'no body'],
    ['for i in r: y = 1\n  z = 2', 1, 'more below'],
    ['for i in r:\n    y = 1\n  z = 2', 3, 'by 2 spaces, and line 2 by 4'],
    ['def f(x):\n    for i in r:\n\t\tx = 1', 3, 'tabs or spaces'],
    ['import torch', 1, 'no imports'],
  ])('%j', (text, line, words) => {
    expect(parse(text).diagnostics).toMatchObject([
      { code: 'syntax', span: { line }, message: expect.stringContaining(words) },
    ]);
  });

  test.each([
    ['y = a + 1 if x > 0 else b', 'y = (x > 0) * (a + 1) + (1 - (x > 0)) * b'],
    ['if x > 0:\n  y = a\nelse: y = -b\nz = y', 'y = (x > 0) * a + (1 - (x > 0)) * (-b)\nz = y'],
    ['if x == 0: y = 1', 'y = (x == 0) * 1 + (1 - (x == 0)) * y'],
    ['def f(x)\n  return x', 'def f(x):\n  return x'],
    ['for i in r:\n    a = 1\n\tb = 2', 'for i in r:\n    a = 1\n    b = 2'],
    ['f = lambda a, b: a * b', 'def f(a, b): return a * b'],
    ['print("total", sum(x), y)', 'output sum(x), y'],
  ])('%j is mended to %j', (text, mended) => {
    const [only, more] = parse(text).diagnostics;
    expect([applyEdits(text, only.fixes[0].edits), more]).toEqual([mended, undefined]);
    read(mended);
  });
});
