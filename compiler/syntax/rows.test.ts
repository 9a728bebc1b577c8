import { expect, test } from 'vitest';
import { compiled, errorsOf } from '../testing/compiled.ts';
import { tokenize } from './lexer.ts';

const row = (items: string) => `[${`${items}, `.repeat(40)}7]`;

test.each(['0, -3, 120, 999999999999999', '0.25, -1.5, 2.0, -0.0, 3.000000000000000001'])(
  'a long row of %s means what it does with tabs',
  (items) => {
    const [quick, usual] = [row(items), row(items).replaceAll(' ', '\t')].map((list) => {
      const text = `x = encrypt(${list})\noutput x`;
      const { scheme, program } = compiled(text);
      return {
        rows: tokenize(text, true).filter(({ kind }) => kind === 'row').length,
        scheme,
        values: program!.outputs[0].expected!.map((value) => Number(value) + 0),
      };
    });
    expect(quick).toEqual({ ...usual, rows: 1 });
    expect(usual.rows).toBe(0);
  },
);

test.each(['1,000, 2, 3, 4', '1 000, 2, 3, 4', '1.2.3, 4, 5, 6'])(
  'the slip in %s is still found',
  (items) => {
    expect(errorsOf(compiled(`x = encrypt(${row(items)})`))).toEqual(['syntax@1']);
  },
);
