// The places of a page that a link can lead to: its headings, as on GitHub, and the table rows that define a name.
import GithubSlugger from 'github-slugger';
import type { Nodes, Root, TableRow } from 'mdast';
import { toString } from 'mdast-util-to-string';

/** The words that the first cell gives as code: `sum` for `sum(x)`. */
export function namesIn(row: TableRow): string[] {
  return (row.children[0]?.children ?? []).flatMap((part) =>
    part.type === 'inlineCode' ? (/^\w+/.exec(part.value) ?? []) : [],
  );
}

export function anchorOf(node: Nodes): string | undefined {
  const id = node.data?.hProperties?.id;
  return typeof id === 'string' ? id : undefined;
}

/** A remark plugin. */
export function anchors(): (tree: Root) => void {
  return ({ children }) => {
    const slugs = new GithubSlugger();
    for (const block of children) {
      if (block.type === 'heading') block.data = { hProperties: { id: slugs.slug(toString(block)) } };
      for (const row of block.type === 'table' ? block.children.slice(1) : []) {
        const [name] = namesIn(row);
        if (name) row.data = { hProperties: { id: slugs.slug(`row ${name}`) } };
      }
    }
  };
}
