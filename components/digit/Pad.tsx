/* oxlint-disable jsx-a11y/no-noninteractive-tabindex, jsx-a11y/no-noninteractive-element-interactions -- an application takes its own keys */
import { type KeyboardEvent, type PointerEvent, type ReactNode, useId, useRef, useState } from 'react';
import type { PenPoint, Stroke } from '../../course/digit/picture.ts';
import styles from './Pad.module.css';

const SIZE = 100;
const KEY_STEP = 8;
const MOVES: Readonly<Record<string, PenPoint>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function onPad(x: number, y: number): PenPoint {
  return [Math.min(SIZE, Math.max(0, x)), Math.min(SIZE, Math.max(0, y))];
}

function placeOf({ currentTarget, clientX, clientY }: PointerEvent): PenPoint {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  return onPad((SIZE * (clientX - left)) / width, (SIZE * (clientY - top)) / height);
}

/** The first point is doubled, so that a tap leaves a dot. */
function pointsOf(stroke: Stroke): string {
  return [...stroke.slice(0, 1), ...stroke].join(' ');
}

/** Takes a mouse, a finger, a pen or the keyboard. */
export function Pad({
  strokes,
  onStroke,
}: {
  strokes: readonly Stroke[];
  onStroke: (stroke: Stroke) => void;
}): ReactNode {
  const help = useId();
  const [wet, showWet] = useState<Stroke | null>(null);
  // The pen may be lifted before its last moves are rendered.
  const latest = useRef(wet);
  const [pen, setPen] = useState<PenPoint>([SIZE / 2, 18]);

  const setWet = (stroke: Stroke | null): void => showWet((latest.current = stroke));
  const extend = (point: PenPoint): void => setWet(latest.current && [...latest.current, point]);
  function lift(): void {
    if (latest.current) onStroke(latest.current);
    setWet(null);
  }
  function press(event: PointerEvent): void {
    if (!event.isPrimary || event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setWet([placeOf(event)]);
  }
  function type(event: KeyboardEvent): void {
    const move = MOVES[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey || !(move || [' ', 'Enter'].includes(event.key)))
      return;
    event.preventDefault();
    if (!move) return wet ? lift() : setWet([pen]);
    const next = onPad(pen[0] + KEY_STEP * move[0], pen[1] + KEY_STEP * move[1]);
    setPen(next);
    extend(next);
  }

  return (
    <div className={styles.frame}>
      <svg
        viewBox={`0 0 ${SIZE} ${SIZE}`}
        role="application"
        aria-label="Drawing pad"
        aria-describedby={help}
        tabIndex={0}
        className={styles.pad}
        onPointerDown={press}
        onPointerMove={(event) => event.isPrimary && event.buttons > 0 && extend(placeOf(event))}
        onLostPointerCapture={lift}
        onKeyDown={type}
        onBlur={lift}
      >
        {[...strokes, ...(wet ? [wet] : [])].map((stroke, index) => (
          <polyline key={index} points={pointsOf(stroke)} />
        ))}
        <circle cx={pen[0]} cy={pen[1]} r={4} data-down={wet !== null} />
      </svg>
      {strokes.length === 0 && !wet && <p className={styles.prompt}>Draw a digit here</p>}
      <p id={help} className={styles.keys}>
        Arrows move the pen. Space puts it down or lifts it.
      </p>
    </div>
  );
}
