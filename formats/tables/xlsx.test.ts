import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { damagedCopies, patched, problemOf, resultOrProblem, SEED } from '../bytes/testing/damage.ts';
import { readColumn } from './column.ts';
import { previewTable } from './preview.ts';

const fixture = (name) => Uint8Array.from(readFileSync(new URL(`fixtures/${name}`, import.meta.url)));
const payroll = fixture('payroll.xlsx');
const SHEET = 'xl/worksheets/sheet1.xml';
const withSheet = (xml) => zipSync({ ...unzipSync(payroll), [SHEET]: xml }, { level: 0 });

test.each([
  ['pay', [1250.5, 980n, -12.25]],
  ['share', [0.125, 1.234, 0n]],
  ['twice', [2501n, 1960n, -24.5]],
  ['typed', [1250.5, 9007199254740993n, -12.25]],
  ['March!age', [30n, 40n, 50n]],
  ['april!Age', [31n, 41n]],
])('%s is %s', (header, values) => {
  expect(readColumn(payroll, 'p.xlsx', header).values).toEqual(values);
});

test.each([
  ['start', 'sheet "March", row 4, column "Start" holds "2024-03-01", which is a date'],
  ['due', 'a date'],
  ['broken', `"#DIV/0!", which is a formula's error`],
  ['active', 'a truth value'],
  ['gap', 'row 5, column "Gap" is empty'],
  ['age', 'in the sheets "March" and "April". Name one, as in "March!age"'],
])('%s says %s', (header, words) => {
  expect(problemOf(() => readColumn(payroll, 'p.xlsx', header).values)).toMatchObject({
    code: 'bad-data',
    message: expect.stringContaining(words),
  });
});

test('a formula that was never calculated is not zero', () => {
  const bytes = fixture('uncalculated.xlsx');
  expect(readColumn(bytes, 'u', 'pay').values).toEqual([1250.5, 980n]);
  expect(problemOf(() => readColumn(bytes, 'u', 'formula').values).message).toContain('no saved result');
});

test("XlsxWriter's placeholder is not zero either, but a result that it was given is", () => {
  const read = (header) => readColumn(fixture('placeholders.xlsx'), 'p', header).values;
  expect(problemOf(() => read('year')).message).toContain('row 2, column "year" is a formula with no saved');
  expect(read('given')).toEqual([0n, 4000n, 6000n]);
  // A sum under one column, calculated or not, and an average under another.
  expect([read('month'), read('age')]).toEqual([
    [0n, 2000n, 3000n],
    [20n, 30n, 40n],
  ]);
});

test('a workbook that counts its days from 1904 has the right dates', () => {
  expect(problemOf(() => readColumn(fixture('placeholders.xlsx'), 'p', 'start')).message).toContain(
    '2024-03-01',
  );
});

test('prefixed names, inline text and cells without references are read', () => {
  const rows = [
    '<x:c/><x:c t="inlineStr"><x:is><x:r><x:t>R&amp;</x:t></x:r><x:r><x:t>D</x:t></x:r></x:is></x:c>',
    '<x:c/><x:c><x:v>1E-3</x:v></x:c>',
  ];
  const xml = `<x:worksheet><x:sheetData>${rows.map((row) => `<x:row>${row}</x:row>`).join('')}</x:sheetData></x:worksheet>`;
  expect(readColumn(withSheet(strToU8(xml)), 'p', 'r&d').values).toEqual([0.001]);
});

test('the preview names each column so that column() finds it', () => {
  const sheets = previewTable('p', payroll);
  expect(sheets.map(({ name, headerRow }) => [name, headerRow])).toEqual([
    ['March', 3],
    ['April', 1],
  ]);
  expect(sheets[1].columns).toMatchObject([{ title: 'Age', header: 'April!Age', numbers: { count: 2 } }]);
});

test('a workbook that would unpack past the limit is refused unread', () => {
  const entry = Buffer.from(payroll).lastIndexOf(SHEET) - 46;
  expect(
    problemOf(() => readColumn(patched(payroll, entry + 24, [0, 0, 0, 64]), 'p', 'pay').values).code,
  ).toBe('limit');
  const far = '<worksheet><row><c r="ZZZZ1"><v>1</v></c></row></worksheet>';
  expect(problemOf(() => readColumn(withSheet(strToU8(far)), 'p', 'pay').values).code).toBe('limit');
});

test('other zips say what they are', () => {
  expect(
    problemOf(() => readColumn(zipSync({ 'content.xml': strToU8('') }), 'p', 'pay').values).message,
  ).toContain('OpenDocument');
});

test('a damaged workbook gives the right numbers or a clear error', () => {
  const check = (copy) => {
    const values = resultOrProblem(() => readColumn(copy, 'p', 'pay').values);
    if (values) expect(values).toEqual([1250.5, 980n, -12.25]);
  };
  fc.assert(fc.property(damagedCopies(payroll), check), { seed: SEED, numRuns: 150 });
});

test('damaged XML in a whole zip never crashes the reader', () => {
  const check = (xml) => void resultOrProblem(() => previewTable('p', withSheet(xml)));
  fc.assert(fc.property(damagedCopies(unzipSync(payroll)[SHEET]), check), { seed: SEED, numRuns: 60 });
});
