// Long lists draw only what is in view.
/* oxlint-disable react/incompatible-library -- the React Compiler is not used */
import { defaultRangeExtractor, useVirtualizer, type VirtualItem } from '@tanstack/react-virtual';
import { useCallback, useEffect, useLayoutEffect } from 'react';

const SPARE = 8;
/** Few, as a table pays for them along both axes. */
const SPARE_CELLS = 3;
const GUESSED_SIZE = 48;

/** The cells to draw, of `count` equal ones that fill the scroller. `goTo` scrolls to one. */
export function useEvenWindow(
  scroller: HTMLElement | null,
  count: number,
  goTo: number | null,
  horizontal = false,
): number[] {
  // The cells' size is set in the units of their font, so it is read off the page.
  const size = (scroller?.[horizontal ? 'scrollWidth' : 'scrollHeight'] ?? 0) / count || GUESSED_SIZE;
  const virtualizer = useVirtualizer({
    count,
    horizontal,
    overscan: SPARE_CELLS,
    useFlushSync: false,
    getScrollElement: () => scroller,
    estimateSize: () => size,
  });
  useLayoutEffect(() => virtualizer.measure(), [virtualizer, size, count]);
  useEffect(() => {
    if (!scroller || goTo === null) return;
    const share = goTo / count;
    scroller.scrollTo(
      horizontal ? { left: share * scroller.scrollWidth } : { top: share * scroller.scrollHeight },
    );
  }, [scroller, goTo, count, horizontal]);
  // Until a change of `count` has been measured, the cells may seem tiny.
  return virtualizer.getVirtualIndexes().slice(0, 100);
}

interface UnevenWindow {
  /** The rows to draw. Each needs `data-index`, and `measure` as its ref. */
  visible: Pick<VirtualItem, 'index' | 'start'>[];
  height: number;
  measure: (row: HTMLDivElement | null) => void;
}

/** The rows to draw, where each has a height of its own. The `pinned` ones stay, wherever they are. */
export function useUnevenWindow(
  scroller: HTMLElement,
  list: HTMLElement | null,
  keys: readonly string[],
  pinned: readonly number[],
): UnevenWindow {
  const scrollMargin = list?.offsetTop ?? 0;
  const virtualizer = useVirtualizer<HTMLElement, HTMLDivElement>({
    count: keys.length,
    overscan: SPARE,
    scrollMargin,
    useFlushSync: false,
    getScrollElement: () => scroller,
    getItemKey: useCallback((index: number) => keys[index] ?? index, [keys]),
    estimateSize: () => GUESSED_SIZE,
    // A hidden pane measures as nothing.
    measureElement: (row) => row.getBoundingClientRect().height || GUESSED_SIZE,
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), ...pinned])]
        .filter((index) => index >= 0 && index < keys.length)
        .toSorted((a, b) => a - b),
  });
  return {
    visible: virtualizer
      .getVirtualItems()
      .map(({ index, start }) => ({ index, start: start - scrollMargin })),
    height: virtualizer.getTotalSize(),
    measure: virtualizer.measureElement,
  };
}
