// Pages, cut into what a search or a hover leads to.
import type { Nodes, RootContent } from 'mdast';
import { toString } from 'mdast-util-to-string';
import { anchorOf, namesIn } from './anchors.ts';
import { type ManualPage, PAGES, parsed } from './pages.ts';

/** A section, or a table's row that defines a name. */
export interface Passage {
  page: ManualPage;
  anchor: string;
  title: string;
  text: string;
  /** Those that a row defines. */
  names: string[];
}

function wordsOf(node: Nodes): string {
  if (node.type === 'table' || node.type === 'tableRow' || node.type === 'list')
    return node.children.flatMap((part) => (anchorOf(part) ? [] : wordsOf(part))).join(' · ');
  return toString(node, { includeHtml: false });
}

function rowsOf(page: ManualPage, block: RootContent): Passage[] {
  return (block.type === 'table' ? block.children : []).flatMap((row) => {
    const anchor = anchorOf(row);
    if (!anchor) return [];
    const [title = '', ...cells] = row.children.map(wordsOf);
    return { page, anchor, title, text: cells.join(' · '), names: namesIn(row) };
  });
}

export function passagesOf(page: ManualPage): Passage[] {
  const blocks = parsed(page.markdown).children;
  const sections: Passage[] = [];
  for (const block of blocks) {
    const [anchor, open] = [anchorOf(block), sections.at(-1)];
    if (anchor) sections.push({ page, anchor, title: toString(block), text: '', names: [] });
    else if (open) open.text += `${wordsOf(block)} `;
  }
  return [...sections, ...blocks.flatMap((block) => rowsOf(page, block))];
}

const REFERENCE = ['functions', 'script'];

let reference: Passage[] | undefined;

/** The row that defines a setting, a call, a function or a keyword. */
export function definitionOf(name: string): Passage | undefined {
  reference ??= REFERENCE.flatMap((id) => PAGES.get(id) ?? []).flatMap(passagesOf);
  return reference.find(({ names }) => names.includes(name));
}
