import { type KeyboardEvent, memo, type ReactNode, useMemo, useState } from 'react';
import type { Program } from '../../compiler/program.ts';
import type { StepReport } from '../../engine/report.ts';
import { app, useSelection } from '../../state/app.ts';
import { selectedStep, selectStep } from '../../state/selection.ts';
import { stepName } from '../../state/step-facts.ts';
import { Chart, type Frame, Legend } from './Chart.tsx';
import styles from './plots.module.css';
import { dotsPath, extent, linePath, type Point } from './scales.ts';
import { type MeasureName, type StepPoint, stepSeries } from './step-measures.ts';

interface StepPlotProps {
  measure: MeasureName;
  title: ReactNode;
  program: Program;
  reports: readonly StepReport[] | null;
  height: number;
}

const CROWDED = 80;

/** A line runs to each result from the operand that limits it, so the plot shows which step spent what. */
const Marks = memo(
  function Marks({ points, frame: { x, y } }: { points: StepPoint[]; frame: Frame }): ReactNode {
    const places = points.map(({ value }, index): Point => [x(index), y(value)]);
    const edges = points.map(({ from }, index) =>
      linePath([places[from ?? -1], places[index]].filter((place) => place !== undefined)),
    );
    const ceiling = points.flatMap((point, index): Point[] =>
      point.ceiling === null ? [] : [[x(index), y(point.ceiling)]],
    );
    const where = (state: StepPoint['state']): Point[] =>
      places.filter((_, index) => points[index]?.state === state);
    return (
      <g data-crowded={points.length > CROWDED}>
        <path d={linePath(ceiling)} className={styles.dashed} />
        <path d={edges.join('')} className={styles.edges} />
        <path d={dotsPath(places)} className={styles.dots} />
        <path d={dotsPath(where('affected'))} className={styles.affected} />
        {where('wrong').map(([left, top], index) => (
          <path key={index} d={`M${left - 4} ${top - 4}l8 8m0 -8l-8 8`} className={styles.wrong} />
        ))}
      </g>
    );
  },
  // Pointing redraws the chart, but must not redraw thousands of marks.
  (a, b) => a.points === b.points && a.frame.width === b.frame.width && a.frame.bottom === b.frame.bottom,
);

export function StepPlot({ measure, title, program, reports, height }: StepPlotProps): ReactNode {
  const { points, unit, isForecast } = useMemo(
    () => stepSeries(measure, program, reports),
    [measure, program, reports],
  );
  const labels = useMemo(
    () =>
      points
        .map(({ step }, at) => ({ at, text: stepName(program, step).slice(0, 12) }))
        .filter(({ text }) => !text.startsWith('#')),
    [points, program],
  );
  const yRange = useMemo(
    () =>
      extent(
        [0],
        points.map((point) => point.ceiling ?? point.value),
      ),
    [points],
  );
  const selectedId = selectedStep(program, useSelection())?.id;
  const [pointed, setPointed] = useState<number | null>(null);
  const selected = points.findIndex(({ step }) => step.id === selectedId);
  const firstWrong = points.findIndex(({ state }) => state === 'wrong');
  const place = pointed ?? [selected, firstWrong, points.length - 1].find((index) => index >= 0) ?? 0;
  const point = points[place];
  if (!point) return null;
  const subject = `${stepName(program, point.step)} (${point.step.op})`;
  const figure = `: ${isForecast ? '≥ ' : ''}${Number(point.value.toFixed(measure === 'scale' ? 1 : 0))}${unit}`;

  function choose(index: number): void {
    const chosen = points[Math.max(0, Math.min(points.length - 1, index))];
    if (chosen) selectStep(app, chosen.step);
  }

  function handleKey(event: KeyboardEvent): void {
    const move = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -Infinity, End: Infinity }[
      event.key
    ];
    if (move === undefined) return;
    event.preventDefault();
    setPointed(null);
    choose(place + move);
  }

  return (
    <figure className={styles.figure} data-plot={measure}>
      <figcaption>
        <span>
          {title}
          {isForecast && <span className="muted"> (forecast)</span>}
        </span>
        <span className={styles.figured}>
          <span className={styles.reading}>{subject}</span>
          {figure}
        </span>
      </figcaption>
      <Chart
        role="slider"
        tabIndex={0}
        aria-label={`The ${measure} along the steps`}
        aria-valuemin={1}
        aria-valuemax={points.length}
        aria-valuenow={place + 1}
        aria-valuetext={subject + figure}
        height={height}
        xRange={[0, points.length - 1]}
        yRange={yRange}
        wholeY
        xLabels={labels}
        onPoint={(x) => setPointed(x === null ? null : Math.round(x))}
        onClick={() => choose(place)}
        onKeyDown={handleKey}
      >
        {(frame) => (
          <>
            <line
              x1={frame.x(place)}
              x2={frame.x(place)}
              y1={frame.top}
              y2={frame.bottom}
              className={styles.cursor}
            />
            <Marks points={points} frame={frame} />
            {selected >= 0 && (
              <circle
                cx={frame.x(selected)}
                cy={frame.y(points[selected]?.value ?? 0)}
                r={7}
                className={styles.ring}
              />
            )}
          </>
        )}
      </Chart>
      {measure === 'scale' && (
        <Legend
          entries={[
            ['dots', 'scale'],
            ['dashed', 'the modulus, which scale and value must fit in'],
          ]}
        />
      )}
    </figure>
  );
}
