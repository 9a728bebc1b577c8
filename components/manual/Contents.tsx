import { toString } from 'mdast-util-to-string';
import { Fragment, type ReactNode, useMemo } from 'react';
import { manualHash } from '../../state/manual.ts';
import { anchorOf } from './anchors.ts';
import styles from './ManualView.module.css';
import { CHAPTERS, type ManualPage, parsed } from './pages.ts';

function Sections({ page, onFollow }: { page: ManualPage; onFollow: () => void }): ReactNode {
  const blocks = useMemo(() => parsed(page.markdown).children, [page]);
  return blocks
    .filter((block) => block.type === 'heading' && block.depth === 2)
    .map((heading) => (
      <a
        key={anchorOf(heading)}
        href={manualHash(page.id, anchorOf(heading))}
        className={styles.section}
        onClick={onFollow}
      >
        {toString(heading)}
      </a>
    ));
}

function scrollIntoView(link: HTMLElement | null): void {
  link?.scrollIntoView({ block: 'nearest' });
}

export function Contents({ open, onFollow }: { open?: ManualPage; onFollow: () => void }): ReactNode {
  return (
    <nav aria-label="Contents" className={styles.contents}>
      {CHAPTERS.map(({ title, pages }) => (
        <div key={title} role="group" aria-label={title}>
          <p aria-hidden>{title}</p>
          {pages.map((page) => (
            <Fragment key={page.id}>
              <a
                ref={page === open ? scrollIntoView : undefined}
                href={manualHash(page.id)}
                onClick={onFollow}
                aria-current={page === open ? 'page' : undefined}
              >
                {page.title}
              </a>
              {page === open && <Sections page={page} onFollow={onFollow} />}
            </Fragment>
          ))}
        </div>
      ))}
    </nav>
  );
}
