import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { referencedFiles } from '../compiler/references.ts';
import { Bench, said } from './testing/harness.ts';

const root = new URL('../', import.meta.url);
const read = (path: string) => readFileSync(new URL(path, root), 'utf8');
const pages = [
  'README.md',
  'SECURITY.md',
  ...readdirSync(new URL('docs/', root))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/** The scripts of a lesson say what they should show, and the lessons' own tests run them. */
const scripts = pages
  .filter((page) => page !== 'docs/writing-lessons.md')
  .flatMap((page) =>
    [...read(page).matchAll(/^```he\n(.*?)^```$/gms)].map(([, text], index) => ({ page, index, text })),
  );

test.each(scripts)('script $index of $page is right', async ({ text }) => {
  const files = new Map(
    referencedFiles(text).map((name) => [name, readFileSync(new URL(`public/data/${name}`, root))]),
  );
  const report = await new Bench().run(text, { files });
  const promised = [...text.matchAll(/# (?:error|(warning)): ([\w-]+)/g)].map(([, warning, code]) =>
    warning ? `warning ${code}` : code,
  );
  expect(said(report).map((found) => found.replace(/@.*/, ''))).toEqual(promised);
  const best = text.includes('load(') ? 'unchecked' : 'correct';
  const statuses = new Set(report.outputs.map(({ status }) => status));
  expect([...statuses]).toEqual([text.includes('# error') ? 'wrong' : best]);
});

test.each(pages)('the links and npm scripts of %s exist', (page) => {
  const text = read(page);
  const links = [...text.replace(/^(`{3,}).*?^\1$/gms, '').matchAll(/\]\((?!https?:|#)([^)#\s]+)/g)].map(
    ([, path]) => new URL(path, new URL(page, root)),
  );
  for (const link of links) expect(() => readFileSync(link)).not.toThrow();
  const commands = [...text.matchAll(/npm run (?:-s )?([\w:]+)/g)].map(([, name]) => name);
  expect(Object.keys(JSON.parse(read('package.json')).scripts)).toEqual(expect.arrayContaining(commands));
});

test('the README lists every page of the manual', () => {
  expect(
    pages.filter((page) => page.startsWith('docs/') && !read('README.md').includes(`(${page})`)),
  ).toEqual([]);
});
