import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { COURSE } from '../../course/catalog.ts';
import { findTerm } from '../glossary/terms.ts';
import { Prose } from './Prose.tsx';

const render = (markdown) => renderToStaticMarkup(<Prose markdown={markdown} />);

test.each([
  '<script>alert(1)</script>',
  '<img src="https://example.invalid/a.png" onerror="alert(1)">',
  '<iframe src="https://example.invalid"></iframe><style>@import "a.css"</style>',
  '![cat](https://example.invalid/cat.png) ![cat][c]\n\n[c]: //example.invalid/cat.png',
  '[a](javascript:alert(1)) [b](data:text/html,x) [c](//example.invalid) [d](file:///a) <javascript:alert(1)>',
  '[a](#share=1.abc) [b](#lesson=1.abc) [c](other.html)',
])('%s makes no element that loads or runs anything', (markdown) => {
  const tags = new Set(render(markdown).match(/(?<=<)\w+/g));
  expect([...tags.difference(new Set(['div', 'p', 'span', 'svg', 'path', 'line']))]).toEqual([]);
});

test('links lead to our own pages, or to a new tab that knows nothing of this one', () => {
  expect(render('[a](#/lessons/noise/2)')).toContain('<a href="#/lessons/noise/2">a</a>');
  expect(render('[a](https://example.invalid/)')).toContain('target="_blank" rel="noopener noreferrer"');
});

test('a term in italics takes focus, and other italics do not', () => {
  expect(render('_Noise budgets_')).toContain('tabindex="0">Noise budgets</span>');
  expect(render('_very_')).toContain('<em>very</em>');
});

test('all that the course sets in italics is in the glossary', () => {
  const phrases = COURSE.flatMap(({ source }) => source.match(/(?<=\b_)[a-z][a-z ]*(?=_\b)/gi) ?? []);
  expect(phrases.length).toBeGreaterThan(50);
  expect(phrases.filter((phrase) => !findTerm(phrase))).toEqual([]);
});
