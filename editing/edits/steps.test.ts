import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse } from '../../compiler/syntax/parser.ts';
import { applyEdits, type TextEdit } from '../../formats/common/diagnostic.ts';
import { freshName, nameProblem, renameStep } from './steps-names.ts';
import { isOff, nameOf, type ScriptRow, type Rows, rowsOf } from './steps-rows.ts';
import {
  deleteStep,
  insertStep,
  moveStep,
  reportedRows,
  retypeStep,
  setOutput,
  sourceOf,
  switchStep,
} from './steps.ts';

const rowsIn = (text: string) => rowsOf(parse(text).script);

function edited(text: string, index: number, edit: (rows: Rows, row: ScriptRow) => TextEdit[]): string {
  const rows = rowsIn(text);
  return applyEdits(text, edit(rows, rows.rows[index]));
}

const SCRIPT = `# What it does.

degree: 8192

# The secret.
x   = encrypt([1,  # first
               2])
y = square(x)  # costly
z = relinearize(y)
output y, z[0:2]
`;

describe('rows', () => {
  it('has one for each step and output, with its own comments', () => {
    const { rows, description } = rowsIn(SCRIPT);
    expect(rows.map((row) => row.key)).toEqual(['x#1', 'y#1', 'z#1', 'output#1']);
    expect(description).toEqual(['What it does.']);
    expect(rows[0].comments.map((comment) => comment.text)).toEqual(['The secret.']);
  });

  it('keeps the lines around one that does not parse', () => {
    expect(rowsIn('a = 1\nb = (\nc = 2\n').rows.map((row) => row.statement.kind)).toEqual([
      'binding',
      'broken',
      'binding',
    ]);
  });

  it('takes no comment inside a statement for a mark', () => {
    expect(rowsIn('a = [1,\n# off: 2,\n3]\n').rows.map(isOff)).toEqual([false]);
  });
});

describe('inserting', () => {
  it.each([
    ['', 'n = 1\n'],
    ['a = 2', 'a = 2\nn = 1\n'],
    ['a = 2  # c\r\noutput a\r\n', 'a = 2  # c\r\nn = 1\r\noutput a\r\n'],
    ['# About.\n', '# About.\n\nn = 1\n'],
    ['degree: 4096', 'degree: 4096\n\nn = 1\n'],
    ['# see\noutput n\n', 'n = 1\n# see\noutput n\n'],
  ])('into %j', (text, expected) => {
    expect(applyEdits(text, insertStep(rowsIn(text), 'n = 1'))).toBe(expected);
  });

  it('goes below all the lines of a step', () => {
    expect(edited(SCRIPT, 0, (rows, row) => insertStep(rows, 'n = 1', row))).toBe(
      SCRIPT.replace('y = sq', 'n = 1\ny = sq'),
    );
  });
});

it('retypes only the expression', () => {
  expect(edited(SCRIPT, 1, (_, row) => retypeStep(row, 'x^3'))).toBe(SCRIPT.replace('square(x)', 'x^3'));
});

describe('moving', () => {
  it('takes the comments along', () => {
    expect(
      edited('a = 1\n# about b\nb = 2  # two\n', 1, (rows, row) =>
        moveStep(rows, row, rows.rows[0], 'before'),
      ),
    ).toBe('# about b\nb = 2  # two\na = 1\n');
  });

  it('copes with a last line that has no line break', () => {
    expect(edited('a = 1\nb = 2', 0, (rows, row) => moveStep(rows, row, rows.rows[1], 'after'))).toBe(
      'b = 2\na = 1\n',
    );
    expect(edited('a = 1\nb = 2', 1, (rows, row) => moveStep(rows, row, rows.rows[0], 'before'))).toBe(
      'b = 2\na = 1\n',
    );
  });
});

describe('renaming', () => {
  const rename = (text: string, index: number) =>
    edited(text, index, (rows, row) => renameStep(rows, row, 'n'));

  it('follows every use, and leaves calls, strings and comments', () => {
    expect(rename('sum = 1\nb = sum(sum) + text("sum")  # sum\noutput sum, b[0:sum]', 0)).toBe(
      'n = 1\nb = sum(n) + text("sum")  # sum\noutput n, b[0:n]',
    );
  });

  it('stops where the name is bound again', () => {
    const text = 'a = 1\na = a + 1\noutput a';
    expect(rename(text, 0)).toBe('n = 1\na = n + 1\noutput a');
    expect(rename(text, 1)).toBe('a = 1\nn = a + 1\noutput n');
  });

  it('follows a use that the step was moved below', () => {
    expect(rename('b = a + 1\na = 1\noutput a', 1)).toBe('b = n + 1\nn = 1\noutput n');
    expect(rename('a = 0\nb = a\na = 1', 2)).toBe('a = 0\nb = a\nn = 1');
  });

  it('reaches into steps that are off', () => {
    expect(rename('a = 1\n# off: a = square(a)\nb = a  # off: negate(a)\noutput a', 0)).toBe(
      'n = 1\n# off: n = square(n)\nb = n  # off: negate(n)\noutput n',
    );
  });

  it('refuses names that would change the meaning', () => {
    const rows = rowsIn(SCRIPT);
    for (const name of ['y', 'pi', 'output', '2x', 'a b', ''])
      expect(nameProblem(rows, name, rows.rows[0])).not.toBeNull();
    for (const name of ['x', 'größe', '_1']) expect(nameProblem(rows, name, rows.rows[0])).toBeNull();
    expect([freshName(['x', 'y'], ['x', 'w']), freshName(['x', 'y'], ['x', 'y'])]).toEqual(['w', 'y2']);
  });
});

describe('outputs', () => {
  it.each([
    ['a = 1\n', true, 'a = 1\noutput a\n'],
    ['a = 1\nb = 2\noutput b  # seen\n', true, 'a = 1\nb = 2\noutput b, a  # seen\n'],
    ['a = 1\na = 2\noutput a\n', true, 'a = 1\noutput a\na = 2\noutput a\n'],
    ['a = 1\noutput a\n', false, 'a = 1\n'],
    ['a = 1\noutput a, a[0:2], b, a, c\n', false, 'a = 1\noutput b, c\n'],
  ])('%j to %s', (text, wanted, expected) => {
    expect(edited(text, 0, (rows, row) => setOutput(rows, row, wanted))).toBe(expected);
    expect([...reportedRows(rowsIn(expected))].some((row) => row.key === 'a#1')).toBe(wanted);
  });
});

describe('deleting', () => {
  it('takes its output and its comment along', () => {
    expect(edited('# why\na = 1\nb = 2\noutput a, b\n', 0, deleteStep)).toBe('b = 2\noutput b\n');
  });

  it.each([
    ['is switched off', 'b = 2\n# off: a = 1\noutput a, b\n', 1],
    ['was moved below it', 'b = 2\noutput a, b\na = 1\n', 2],
    ['is its only value', 'b = 2\na = 1\n# about a\noutput a\noutput b\n', 1],
  ])('leaves no broken output where the step %s', (_, text, index) => {
    expect(edited(text, index, deleteStep)).toBe('b = 2\noutput b\n');
  });

  it('leaves an output that an earlier line still serves', () => {
    expect(edited('a = 1\na = 2\noutput a\n', 1, deleteStep)).toBe('a = 1\noutput a\n');
  });
});

describe('switching off', () => {
  it('comments out every line of a step, which keeps its row', () => {
    const text = edited(SCRIPT, 0, switchStep);
    expect(text).toContain('# off: x   = encrypt([1,  # first\n# off:                2])\n');
    const rows = rowsIn(text);
    expect(rows.rows.map(isOff)).toEqual([true, false, false, false]);
    expect(sourceOf(rows, rows.rows[0])).toBe('encrypt([1,  # first\n               2])');
  });

  it('lets the operand stand in where later lines need the result', () => {
    const text = edited(SCRIPT, 1, switchStep);
    expect(text).toContain('y = x  # off: square(x)  # costly\n');
    expect(rowsIn(text).rows[1]).toMatchObject({ standIn: 'x', statement: { comment: 'costly' } });
  });

  it('gives back the same text, in whatever order steps go off and on', () => {
    const scripts = fc.constantFrom(
      SCRIPT,
      SCRIPT.replaceAll('\n', '\r\n'),
      SCRIPT.trimEnd(),
      'x = 1\nx = negate(x)\ny = (\noutput x',
    );
    fc.assert(
      fc.property(scripts, fc.array(fc.nat(3), { maxLength: 8 }), (original, picks) => {
        let text = picks.reduce((now, index) => edited(now, index, switchStep), original);
        expect(rowsIn(text).rows.map(nameOf)).toEqual(rowsIn(original).rows.map(nameOf));
        for (const index of [0, 1, 2, 3])
          if (isOff(rowsIn(text).rows[index])) text = edited(text, index, switchStep);
        expect(text).toBe(original);
      }),
      { seed: 1, numRuns: 150 },
    );
  });
});
