import { readFileSync } from 'node:fs';
import { strFromU8, strToU8 } from 'fflate';
import { expect, test } from 'vitest';
import { makeObjects, save } from '../../engine/testing/seal-files.ts';
import { readLink } from '../../formats/archive/link.ts';
import { readColumn } from '../../formats/tables/column.ts';
import { previewTable } from '../../formats/tables/preview.ts';
import { shareScript } from './share.ts';

function share(text: string, content: string | Uint8Array) {
  const bytes = typeof content === 'string' ? strToU8(content) : content;
  const link = shareScript({
    name: 'A',
    text,
    files: new Map([
      ['t', bytes],
      ['other', bytes],
    ]),
  });
  const { files } = readLink(link.fragment)!;
  return {
    ...link,
    files,
    sent: Object.fromEntries([...files].map(([name, each]) => [name, strFromU8(each)])),
  };
}

const STAFF = 'Staff, confidential\n\nname,pay,age\nAda,1.125,36\nBo,9007199254740993,\nCy,7,41\n';

test.each([
  [
    'x = column("t", "pay")',
    'name;pay\nAda;1.200,50\nBo;900,25\nTotal;2.100,75\n',
    '"pay"\n1200.5\n900.25\n',
  ],
  ['x = column("t", "p", decimal: ",")', 'n;p\nAda;1,125\nBo;2,250\n', '"p"\n1,1250\n2,25\n'],
  ['x = column("t", "id")', 'n,id\nAda,9007199254740993\n', '"id"\n9007199254740993\n'],
  ['x = table("t", ["age", "pay"], missing: "skip")', STAFF, '"age","pay"\n36,1.1250\n41,7\n'],
])('%s sends those numbers and nothing else', (text, table, sent) => {
  expect(share(text, table).sent).toEqual({ t: sent });
});

test("a workbook's column reads the same from the link", () => {
  const workbook = readFileSync(new URL('../../formats/tables/fixtures/payroll.xlsx', import.meta.url));
  const { header } = previewTable('t', workbook)
    .flatMap(({ columns }) => columns)
    .find(({ numbers }) => numbers)!;
  const { files, carried } = share(`x = column("t", "${header}")`, workbook);
  expect(readColumn(files.get('t')!, 't', header).values).toEqual(readColumn(workbook, 't', header).values);
  expect(carried).toEqual([{ name: 't', columns: [header] }]);
});

test('a file that is used whole is listed so, and one that cannot be cut down stays behind', () => {
  expect(share('x = table("t")', '1,2\n')).toMatchObject({
    sent: { t: '1,2\n' },
    carried: [{ name: 't', columns: null }],
  });
  const { files, carried, leftOut } = share('x = column("t", "age")', STAFF);
  expect([files.size, carried, leftOut]).toEqual([
    0,
    [],
    [{ name: 't', why: expect.stringContaining('cut down') }],
  ]);
});

test('a loaded ciphertext is named as unreadable', () => {
  const { plain } = makeObjects({ bits: [30, 30] });
  expect(share('x = load("t")', save(plain.ciphertext)).unreadable).toEqual(['t']);
  expect(share('x = load("t")', save(plain.plaintext)).unreadable).toEqual([]);
});
