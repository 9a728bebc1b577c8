import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { damagedCopies, problemOf, resultOrProblem, SEED } from '../bytes/testing/damage.ts';
import { readColumn } from './column.ts';
import { previewTable } from './preview.ts';

const read = (text, header = 'pay', decimal) =>
  readColumn(Buffer.from(text), 't.csv', header, { decimal }).values;
const PAY = [1250.5, 980n, -12.25];

describe('the same column, as people save it', () => {
  test.each([
    ['plain', 'team,pay\na,1250.5\nb,980\nc,-12.25\n'],
    ['tabs and CR', 'team\tpay\ra\t1250.5\rb\t980\rc\t-12.25'],
    ['a Markdown fence', '```csv\nteam,pay\na,1250.5\nb,980\nc,-12.25\n```\n'],
    ['a stray zero byte', 'team,pay\na\0,1250.5\nb,980\nc,-12.25'],
    ['bars', 'team|pay\na|1250.5\nb|980\nc|-12.25'],
    ['doubled CR', 'team,pay\r\r\na,1250.5\r\r\nb,980\r\r\nc,-12.25\r\r\n'],
    ['German', '\uFEFFTeam;PAY\r\na;1.250,50\r\nb;980,00\r\nc;-12,25\r\n;\r\n'],
    ['French', 'team;pay\na;1\u202f250,50\u00a0€\nb;980 €\nc;−12,25 €'],
    ['Swiss', 'team;pay\na;CHF 1’250.50\nb;CHF 980\nc;CHF-12.25'],
    ['accounting', 'team,pay\na," $1,250.50 "\nb,$980\nc,$(12.25)'],
    ['a minus behind', 'team;pay\na;1250,5\nb;+980\nc;12,25-'],
    ['exponents', 'team,pay\na,1.2505E+3\nb,9.8e2\nc,-1225e-2'],
    ['numbers kept as text', 'team,pay\na,\'1250.5\nb,"=""980"""\nc,-12.25'],
    ['a sep= line', 'sep=:\nteam:pay\na:1250,5\nb:980\nc:-12,25'],
    ['titles', 'Pay, March\nYear,2024\n\n team , Pay \na,"1,250.50"\n\nb, 980\nc,-12.25'],
    ['a title with the same word', 'Pay\nteam,pay\na,1250.5\nb,980\nc,-12.25'],
    ['a title with commas above semicolons', 'Pay, March, all\nteam;pay\na;1250,5\nb;980\nc;-12,25'],
    ['semicolons inside a comma file', 'pay,tags\n1250.5,a;1\n980,b;2\n-12.25,c;3'],
    ['commas inside a semicolon file', 'name, first;pay\nA, b;1250,5\nC, d;980\nE, f;-12,25'],
    ['spaces before quotes', 'team, pay\na, "1,250.50"\nb, 980\nc, -12.25'],
    ['line breaks in cells', 'team,pay\n"a\nb",1250.5\n"c, ""d""",980\ne,-12.25'],
    ['an index column', ',pay\n0,1250.5\n1,980\n2,-12.25'],
    ['short rows and trailing commas', 'pay,note,\n1250.5\n980,x,\n-12.25,,'],
    ['one column', 'pay\n1250.5\n980\n-12.25\n\n'],
    ['one column of decimal commas', 'Pay, March\n\npay\n1250,5\n980\n-12,25'],
    ['one double-spaced column', 'pay\n\n1250.5\n\n980\n\n-12.25'],
    ["NumPy's header", '# pay,n\n1250.5,1\n980,2\n-12.25,3'],
    ['a total that adds up', 'team,pay\na,1250.5\nb,980\nc,-12.25\nTotal,2218.25'],
  ])('%s', (_, text) => {
    expect(read(text)).toEqual(PAY);
  });

  const text = 'team\tGröße €\r\na\t1250,5\r\nb\t980\r\nc\t-12,25\r\n';
  test.each([
    ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['UTF-16, big-endian and unmarked', Buffer.from(text, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from(text.replace('€', '\x80'), 'latin1')],
    ['accents apart', Buffer.from(text.normalize('NFD'))],
  ])('%s', (_, bytes) => {
    expect(readColumn(bytes, 't', 'größe €').values).toEqual(PAY);
  });
});

test.each([
  ['pay\n9007199254740993\n"-12,345,678,901,234,567,890"', [9007199254740993n, -12345678901234567890n]],
  ['pay\n12.5%\n7 %\n0', [0.125, 0.07, 0n]],
  ['a,pay\nx,"12,34,567"', [1234567n]],
  ['a,pay\nx,1.250\ny,2', [1.25, 2n]],
  ['a,pay\nx,"1,250"\ny,980', [1250n, 980n]],
  ['a,pay\nx,"$1,234"', [1234n]],
  ['a;pay\nx;1.250\ny;980', [1250n, 980n]],
  ['a;pay\nx;1,250\ny;0,125', [1.25, 0.125]],
  ['a;pay\n0,5;1.234', [1234n]],
  ['Pay,pay\n1,2', [2n]],
  ['sex,pay\nTotal,1\nTotal,2\nTotal,3', [1n, 2n, 3n]],
])('%j is %s', (text, values) => {
  expect(read(text)).toEqual(values);
});

test('a header may be a number', () => {
  expect(read(',2023,2024\na,1,2\nb,3,4', '2024')).toEqual([2n, 4n]);
});

test('the script can name the decimal mark', () => {
  expect(read('a;pay\nx;1,234', 'pay', ',')).toEqual([1.234]);
  expect(read('a;pay\nx;1,234', 'pay', '.')).toEqual([1234n]);
  expect(problemOf(() => read('a;pay\nx;1,5', 'pay', '.')).message).toContain(
    'the script asks for a decimal point',
  );
});

test.each([
  ['team,pay\na,1\nb,\nc,3', 'row 3, column "pay" is empty'],
  ['team,pay\na,1\n\nb\nc,3', 'row 4, column "pay" is empty'],
  ['pay\n1\n\n3\n4', 'row 3, column "pay" is empty'],
  ['pay\n1\n""\n3', 'row 3, column "pay" is empty'],
  ['pay\n""\n1\n3', 'row 2, column "pay" is empty'],
  ['team,pay\na,unknown\nb,2', 'row 2, column "pay" holds "unknown"'],
  ['team,pay\na,1\n\ndept,pay\nb,2', 'row 4, column "pay" holds "pay"'],
  ['team,pay\na,1\nb,#DIV/0!', 'row 3, column "pay" holds "#DIV/0!"'],
  ['team,pay\na,1\nteam,pay\nb,2\nc,3', 'row 3, column "pay" holds "pay"'],
  ...['NaN', 'Infinity', '1e999', '0x10', '10²', '1-2', '--1', '(1', '1 2', '12 kg', '1.2.3', '-', '$'].map(
    (cell) => [`team;pay\na;${cell}`, 'not a number'],
  ),
  ['team,pay\na,2024-03-01', 'a date or time'],
  ['team;pay\na;01.03.2024', 'a date or time'],
  ['team;pay\na;1,234', 'could be 1234 or 1.234'],
  ['team;pay\na;1.234', 'could be 1.234 or 1234'],
  ['team,pay\na,"1,125"\nb,2', 'ambiguous'],
  ['team;pay\na;1.5\nb;2,5', 'row 3, column "pay" holds "2,5", but an earlier number has a decimal point'],
  ['team,pay\na,5%\nb,7', 'others are in %'],
  ['team,pay\na,$5\nb,€7', 'others are in $'],
  ['team,pay\na,1,250.50\nb,980', '3 cells in row 2, but 2 in its header'],
  ['team,pay,note\na,1,250.50,\nb,980,', '4 cells in row 2'],
  ['team,pay\n"a,1\nb,2', 'quotation mark in row 2'],
  ['team,pay\na,1\nb,2\nTotal,4', 'total or summary in row 4'],
  ['team,pay\na,1\nb,2\nSubtotal,3\nc,4\nd,5', 'total or summary in row 4'],
  ['team,pay\na,1\nb,2\nAverage,1.5', 'total or summary in row 4'],
  ['pay,team,pay\n1,a,2', 'two columns called "pay", A and C'],
  ['team,salary\na,1', 'no column "pay". Its columns are "team" and "salary"'],
  ['1,2,3\n4,5,6', 'no header row'],
  ['team,pay\n', 'no rows below'],
  [' \n', 'is empty'],
  ['[{"pay": 1}]', 'is JSON'],
  [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'old Excel file'],
])('%j says %s', (text, words) => {
  const { code, message } = problemOf(() => read(text));
  expect(code).toBe('bad-data');
  expect(message).toMatch(/^"t\.csv" /);
  expect(message).toContain(words);
});

test('a long run of quotation marks does not overflow the stack', () => {
  expect(problemOf(() => read(`a,pay\nx, ${'"'.repeat(5_000_000)}`)).code).toBe('bad-data');
});

test('input past a limit is refused', () => {
  expect(problemOf(() => readColumn(new Uint8Array(2 ** 26 + 1), 't', 'pay').values).code).toBe('limit');
  expect(problemOf(() => read(`pay${',a'.repeat(20_000)}\n1`)).code).toBe('limit');
});

test('a preview says what each column would give', () => {
  const [sheet] = previewTable('t.csv', Buffer.from('Report\n\nteam;pay;n\na;1,234;5\nb;2,345;-7'));
  expect(sheet).toMatchObject({ delimiter: ';', headerRow: 3, rowCount: 2, rowNumbers: [4, 5] });
  expect(sheet.columns).toMatchObject([
    { header: 'team', cells: ['a', 'b'], numbers: null, needsDecimal: false },
    { header: 'pay', numbers: null, needsDecimal: true, problem: expect.stringContaining('ambiguous') },
    { header: 'n', numbers: { count: 2, whole: true, low: -7, high: 5 }, problem: null },
  ]);
});

test('amounts written in any locale are read right', () => {
  const amounts = fc.array(fc.integer({ min: -1e9, max: 1e9 }), { minLength: 1, maxLength: 6 });
  const locale = fc.constantFrom(
    'en-US',
    'de-DE',
    'fr-FR',
    'de-CH',
    'en-IN',
    'sv-SE',
    'pt-BR',
    'nl-NL',
    'pl-PL',
  );
  const style = fc.constantFrom(
    {},
    { style: 'currency', currency: 'EUR' },
    { style: 'currency', currency: 'USD', currencySign: 'accounting', currencyDisplay: 'narrowSymbol' },
  );
  const check = (cents, tag, options, separator) => {
    const format = new Intl.NumberFormat(tag, { minimumFractionDigits: 2, ...options });
    const rows = cents.map((each) => `x${separator}"${format.format(each / 100)}"`);
    expect(read([`team${separator}pay`, ...rows].join('\n')).map(Number)).toEqual(
      cents.map((each) => each / 100),
    );
  };
  fc.assert(fc.property(amounts, locale, style, fc.constantFrom(',', ';', '\t'), check), {
    seed: SEED,
    numRuns: 300,
  });
});

test('a damaged table gives numbers or a clear error', () => {
  const bytes = new TextEncoder().encode('Report\n\nteam;pay\n"a; b";1.250,50\nc;980\nd;-12,25\n');
  const check = (copy) =>
    void resultOrProblem(() => [previewTable('t', copy), readColumn(copy, 't', 'pay').values]);
  fc.assert(fc.property(damagedCopies(bytes), check), { seed: SEED, numRuns: 300 });
});
