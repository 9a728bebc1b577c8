import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from '../../compiler/syntax/parser.ts';
import { applyEdits } from '../../formats/common/diagnostic.ts';
import { complete } from './completion.ts';
import { difference } from './difference.ts';
import { describeCallable } from './help.ts';
import { canIndent, indentAfter } from './indentation.ts';
import { libraryCalls, libraryText } from './library.ts';
import { linesOf, plainLines } from './lines.ts';
import { signatureAt, statementAt, subjectAt } from './subject.ts';

/** `|` marks the cursor. */
function at(marked) {
  return { script: parse(marked.replace('|', '')).script, offset: marked.indexOf('|') };
}

function offered(marked) {
  const { script, offset } = at(marked);
  return complete(script, offset, ['a b.csv']).suggestions.map(({ insert }) => insert);
}

describe('completion', () => {
  test.each([
    ['sch|', ['scheme: ', 'degree: '], ['output ']],
    ['scheme: bfv\n|', ['plain_modulus: '], ['scheme: ', 'scale: ']],
    ['scheme: |', ['bfv', 'bgv', 'ckks'], ['add(']],
    ['x = 1\n|', ['output '], ['degree: ']],
    ['x = 1\ny = mul|\nz = 2', ['x', 'multiply(', 'sigmoid('], ['y', 'z']],
    ['scheme: bfv\nx = 1\ny = |', ['rotate_rows('], ['rotate_vector(', 'sigmoid(']],
    ['x = encrypt([1, 2], scale: 8, |)', ['range: ', 'level: '], ['scale: ']],
    ['x = encrypt([1, |])', [], ['range: ']],
    ['x = encrypt([1,\n  2], |', ['range: '], []],
    ['größe = 1\noutput |', ['größe', 'sum('], []],
    ['def f(p):\n  q = 1\n  return |', ['p', 'q'], ['f(']],
    ['def f(p): return 2 * |', ['p'], []],
    ['def Step(p):\n  q = 1\n  return q\ny = |', ['Step('], ['p', 'q']],
    ['for i in [1]:\n  q = 1\ny = |', ['i', 'q'], []],
    ['def f(p):\n  q = 1\n  |', ['return '], ['output ']],
    ['def f(p):\n  return p\n|', ['output ', 'for '], ['return ']],
    ['x = 1\ny = x.|', ['T', 'sum('], ['x', 'relinearize(']],
    ['x = encrypt([1, 2],\n  scale=8, |)', ['range: '], ['scale: ']],
    ['x = column(|', ['"a b.csv"'], ['add(']],
    ['x = column("a|")', ['a b.csv'], []],
    ['secret_key: |', ['"a b.csv"'], []],
  ])('%j', (marked, present, absent) => {
    const inserts = offered(marked);
    expect(inserts).toEqual(expect.arrayContaining(present));
    for (const insert of absent) expect(inserts).not.toContain(insert);
  });

  test.each([
    'x = 1 # ad|',
    'x = text("ad|',
    'x = 1\ny = 1e|',
    'x = 12|',
    'x = 1\ndef f(|',
    'x = 1\nfor x|',
    'plain_modulus: 20|',
    'coeff_modulus: [36, 36]|',
  ])('offers nothing in %j', (marked) => {
    expect(offered(marked)).toEqual([]);
  });
});

test.each([
  ['y = rotate_rows(x, |', 'rotate_rows(c, steps)', 'steps'],
  ['y = add(negate(x), |', 'add(a, b)', 'b'],
  ['y = matvec([[1, 2], [3, |', 'matvec(matrix, x)', 'matrix'],
  ['y = load("f", range: [0, |', 'load(file, length: …, range: …, holds: …, samples: …)', 'range: …'],
  ['def sum(a, k=2): return a\ny = sum(k=|', 'sum(a, k=2)', 'k=2'],
  ['y = x.rotate(|', 'rotate(x, steps)', 'steps'],
  ['x = add(1,\ny = negate(|', 'negate(c)', 'c'],
])('the signature in %j', (marked, label, active) => {
  const { script, offset } = at(marked);
  const signature = signatureAt(script, offset);
  expect(signature.label).toBe(label);
  expect(label.slice(...signature.parameters[signature.active].place)).toBe(active);
});

test('a name means its last binding above', () => {
  const lineOf = (marked) => subjectAt(at(marked).script, at(marked).offset).definition.span.line;
  expect(lineOf('x = 1\nx = 2\nx = |x + 1')).toBe(2);
  expect(lineOf('x = 1\nx = 2\n|x = x + 1')).toBe(3);
  expect(lineOf('x = 1\noutput |x\nx = 2')).toBe(1);
  expect(lineOf('x = 1\ndef f(x):\n  return |x')).toBe(2);
  expect(lineOf('x = 1\ndef f(y):\n  x = y\n  return x\noutput 2 * |x')).toBe(1);
  expect(lineOf('x = 1\nfor i in [1]:\n  x = i\noutput |x')).toBe(3);
  expect(lineOf('x = 1\ndef f(y): return y\noutput |f(x)')).toBe(2);
});

test('calls and settings explain themselves', () => {
  const helpOf = (marked) => {
    const subject = subjectAt(at(marked).script, at(marked).offset);
    return subject?.kind === 'function' ? describeCallable(subject.callable) : subject?.help;
  };
  expect(helpOf('def f(x):\n  "Twice x."\n  return 2 * x\ny = |f(1)')).toBe('Twice x.');
  expect(helpOf('f|or i in [1]: x = i')).toContain('unrolled');
  expect(helpOf('y = rescale_|to_next(x)')).toContain('CKKS only');
  expect(helpOf('Deg|ree: 4096')).toContain('polynomials');
  expect(helpOf('y = constr|uctor(x)')).toBeUndefined();
});

describe('difference', () => {
  test('leaves the lines between two changes alone', () => {
    expect(difference('x = 1\nz = 2\noutput x\n', 'ab = 1\nz = 2\noutput ab\n')).toEqual([
      { start: 0, end: 1, text: 'ab' },
      { start: 19, end: 20, text: 'ab' },
    ]);
  });

  test('turns any text into any other, and never cuts a character in two', () => {
    const texts = fc.array(fc.constantFrom('a', 'b', '\n', '\n', '\r\n', '😀', '😁'), { maxLength: 30 });
    fc.assert(
      fc.property(texts, texts, (one, other) => {
        const [before, after] = [one.join(''), other.join('')];
        const edits = difference(before, after);
        expect(applyEdits(before, edits)).toBe(after);
        expect(edits.every(({ text }) => text.isWellFormed())).toBe(true);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

test('places agree with the lexer, whatever ends the lines', () => {
  const text = '\uFEFFa = 1\r\n b = 2\rc = 3\u2028\n  d = 4';
  const lines = linesOf(text);
  for (const { span } of parse(text).script.statements) {
    expect(lines.placeOf(span.start)).toEqual({ line: span.line, column: span.column });
    expect(lines.offsetOf(span)).toBe(span.start);
    expect(plainLines(text).split('\n')[span.line - 1][span.column - 1]).toBe(text[span.start]);
  }
});

test.each([
  ['x = 1\n|  y = 2', 'y'],
  ['for i in r:\n | y = 2', 'y'],
  ['for |i in r: y = 2', 'i'],
  ['x = [1,\n 2]  # a comm|ent\ny = 2', 'x'],
  ['x = 1\n# a comm|ent\ny = 2', undefined],
])('the statement at %j', (marked, name) => {
  expect(statementAt(at(marked).script, at(marked).offset)?.name).toBe(name);
});

test.each([
  ['def f(x):  # why', '    '],
  ['\tfor i in r:', '\t\t'],
  ['    y = 1', '    '],
  ['    return y', ''],
  ['    return = 1', '    '],
  ['scheme:', ''],
])('the line after %j starts with %j', (line, indent) => {
  expect(indentAfter(line)).toBe(indent);
});

test('a line goes no deeper than a block allows', () => {
  expect(['y', '    y'].map((line) => canIndent(line, 'def f(x):'))).toEqual([true, false]);
  expect(canIndent('', 'x = 1')).toBe(false);
});

test("the library's text is found, unless the script has a function of that name", () => {
  const { script } = parse('def lookup(a, b): return a\ny = lookup(sum(x), histogram(x, [1, 2]))');
  expect(libraryCalls(script, script.statements[1])).toEqual(['histogram']);
  expect(libraryText('histogram')).toMatch(/^def histogram\(x, edges\):\n[^]*\n {4}return .*$/);
});
