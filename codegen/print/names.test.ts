import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isName } from '../../compiler/syntax/lexer.ts';
import { targetNames, targets } from '../index.ts';
import { fileNamer } from '../plan/file-names.ts';
import { nameValues } from './names.ts';
import { commentLines } from './text.ts';
import { namesIn } from './usage.ts';

const pieces = fc.constantFrom(
  'x',
  'X',
  '_',
  '2',
  'class',
  'EOF',
  'level1',
  'total1',
  'ﬁ',
  'fi',
  'é',
  'e\u0301',
  '结',
  'ͺ',
);
const names = fc
  .array(pieces, { minLength: 1, maxLength: 3 })
  .map((parts) => parts.join(''))
  .filter(isName);
const SEEDED = { seed: 5, numRuns: 300 };

test.each(targetNames)('identifiers in %s are valid, free and distinct', (target) => {
  const { isReserved } = targets[target].dialect;
  const property = fc.property(fc.array(fc.option(names), { maxLength: 30 }), (given) => {
    const identifiers = [
      ...nameValues(
        given.map((name) => ({ op: 'add', name }) as const),
        isReserved,
      ).values(),
    ];
    expect(new Set(identifiers.map((name) => name.normalize('NFKC'))).size).toBe(given.length);
    expect(
      identifiers.filter((name) => isReserved(name) || !/^\p{XID_Start}\p{XID_Continue}*$/u.test(name)),
    ).toEqual([]);
  });
  fc.assert(property, SEEDED);
});

test("the user's names are served before made-up ones", () => {
  const nodes = [null, 'x', 'x', 'x_2', 'total1', 'class'].map((name) => ({ op: 'add', name }) as const);
  const identifiers = nameValues(nodes, targets.js.dialect.isReserved);
  expect(nodes.map((node) => identifiers.get(node))).toEqual([
    'total2',
    'x',
    'x_3',
    'x_2',
    'total1',
    'class_',
  ]);
});

test.each(['//', '#'])('any text stays inside %s comments', (marker) => {
  const risky = fc.constantFrom('\n', '\r', '\u2028', '\\', '??/', ' ', '"""', '*/', 'load', 'x'.repeat(60));
  const property = fc.property(
    fc.string({ unit: fc.oneof(risky, fc.string({ unit: 'binary', maxLength: 1 })) }),
    (text) => {
      const lines = commentLines(marker, text);
      for (const line of lines) expect(line).toMatch(new RegExp(`^${marker}( .*)?(?<![\\\\\\s]|\\?\\?/)$`));
      expect(namesIn([...lines, 'after'], marker)).toEqual(new Set(['after']));
    },
  );
  fc.assert(property, SEEDED);
});

test('file names are plain, and distinct on any disk', () => {
  const name = fileNamer();
  const stems = ['x', 'X', '../../etc/passwd', 'Größe', '结果', 'λ', 'NUL', "it's"];
  expect(stems.map((stem) => name(stem, '.seal')).join(' ')).toBe(
    'x.seal x-2.seal etc-passwd.seal gro-e.seal value.seal value-2.seal value-nul.seal it-s.seal',
  );
});
