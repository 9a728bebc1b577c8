import type { Nodes } from 'mdast';
import { expect, test } from 'vitest';
import { functionNames } from '../../compiler/front/functions/index.ts';
import { operations } from '../../compiler/operations.ts';
import { SETTING_NAMES } from '../../compiler/syntax/setting-edits.ts';
import { KEYWORD_HELP } from '../../editing/assist/help.ts';
import { explanations } from '../../editing/explanations.ts';
import type { DiagnosticCode } from '../../formats/common/diagnostic.ts';
import readme from '../../README.md?raw';
import { hashOfCode, manualHash } from '../../state/manual.ts';
import { hashOfLink, PAGES, parsed, READING_ORDER } from './pages.ts';
import { definitionOf, passagesOf } from './passages.ts';
import { createSearch } from './search.ts';

const pages = [...PAGES.values()];
const places = new Set(
  pages.flatMap((page) => [
    manualHash(page.id),
    ...passagesOf(page).map(({ anchor }) => manualHash(page.id, anchor)),
  ]),
);

function linksIn(node: Nodes): string[] {
  if (node.type === 'link') return [node.url];
  return 'children' in node ? node.children.flatMap(linksIn) : [];
}

test('the contents have each page once', () => {
  expect(READING_ORDER.map(({ id }) => id).toSorted()).toEqual([...PAGES.keys()].toSorted());
});

test('each link between pages leads to a heading', () => {
  const broken = [...pages, { id: 'readme', title: '', markdown: readme }].flatMap((page) =>
    linksIn(parsed(page.markdown))
      .filter((url) => /^[^:]*\.md(#|$)|^#/.test(url) && !places.has(hashOfLink(url, page) ?? ''))
      .map((url) => `${page.id}: ${url}`),
  );
  expect(broken).toEqual([]);
});

test('each diagnostic and each hover has a place to link to', () => {
  const codes = Object.keys(explanations) as DiagnosticCode[];
  expect(codes.filter((code) => !places.has(hashOfCode(code)))).toEqual([]);
  const names = [
    ...functionNames,
    ...Object.keys(operations),
    ...SETTING_NAMES,
    ...Object.keys(KEYWORD_HELP),
  ];
  expect(names.filter((name) => !definitionOf(name))).toEqual([]);
});

const search = createSearch();

test.each([
  ['conv2d', 'functions'],
  ['How do I decrypt a reply?', 'two-parties'],
  ['noise-exhausted', 'diagnostics'],
  ['pasphrase', 'formats'],
  ['onnx', 'models'],
  ['pytorch', 'models'],
  ['group by', 'recipes'],
  ['too slow', 'recipes'],
  ['standard deviation', 'functions'],
  ['missing values csv', 'data'],
])('a search for "%s" has %s among the first five', (query, id) => {
  const first = search(query).slice(0, 5);
  expect(first.map(({ passage }) => passage.page.id)).toContain(id);
});

test('a search for signs alone, or for no known word, finds nothing', () => {
  expect(['([*\\', 'zzyzzx'].flatMap(search)).toEqual([]);
});
