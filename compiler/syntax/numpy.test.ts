import { expect, test } from 'vitest';
import { compiled, onCleartext, programOf } from '../testing/compiled.ts';

const INPUTS = 'x = encrypt([1, 2]) | m = encrypt([[1, 4], [3, 2]])';

test.each([
  ['np.multiply(m, x)', [1, 8, 3, 4]],
  ['np.subtract(np.square(m), np.add(x, 1))', [-1, 13, 7, 1]],
  ['np.negative(np.power(x.copy(), 3))', [-1, -8]],
  ['reveal(m).max(0)', [3, 4]],
  ['np.min(reveal(m), 1)', [1, 2]],
  ['np.maximum(reveal(x), 2)', [2, 2]],
  ['(arange(len(x))[:, None] >= arange(len(x))) @ x', [1, 3]],
])('%s means what it does in NumPy', (formula, values) => {
  expect(onCleartext(programOf(`${INPUTS} | output y = ${formula}`))['y']).toEqual(values);
});

test.each([
  ['y = np.sort(x)', 'sort them once'],
  ['y = median(x)', 'histogram(x, edges)'],
  ['y = np.hstack([x, x])', 'concat([a, b]'],
  ['y = np.linalg.norm(x)', 'sqrt(sum(x^2))'],
  ['y = np.random.rand(2)', 'array("file.npy")'],
  ['y = np.polyval([1, 0], x)', 'p[::-1]'],
  ['y = np.sinh(x)', 'Did you mean sin'],
  ['y = m["pay"]', 'column("file.csv", "pay")'],
  ['y = x[x > 1]', 'Multiply by the condition'],
  ['output x[x[0]]', 'lookup(values, i)'],
  ['x.append(3)', 'concat('],
  ['for i, v in enumerate(x): y = v', 'range(len(x))'],
  ['y = x; z = y', 'a new line'],
])('%s is told what to write, and is not changed unasked', (line, words) => {
  const [{ message, fixes }] = compiled(`${INPUTS} | ${line}`).diagnostics;
  expect(message).toContain(words);
  expect(fixes.filter(({ weakens }) => !weakens)).toEqual([]);
});
