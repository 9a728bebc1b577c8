import MiniSearch from 'minisearch';
import { READING_ORDER } from './pages.ts';
import { type Passage, passagesOf } from './passages.ts';

export interface Hit {
  passage: Passage;
  /** Some words around the first match. The pieces at odd indices are the matches. */
  excerpt: string[];
}

const MOST_HITS = 20;
const [BEFORE, AFTER] = [50, 170];
const WORD = /[\p{L}\p{N}]+/gu;
/** Those of a question, which the answer need not have. */
const FILLERS = new Set('a an the is are do does how what why can i my to of in on by for with'.split(' '));

function excerptOf(text: string, terms: readonly string[]): string[] {
  // Terms are letters and digits, so they need no escaping.
  const matches = new RegExp(`(?<![\\p{L}\\p{N}])(${terms.join('|')})(?![\\p{L}\\p{N}])`, 'iu');
  const first = Math.max(0, text.search(matches));
  const start = first <= BEFORE ? 0 : text.lastIndexOf(' ', first - BEFORE) + 1;
  const end = text.indexOf(' ', first + AFTER);
  const shown = end < 0 ? text.slice(start) : `${text.slice(start, end)} …`;
  return (start > 0 ? `… ${shown}` : shown).split(matches);
}

/** Reads every page, so it is made at the first search. */
export function createSearch(): (query: string) => Hit[] {
  const passages = READING_ORDER.flatMap(passagesOf);
  const index = new MiniSearch({
    fields: ['title', 'text'],
    tokenize: (text) => text.match(WORD) ?? [],
    processTerm: (term) => (FILLERS.has(term.toLowerCase()) ? null : term.toLowerCase()),
    searchOptions: { boost: { title: 4 }, prefix: true, fuzzy: (term) => term.length > 4 && 0.2 },
  });
  index.addAll(passages.map(({ title, text }, id) => ({ id, title, text })));
  return (query) => {
    const withAll = index.search(query, { combineWith: 'AND' });
    return (withAll.length > 0 ? withAll : index.search(query))
      .slice(0, MOST_HITS)
      .flatMap(({ id, terms }) => {
        const passage = passages[Number(id)];
        return passage ? { passage, excerpt: excerptOf(passage.text, terms) } : [];
      });
  };
}
