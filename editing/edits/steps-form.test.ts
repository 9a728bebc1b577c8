import { describe, expect, it } from 'vitest';
import { functionNames } from '../../compiler/front/functions/index.ts';
import { operationNames } from '../../compiler/operations.ts';
import { parse } from '../../compiler/syntax/parser.ts';
import type { Binding } from '../../compiler/syntax/tree.ts';
import { applyEdits } from '../../formats/common/diagnostic.ts';
import {
  type Candidate,
  type StepDraft,
  fieldSource,
  newDraft,
  readDraft,
  rewriteStep,
  writeDraft,
} from './steps-form.ts';
import { findTemplate, searchTemplates, templates } from './steps-templates.ts';

const valueOf = (text: string) => (parse(text).script.statements[0] as Binding).value;

const CANDIDATES: Candidate[] = [
  { name: 'x', kind: 'ciphertext' },
  { name: 'y', kind: 'ciphertext' },
  { name: 'p', kind: 'plaintext' },
  { name: 'd', kind: 'data' },
];

describe('the palette', () => {
  it('has every call and function', () => {
    expect(templates.map((template) => template.id)).toEqual(
      expect.arrayContaining([...operationNames, ...functionNames]),
    );
  });

  it.each([
    ['multiply', 'multiply'],
    ['mod switch', 'mod_switch_to_next'],
    ['average', 'mean'],
  ])('finds %s', (query, id) => expect(searchTemplates(query)[0]?.id).toBe(id));
});

it.each([
  ['multiply', 'multiply(x, y)'],
  ['add_plain', 'add_plain(y, p)'],
  ['add_many', 'add_many([x, y])'],
  ['rotate_rows', 'rotate_rows(y, 1)'],
  ['dot', 'dot(x, y)'],
  ['^', 'y^2'],
  ['[]', 'y[0]'],
])('starts %s with the latest values that fit', (id, expected) => {
  expect(writeDraft(newDraft(findTemplate(id)!, CANDIDATES))).toBe(expected);
});

it.each(templates.map((template) => [template.id, template] as const))(
  'reads back what it writes for %s',
  (_, template) => {
    const fresh = newDraft(template, CANDIDATES);
    const filler: Record<string, string> = {
      matrix: '[[1, 2], [3, 4]]',
      formula: '2*x + y^2',
      number: '2',
      integer: '2',
      any: '[1, 2]',
    };
    const draft = {
      ...fresh,
      operands: fresh.operands.map(
        (operand, index) => operand || (filler[template.operands[index].type] ?? '1, 2'),
      ),
    };
    const text = `v = ${writeDraft(draft)}`;
    expect(readDraft(text, valueOf(text))).toEqual(draft);
  },
);

it.each([
  ['v = x[:, 1:3]', '[]', ['x', ':, 1:3']],
  ['v = table("t.csv")', 'table', ['t.csv', '']],
  ['v = table("t.csv", ["age", "pay"], missing: "skip")', 'table', ['t.csv', 'age, pay']],
  ['v = reshape(x, [-1, 8])', 'reshape', ['x', '-1, 8']],
  ['v = concat([x, y], axis: 1)', 'concat', ['x, y']],
  ['v = max(x, axis: 0)', 'max', ['x', '']],
  ['v = a @ b', '@', ['a', 'b']],
  ['v = x.sum()', 'formula', ['x.sum()']],
])('reads and writes %s', (text, id, operands) => {
  const draft = readDraft(text, valueOf(text));
  expect([draft.template.id, draft.operands, `v = ${writeDraft(draft)}`]).toEqual([id, operands, text]);
});

describe('fields', () => {
  it.each([
    ['1 2\n3', 'data', '[1, 2, 3]'],
    ['1 -2', 'data', '[1, -2]'],
    ['1\n-2\n', 'data', '[1, -2]'],
    ['0.5, 2.0', 'data', '[0.5, 2.0]'],
    ['7', 'data', '7'],
    ['2^10, pi', 'data', '[2^10, pi]'],
    ['9007199254740993, 1', 'data', '[9007199254740993, 1]'],
    ['linspace(0, 1, 5)', 'data', 'linspace(0, 1, 5)'],
    ['5 # five', 'data', '5'],
    ['1\t2\n3\t4', 'matrix', '[[1, 2], [3, 4]]'],
    ['1, 2', 'any', '[1, 2]'],
    ['1 -2', 'any', '[1, -2]'],
    ['a")\nb = ("', 'string', '"a\\")\\nb = (\\""'],
    ['[ 1 -2 -3]', 'data', '[1, -2, -3]'],
    ['[1e-3 -2.5]', 'any', '[0.001, -2.5]'],
    ['[[ 1 -2]\n [-3  4]]', 'data', '[[1, -2], [-3, 4]]'],
    ['[5 - 2, 1]', 'data', '[5 - 2, 1]'],
    ['1 000, 2 000', 'data', '[1000, 2000]'],
  ] as const)('%j as %s', (typed, type, expected) => expect(fieldSource(typed, type)).toBe(expected));

  it.each([
    ['', 'data'],
    ['1, two', 'data'],
    ['1)\nb = (2', 'integer'],
    ['x +', 'formula'],
  ] as const)('refuses %j as %s', (typed, type) => expect(() => fieldSource(typed, type)).toThrow(/\w/));

  it('brackets operands', () => {
    expect(writeDraft({ template: findTemplate('^')!, operands: ['-2', '2'], options: {} })).toBe('(-2)^2');
    expect(writeDraft({ template: findTemplate('-')!, operands: ['x', 'y - 1'], options: {} })).toBe(
      'x - (y - 1)',
    );
  });
});

describe('rewriting', () => {
  const text = 'v = encrypt( [1,2],  # data\n  range = [0,9] )  # note';
  const rewritten = (change: Partial<StepDraft>) =>
    applyEdits(text, rewriteStep(text, valueOf(text), { ...readDraft(text, valueOf(text)), ...change }));

  it('touches only what changed', () => {
    expect(rewritten({})).toBe(text);
    expect(rewritten({ operands: ['3 4'] })).toBe(text.replace('[1,2]', '[3, 4]'));
    expect(rewritten({ options: { range: '-5, 5' } })).toBe(text.replace('[0,9]', '[-5, 5]'));
  });

  it('writes another call afresh', () => {
    expect(rewritten({ template: findTemplate('encode')!, options: {} })).toBe('v = encode([1, 2])  # note');
  });
});

it('keeps typed numbers through calls that take none', () => {
  const typed = { ...newDraft(findTemplate('encrypt')!, CANDIDATES), operands: ['1, 2, 3'] };
  const other = newDraft(findTemplate('negate')!, CANDIDATES, [typed]);
  expect(other.operands).not.toContain('1, 2, 3');
  expect(writeDraft(newDraft(findTemplate('encode')!, CANDIDATES, [typed, other]))).toBe('encode([1, 2, 3])');
});
