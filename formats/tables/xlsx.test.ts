import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { damagedCopies, patched, problemOf, resultOrProblem, SEED } from '../bytes/testing/damage.ts';
import { readColumn } from './column.ts';
import { previewTable } from './table.ts';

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
  expect(readColumn('p.xlsx', payroll, header)).toEqual(values);
});

test.each([
  ['start', 'sheet "March", row 4, column "Start" holds "2024-03-01", which is a date'],
  ['due', 'a date'],
  ['broken', `"#DIV/0!", which is a formula's error`],
  ['active', 'a truth value'],
  ['gap', 'row 5, column "Gap" is empty'],
  ['age', 'in the sheets "March" and "April". Name one, as in "March!age"'],
])('%s says %s', (header, words) => {
  expect(problemOf(() => readColumn('p.xlsx', payroll, header))).toMatchObject({
    code: 'bad-data',
    message: expect.stringContaining(words),
  });
});

test('a formula that was never calculated is not zero', () => {
  const bytes = fixture('uncalculated.xlsx');
  expect(readColumn('u', bytes, 'pay')).toEqual([1250.5, 980n]);
  expect(problemOf(() => readColumn('u', bytes, 'formula')).message).toContain('no saved result');
});

test('prefixed names, inline text and cells without references are read', () => {
  const rows = [
    '<x:c/><x:c t="inlineStr"><x:is><x:r><x:t>R&amp;</x:t></x:r><x:r><x:t>D</x:t></x:r></x:is></x:c>',
    '<x:c/><x:c><x:v>1E-3</x:v></x:c>',
  ];
  const xml = `<x:worksheet><x:sheetData>${rows.map((row) => `<x:row>${row}</x:row>`).join('')}</x:sheetData></x:worksheet>`;
  expect(readColumn('p', withSheet(strToU8(xml)), 'r&d')).toEqual([0.001]);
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
  expect(problemOf(() => readColumn('p', patched(payroll, entry + 24, [0, 0, 0, 64]), 'pay')).code).toBe(
    'limit',
  );
  const far = '<worksheet><row><c r="ZZZZ1"><v>1</v></c></row></worksheet>';
  expect(problemOf(() => readColumn('p', withSheet(strToU8(far)), 'pay')).code).toBe('limit');
});

test('other zips say what they are', () => {
  expect(problemOf(() => readColumn('p', zipSync({ 'content.xml': strToU8('') }), 'pay')).message).toContain(
    'OpenDocument',
  );
});

test('a damaged workbook gives the right numbers or a clear error', () => {
  const check = (copy) => {
    const values = resultOrProblem(() => readColumn('p', copy, 'pay'));
    if (values) expect(values).toEqual([1250.5, 980n, -12.25]);
  };
  fc.assert(fc.property(damagedCopies(payroll), check), { seed: SEED, numRuns: 150 });
});

test('damaged XML in a whole zip never crashes the reader', () => {
  const check = (xml) => void resultOrProblem(() => previewTable('p', withSheet(xml)));
  fc.assert(fc.property(damagedCopies(unzipSync(payroll)[SHEET]), check), { seed: SEED, numRuns: 60 });
});
