import { expect, test } from 'vitest';
import { columnsInUse, fileReads } from './references.ts';
import { parse } from './syntax/parser.ts';

test.each([
  ['x = column("a", "p") + column("a", "q") * column("a", "p")', { a: ['p', 'q'] }],
  ['f = "a"\ng = f\nf = "b"\nh = "p"\nx = column(g, h) + column(f, h)', { a: ['p'], b: ['p'] }],
  ['x = table("a", ["p", "q"])\ny = table("b")', { a: ['p', 'q'], b: null }],
  ['x = table("a")\ny = column("a", "p")', { a: null }],
  [
    'parameters: "p"\nx = model("n", array("w", "first") + load("c"))',
    { p: null, n: null, w: null, c: null },
  ],
  ['for c in ["p", "q"]:\n  x = column("a", c)\noutput column("b", "r")', { a: ['p', 'q'], b: ['r'] }],
  ['def f(c):\n  return column("a", c)\nx = f("p")', { a: null }],
  ['def f(t):\n  return column(t, "p")\nx = f("a.csv")', { 'a.csv': ['p'] }],
  ['for i in range(2):\n  f = f\nx = column(f, "p") + np.array([1])', {}],
  ['# x = column("a", "p")\ny = text("a")', {}],
])('the columns in use of %j', (text, used) => {
  expect(Object.fromEntries(columnsInUse(fileReads(parse(text).script)))).toEqual(used);
});
