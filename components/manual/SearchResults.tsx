import { type ReactNode } from 'react';
import { counted } from '../../formats/common/words.ts';
import { manualHash } from '../../state/manual.ts';
import styles from './ManualView.module.css';
import type { Hit } from './search.ts';

export function SearchResults({ hits, onFollow }: { hits: Hit[]; onFollow: () => void }): ReactNode {
  return (
    <section aria-label="Search results" className={styles.results}>
      <p role="status" className="muted">
        {hits.length > 0
          ? `${counted(hits.length, 'place')}, best first`
          : 'The manual has none of these words.'}
      </p>
      {hits.map(({ passage: { page, anchor, title, names }, excerpt }) => (
        <a key={`${page.id}/${anchor}`} href={manualHash(page.id, anchor)} onClick={onFollow}>
          <strong className={names.length > 0 ? 'mono' : undefined}>{title}</strong>
          {title !== page.title && <small> {page.title}</small>}
          <p>{excerpt.map((piece, index) => (index % 2 === 0 ? piece : <mark key={index}>{piece}</mark>))}</p>
        </a>
      ))}
    </section>
  );
}
