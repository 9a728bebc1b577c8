import { expect, test } from 'vitest';
import { decodeText } from './text.ts';

const NAMES = 'Müller;Größe\nJosé;à côté\nÅsa;São Paulo\n';

test.each([
  [
    'UTF-8 that is nearly ASCII',
    '# in µs: the mean of the values in the table, and then the total of them',
    'utf8',
  ],
  ['UTF-8 after many plain rows', `${'a,1\n'.repeat(5000)}é,2`, 'utf8'],
  ['UTF-16 with no mark', '€ 1,2', 'utf16le'],
  ['Windows-1252', NAMES, 'latin1'],
  ['long Windows-1252', NAMES.repeat(500), 'latin1'],
  ['Windows-1252 that ends in an accent', 'pay\ncafé', 'latin1'],
])('%s', (_, text, encoding) => {
  expect(decodeText(Buffer.from(text, encoding))).toBe(text);
});

test('Shift JIS, as Excel saves a table in Japan', () => {
  const bytes = Buffer.from('82b182ea82cd82c482b782c682cc82c5815b82bd82c582b72c310a'.repeat(40), 'hex');
  expect(decodeText(bytes)).toBe('これはてすとのでーたです,1\n'.repeat(40));
});
