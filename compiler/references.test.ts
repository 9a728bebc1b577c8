import { expect, test } from 'vitest';
import { columnsInUse, fileReads } from './references.ts';
import { parse } from './syntax/parser.ts';

test.each([
  ['x = column("a", "p") + column("a", "q") * column("a", "p")', { a: ['p', 'q'] }],
  ['f = "a"\ng = f\nf = "b"\nx = column("t", g) + column("u", f)', { t: ['a'], u: ['b'] }],
  ['x = table("a", ["p", "q"])\ny = table("b")', { a: ['p', 'q'], b: null }],
  ['x = table("a")\ny = column("a", "p")', { a: null }],
  [
    'parameters: "p"\nx = model("n", array("w", "first") + load("c"))',
    { p: null, n: null, w: null, c: null },
  ],
  ['for c in ["p", "q"]:\n  x = column("a", c)\noutput column("b", "r")', { a: ['p', 'q'], b: ['r'] }],
  ['def f(c):\n  return column("a", c)\nx = f("p")', { a: null }],
  ['for i in range(2):\n  f = f\nx = column("a", f) + np.array(["b"])', { a: null }],
  ['# x = column("a", "p")\ny = text("a")', {}],
])('the columns in use of %j', (text, used) => {
  expect(Object.fromEntries(columnsInUse(fileReads(parse(text).script)))).toEqual(used);
});
