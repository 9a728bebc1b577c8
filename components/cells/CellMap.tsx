import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { useView } from '../../state/app.ts';
import styles from './cells.module.css';
import { type CellLooks, type Easel, paint } from './paint.ts';
import { type CellSize, cellSizeOf, type Sheet } from './sheet.ts';

interface CellMapProps {
  label: string;
  sheet: Sheet;
  looks: CellLooks;
  /** In rem. */
  mostHeight: number;
  /** The cells to ring. The arrow keys start from the first. */
  lit: readonly number[];
  /** What a screen reader says of the first of them. */
  reading: string;
  onPoint: (index: number) => void;
  /** For the margin beside a line of cells. */
  lineLabel?: (line: number) => string;
}

const SLIDE = { waitMs: 250, ms: 800 };
/** In rem. */
const [MARGIN, LABEL_HEIGHT, SMALLEST_RING] = [2.25, 0.9, 0.5];
const MOST_RINGS = 4096;
const MOST_LARGE_RINGS = 64;

const ARROWS: Readonly<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function remPixels(): number {
  return Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
}

/** In rem. */
function useWidth(element: HTMLElement | null): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    if (!element) return undefined;
    const observer = new ResizeObserver(() => setWidth(element.clientWidth / remPixels()));
    observer.observe(element);
    return () => observer.disconnect();
  }, [element]);
  return width;
}

function slide(easel: Easel, looks: CellLooks): () => void {
  const start = performance.now() + SLIDE.waitMs;
  let frame = 0;
  const draw = (): void => {
    const time = Math.max(0, Math.min(1, (performance.now() - start) / SLIDE.ms));
    paint(easel, looks, time * time * (3 - 2 * time));
    if (time < 1) frame = requestAnimationFrame(draw);
  };
  draw();
  return () => cancelAnimationFrame(frame);
}

function Canvas({
  sheet,
  looks,
  cell,
}: Pick<CellMapProps, 'sheet' | 'looks'> & { cell: CellSize }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useView((view) => view.theme);
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context) return undefined;
    const rem = remPixels() * devicePixelRatio;
    const easel = { context, sheet, rem, cell: { width: cell.width * rem, height: cell.height * rem } };
    context.canvas.width = Math.max(1, Math.round(sheet.width * easel.cell.width));
    context.canvas.height = Math.max(1, Math.round(sheet.height * easel.cell.height));
    if (looks.cameFrom && !matchMedia('(prefers-reduced-motion: reduce)').matches) return slide(easel, looks);
    paint(easel, looks, 1);
    return undefined;
  }, [sheet, looks, cell, theme]);
  return <canvas ref={canvas} aria-hidden />;
}

function Rings({ sheet, lit, cell }: Pick<CellMapProps, 'sheet' | 'lit'> & { cell: CellSize }): ReactNode {
  // Many large rings would hide the cells between them.
  const least = lit.length > MOST_LARGE_RINGS ? 0 : SMALLEST_RING;
  const [width, height] = [Math.max(cell.width, least), Math.max(cell.height, least)];
  const ring = (index: number): string => {
    const x = (sheet.xOf(index) + 0.5) * cell.width - width / 2 - 0.05;
    const y = (sheet.yOf(index) + 0.5) * cell.height - height / 2 - 0.05;
    return `M${x} ${y}h${width}v${height}h${-width}z`;
  };
  const path = lit.slice(0, MOST_RINGS).map(ring).join('');
  return (
    <svg aria-hidden viewBox={`0 0 ${sheet.width * cell.width} ${sheet.height * cell.height}`}>
      <path d={path} className={styles.halo} />
      <path d={path} className={styles.ring} />
    </svg>
  );
}

function LineLabels({
  sheet,
  cell,
  label,
}: {
  sheet: Sheet;
  cell: CellSize;
  label: (line: number) => string;
}): ReactNode {
  const least = LABEL_HEIGHT / cell.height;
  const every = least <= 1 ? 1 : 2 ** Math.ceil(Math.log2(1.5 * least));
  return Array.from({ length: Math.ceil(sheet.height / every) }, (_, at) => (
    <small key={at} aria-hidden style={{ top: `${(at * every + 0.5) * cell.height}rem` }}>
      {label(at * every)}
    </small>
  ));
}

function moved(sheet: Sheet, from: number, key: string): number | null {
  if (key === 'Home' || key === 'End') return key === 'Home' ? 0 : sheet.count - 1;
  const [across, down] = ARROWS[key] ?? [];
  if (across === undefined || down === undefined) return null;
  const next = from + across + down * sheet.columns;
  return next >= 0 && next < sheet.count ? next : from;
}

/** All the cells of a sheet at once, however many: numbers where they fit, and down to less than a pixel each. */
export function CellMap(props: CellMapProps): ReactNode {
  const { label, sheet, looks, mostHeight, lit, reading, onPoint, lineLabel } = props;
  const [frame, setFrame] = useState<HTMLElement | null>(null);
  const margin = lineLabel ? MARGIN : 0;
  const width = useWidth(frame) - margin;
  const isPicture = looks.isPicture ?? false;
  const cell = useMemo(
    () => cellSizeOf(sheet, { width, height: mostHeight }, isPicture),
    [sheet, width, mostHeight, isPicture],
  );
  const [first = 0] = lit;

  function point({ currentTarget, clientX, clientY }: PointerEvent): void {
    const box = currentTarget.getBoundingClientRect();
    const index = sheet.indexAt(
      Math.floor(((clientX - box.left) / box.width) * sheet.width),
      Math.floor(((clientY - box.top) / box.height) * sheet.height),
    );
    if (index >= 0) onPoint(index);
  }

  function handleKey(event: KeyboardEvent): void {
    const next = moved(sheet, first, event.key);
    if (next === null) return;
    event.preventDefault();
    onPoint(next);
  }

  return (
    <div ref={setFrame} className={styles.frame}>
      {width > 0 && (
        <div
          role="slider"
          tabIndex={0}
          aria-label={label}
          aria-valuemin={0}
          aria-valuemax={sheet.count - 1}
          aria-valuenow={first}
          aria-valuetext={reading}
          className={styles.map}
          style={{
            marginLeft: `${margin}rem`,
            width: `${sheet.width * cell.width}rem`,
            height: `${sheet.height * cell.height}rem`,
          }}
          onPointerMove={point}
          onPointerDown={point}
          onKeyDown={handleKey}
        >
          <Canvas sheet={sheet} looks={looks} cell={cell} />
          <Rings sheet={sheet} lit={lit} cell={cell} />
          {lineLabel && <LineLabels sheet={sheet} cell={cell} label={lineLabel} />}
        </div>
      )}
    </div>
  );
}
