import {
  type HTMLAttributes,
  type PointerEvent,
  type ReactNode,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import type { Interval } from '../../formats/common/values.ts';
import styles from './plots.module.css';
import { linear, type Scale, ticks, tickText } from './scales.ts';

export interface Frame {
  x: Scale;
  y: Scale;
  /** The plotting area, in pixels. */
  width: number;
  top: number;
  bottom: number;
}

interface ChartProps extends Omit<HTMLAttributes<HTMLDivElement>, 'children'> {
  /** In rem. */
  height: number;
  xRange: Interval;
  yRange: Interval;
  wholeX?: boolean;
  wholeY?: boolean;
  /** In place of round numbers. Those that would overlap are left out. */
  xLabels?: readonly { at: number; text: string }[];
  /** The x under the pointer, or null once it has left. */
  onPoint?: (x: number | null) => void;
  children: (frame: Frame) => ReactNode;
}

/** In rem. */
const MARGIN = { left: 2.75, right: 1, top: 0.5, bottom: 1.375 };
const INSET = 0.625;
const CHARACTER = 0.42;

function spaced(labels: NonNullable<ChartProps['xLabels']>, x: Scale, rem: number): typeof labels {
  let free = -Infinity;
  return labels.filter(({ at, text }) => {
    const half = ((text.length + 1) * CHARACTER * rem) / 2;
    if (x(at) - half < free) return false;
    free = x(at) + half;
    return true;
  });
}

/** Axes and a grid, as wide as its parent. The children draw the data. */
export function Chart({
  height,
  xRange,
  yRange,
  wholeX,
  wholeY,
  xLabels,
  onPoint,
  children,
  ...rest
}: ChartProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState({ width: 0, rem: 16 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(
      ([entry]) =>
        entry && setSize({ width: entry.contentRect.width, rem: entry.contentRect.height / height }),
    );
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, [height]);

  const { width, rem } = size;
  const [left, right, top, bottom] = [
    MARGIN.left * rem,
    width - MARGIN.right * rem,
    MARGIN.top * rem,
    (height - MARGIN.bottom) * rem,
  ];
  const across: Interval = [left + INSET * rem, right - INSET * rem];
  const yTicks = ticks(yRange, height > 7 ? 4 : 2, wholeY);
  const x = linear(xRange, across);
  const y = linear([yTicks[0] ?? 0, yTicks.at(-1) ?? 1], [bottom, top]);
  const labels =
    xLabels ??
    ticks(xRange, 6, wholeX)
      .filter((at) => at >= xRange[0] && at <= xRange[1])
      .map((at) => ({ at, text: tickText(at) }));

  function point(event: PointerEvent): void {
    const wanted = linear(across, xRange)(event.clientX - event.currentTarget.getBoundingClientRect().left);
    onPoint?.(Math.max(xRange[0], Math.min(xRange[1], wanted)));
  }

  return (
    <div
      ref={box}
      className={styles.chart}
      style={{ height: `${height}rem` }}
      onPointerMove={point}
      onPointerDown={point}
      onPointerLeave={({ pointerType }) => pointerType !== 'touch' && onPoint?.(null)}
      {...rest}
    >
      {width > 0 && (
        <svg aria-hidden>
          {yTicks.map((tick) => (
            <g key={tick}>
              <line
                x1={left}
                x2={right}
                y1={y(tick)}
                y2={y(tick)}
                className={tick === 0 ? styles.axis : styles.grid}
              />
              <text x={left - 0.375 * rem} y={y(tick)} textAnchor="end" dominantBaseline="central">
                {tickText(tick)}
              </text>
            </g>
          ))}
          {spaced(labels, x, rem).map(({ at, text }) => (
            <text
              key={at}
              x={Math.min(x(at), width - (text.length * CHARACTER * rem) / 2)}
              y={bottom + 1.125 * rem}
              textAnchor="middle"
            >
              {text}
            </text>
          ))}
          {children({ x, y, width: right - left, top, bottom })}
        </svg>
      )}
    </div>
  );
}

/** Names the marks of a chart by their shape as well as their colour. */
export function Legend({
  entries,
}: {
  entries: readonly (readonly [mark: 'line' | 'dashed' | 'dots' | 'wide', text: string])[];
}): ReactNode {
  return (
    <p className={styles.legend}>
      {entries.map(([mark, text]) => (
        <span key={text}>
          <svg aria-hidden viewBox="0 0 18 10">
            <path d={mark === 'dots' ? 'M9 5h0' : 'M2 5h14'} className={styles[mark]} />
          </svg>
          {text}
        </span>
      ))}
    </p>
  );
}
