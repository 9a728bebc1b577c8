// The manual is the Markdown of docs/, in the order of the README's table.
import type { Root } from 'mdast';
import { toString } from 'mdast-util-to-string';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import readme from '../../README.md?raw';
import { manualHash } from '../../state/manual.ts';
import { anchors } from './anchors.ts';

export interface ManualPage {
  /** Its file's name, in lower case and without `.md`. */
  id: string;
  title: string;
  markdown: string;
}

const SOURCES = import.meta.glob<string>(['../../docs/*.md', '../../SECURITY.md'], {
  query: '?raw',
  import: 'default',
  eager: true,
});

export const PLUGINS = [remarkGfm, anchors];

export function parsed(markdown: string): Root {
  const tree = unified().use(remarkParse).use(remarkGfm).parse(markdown);
  anchors()(tree);
  return tree;
}

function idOf(path: string): string {
  return /^(?:\.\.\/|docs\/)*([\w-]+)\.md$/.exec(path)?.[1]?.toLowerCase() ?? '';
}

export const PAGES: ReadonlyMap<string, ManualPage> = new Map(
  Object.entries(SOURCES).map(([path, markdown]) => {
    const id = idOf(path);
    return [id, { id, title: /^# (.*)/.exec(markdown)?.[1] ?? id, markdown }];
  }),
);

export const CHAPTERS: readonly { title: string; pages: ManualPage[] }[] = parsed(
  readme.slice(readme.indexOf('## The manual')),
)
  .children.flatMap((block) => (block.type === 'table' ? block.children.slice(1) : []))
  .map(({ children: [title, links] }) => ({
    title: toString(title),
    pages: (links?.children ?? []).flatMap(
      (link) => (link.type === 'link' && PAGES.get(idOf(link.url))) || [],
    ),
  }));

export const READING_ORDER: readonly ManualPage[] = CHAPTERS.flatMap(({ pages }) => pages);

/** Where a link between the files of docs/ leads in the page. Null for a file that is not in the manual. */
export function hashOfLink(href: string, from: ManualPage): string | null {
  const [path, anchor] = href.split('#');
  const page = path ? PAGES.get(idOf(path)) : from;
  return page ? manualHash(page.id, anchor) : null;
}
