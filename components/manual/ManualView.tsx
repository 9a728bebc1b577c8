import { ArrowLeft, ArrowRight, List } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { app, useView } from '../../state/app.ts';
import { DEFINITIONS, manualHash } from '../../state/manual.ts';
import { Button } from '../ui/Button.tsx';
import { Callout } from '../ui/display.tsx';
import { TextInput } from '../ui/fields.tsx';
import { Article } from './Article.tsx';
import { Contents } from './Contents.tsx';
import styles from './ManualView.module.css';
import { type ManualPage, PAGES, READING_ORDER } from './pages.ts';
import { definitionOf } from './passages.ts';
import { createSearch } from './search.ts';
import { SearchResults } from './SearchResults.tsx';

function placeOf(detail: string): { page?: ManualPage; anchor?: string } {
  const [id, anchor = ''] = detail.split('/');
  if (id === DEFINITIONS) return definitionOf(anchor) ?? {};
  return { page: id ? PAGES.get(id) : READING_ORDER[0], anchor };
}

/** Scrolls to the place, marks it, and moves the keyboard and a screen reader there. */
function show(reader: HTMLElement, anchor: string | undefined): (() => void) | undefined {
  const target = anchor ? document.getElementById(anchor) : null;
  reader.scrollTo(0, 0);
  if (!target) {
    reader.focus();
    return undefined;
  }
  target.tabIndex = -1;
  target.dataset.target = '';
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: target instanceof HTMLTableRowElement ? 'center' : 'start' });
  return () => delete target.dataset.target;
}

function Neighbours({ page }: { page: ManualPage }): ReactNode {
  const index = READING_ORDER.indexOf(page);
  const [previous, next] = [READING_ORDER[index - 1], READING_ORDER[index + 1]];
  return (
    <nav aria-label="Read on" className={styles.neighbours}>
      {previous && (
        <a href={manualHash(previous.id)} rel="prev">
          <ArrowLeft aria-hidden /> {previous.title}
        </a>
      )}
      {next && (
        <a href={manualHash(next.id)} rel="next">
          {next.title} <ArrowRight aria-hidden />
        </a>
      )}
    </nav>
  );
}

export function ManualView(): ReactNode {
  const detail = useView((view) => view.routeDetail);
  const { page, anchor } = useMemo(() => placeOf(detail), [detail]);
  const [query, setQuery] = useState('');
  /** On a narrow screen, the contents take the place of the page. */
  const [listing, setListing] = useState(false);
  const reader = useRef<HTMLDivElement>(null);
  const hits = useMemo(() => (query.trim() ? app.part(createSearch)(query) : null), [query]);
  const reading = query === '' && !listing;

  function read(): void {
    setQuery('');
    setListing(false);
  }

  const [shown, setShown] = useState(detail);
  if (shown !== detail) {
    setShown(detail);
    read();
  }

  useEffect(() => {
    if (!reading) reader.current?.scrollTo(0, 0);
    // Emptying the field is no wish to leave it.
    const typing = document.activeElement instanceof HTMLInputElement;
    return reading && reader.current && !typing ? show(reader.current, anchor) : undefined;
  }, [page, anchor, reading]);

  return (
    <div className={styles.manual} data-listing={listing}>
      <form
        role="search"
        className={styles.search}
        onSubmit={(event) => {
          event.preventDefault();
          const best = reader.current?.querySelector<HTMLElement>('section > a');
          best?.focus();
          best?.click();
        }}
      >
        <TextInput
          type="search"
          aria-label="Search the manual"
          placeholder="Search the manual"
          value={query}
          onChange={(event) => {
            setQuery(event.target.value);
            setListing(false);
          }}
        />
        <Button
          icon={List}
          className={styles.narrow}
          aria-expanded={listing}
          onClick={() => setListing(!listing)}
        >
          Contents
        </Button>
      </form>
      <Contents open={page} onFollow={read} />
      <div ref={reader} className={styles.reader} tabIndex={-1}>
        {hits && <SearchResults hits={hits} onFollow={read} />}
        <div hidden={hits !== null}>
          {page ? (
            <Article page={page} />
          ) : (
            <Callout tone="warning">
              The manual has no such page. Search for it, or pick one from the contents.
            </Callout>
          )}
          {page && <Neighbours page={page} />}
        </div>
      </div>
    </div>
  );
}
