import { describe, expect, it } from 'vitest';
import { parse } from '../../compiler/syntax/parser.ts';
import { applyEdits } from '../../formats/common/diagnostic.ts';
import { nameProblem, renameStep } from './steps-names.ts';
import { isOff, outdents, rowsOf } from './steps-rows.ts';
import { deleteStep, editableSpan, moveStep, reportedRows, sourceOf, switchStep } from './steps.ts';
import { withTypedLines } from './typed-lines.ts';

const rowsIn = (text: string) => rowsOf(parse(text).script);

function edited(text, key, edit) {
  const rows = rowsIn(text);
  return applyEdits(
    text,
    edit(
      rows,
      rows.rows.find((row) => row.key === key),
    ),
  );
}

const renamed = (text, key, name) => edited(text, key, (rows, row) => renameStep(rows, row, name));

const FUNCTION = '# One step.\ndef step(w):\n    e = x * w\n\n    # Downhill.\n    return w - e\n';
const LOOP = 'for i in range(3):\n    w = step(w)\n    last = w * i\n';
const SCRIPT = `import numpy as np\nx = encrypt([1])\nw = 0\n${FUNCTION}${LOOP}y = w + 1\noutput w, last, y\n`;

describe('a block is one row', () => {
  it('and an import is none', () => {
    const rows = rowsIn(SCRIPT);
    expect(rows.rows.map(({ key, lastLine }) => `${key} ${lastLine}`)).toEqual([
      'x#1 2',
      'w#1 3',
      'step#1 9',
      'loop#1 12',
      'y#1 13',
      'output#1 14',
    ]);
    expect([...reportedRows(rows)].map(({ key }) => key)).toEqual(['loop#1', 'y#1']);
  });

  it('that moves with its comments', () => {
    const moved = edited(SCRIPT, 'step#1', (rows, row) => moveStep(rows, row, rows.rows[3], 'after'));
    expect(moved).toBe(SCRIPT.replace(FUNCTION + LOOP, LOOP + FUNCTION));
  });

  it('that takes the outputs with it that only it gave a value', () => {
    expect(edited(SCRIPT, 'loop#1', deleteStep)).toBe(SCRIPT.replace(LOOP, '').replace('last, ', ''));
  });

  it('that goes off and on, whatever is off beside it', () => {
    const keys = ['y#1', 'step#1', 'loop#1'];
    const off = keys.reduce((text, key) => edited(text, key, switchStep), SCRIPT);
    const rows = rowsIn(off);
    expect(parse(off).script.statements).toHaveLength(4);
    expect(rows.rows.filter(isOff).map(({ key }) => key)).toEqual(['step#1', 'loop#1', 'y#1']);
    expect(sourceOf(rows, rows.rows[3])).toBe(LOOP.trim());
    expect(keys.reduce((text, key) => edited(text, key, switchStep), off)).toBe(SCRIPT);
  });

  it('that stays on where only its last line is off', () => {
    const text = 'for i in [1]:\n    a = i\n    # off: b = i\n';
    expect(rowsIn(text).rows.map(isOff)).toEqual([false]);
    expect(edited(edited(text, 'loop#1', switchStep), 'loop#1', switchStep)).toBe(text);
  });
});

describe('renaming', () => {
  it('follows a value through a loop, and leaves a parameter of its name alone', () => {
    const [before, after] = SCRIPT.split(FUNCTION).map((part) => part.replace(/\bw\b/g, 'v'));
    expect(renamed(SCRIPT, 'w#1', 'v')).toBe(before + FUNCTION + after);
  });

  it.each([
    ['x#1', /\bx\b/g],
    ['step#1', /step(?=\()/g],
    ['loop#1', /\bi\b/g],
  ])('%s reaches into blocks', (key, old) => {
    expect(renamed(SCRIPT, key, 'other')).toBe(SCRIPT.replace(old, 'other'));
  });

  it("leaves a function's own names alone", () => {
    const inner = 'def f(x):\n  e = x\n  return e\n';
    expect(renamed(`e = 1\n${inner}output e`, 'e#1', 'g')).toBe(`g = 1\n${inner}output g`);
  });

  it('takes an update along', () => {
    const text = 'w = 1\nw -= w * 2\noutput w';
    for (const key of ['w#1', 'w#2']) expect(renamed(text, key, 'v')).toBe(text.replaceAll('w', 'v'));
    expect(editableSpan(rowsIn(text).rows[1])).toMatchObject({ start: 6, end: 16 });
  });

  it('refuses a name that a function would capture, or that would hide a built-in function', () => {
    const rows = rowsIn(SCRIPT);
    expect(nameProblem(rows, 'e', rows.rows[0])).toContain('Another');
    expect(nameProblem(rows, 'encrypt', rows.rows[2])).toContain('already calls');
  });
});

it('no indented line slips into a block that is put above it', () => {
  const { text } = withTypedLines(parse('x = 1\n    output x\n').script, 'for i in [1]:\n    x = x + i');
  expect(text).toBe('x = 1\nfor i in [1]:\n    x = x + i\noutput x\n');
  const off = '# off:   a = 1\n  b = 2';
  expect(applyEdits(off, outdents(rowsIn(off)))).toBe('# off: a = 1\nb = 2');
});
