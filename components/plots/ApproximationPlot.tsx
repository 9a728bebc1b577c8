import type { ReactNode } from 'react';
import type { Approximation, Program } from '../../compiler/program.ts';
import type { StepReport } from '../../engine/report.ts';
import { formatScalar, roughly } from '../../formats/common/words.ts';
import { Term } from '../glossary/Term.tsx';
import { Facts } from '../ui/display.tsx';
import { Chart, type Frame, Legend } from './Chart.tsx';
import styles from './plots.module.css';
import { extent, linePath } from './scales.ts';

interface ApproximationPlotProps {
  approximation: Approximation;
  program: Program;
  reports: readonly StepReport[] | null;
}

/** A function against the polynomial that stands for it. */
export function ApproximationPlot({ approximation, program, reports }: ApproximationPlotProps): ReactNode {
  const { name, range, degrees, depth, error, curve } = approximation;
  const value = program.values[approximation.value];
  // The twin runs the same polynomial, so the gap to it is the encryption's share alone.
  const encryptionError = reports?.[value?.step ?? -1]?.error ?? null;
  const gaps = curve.fitted.map((fitted, index) => fitted - (curve.exact[index] ?? 0));
  const path = (values: number[], { x, y }: Frame): string =>
    linePath(curve.x.map((at, index) => [x(at), y(values[index] ?? 0)]));
  const xRange = extent(curve.x);
  return (
    <figure className={styles.figure} data-plot="approximation">
      <figcaption>
        <span>
          <code>{name}</code> as a polynomial
        </span>
        <span className={styles.reading}>
          line {approximation.span.line}, on [{formatScalar(range[0], 4)}, {formatScalar(range[1], 4)}]
        </span>
      </figcaption>
      <Facts
        facts={[
          [degrees.length > 1 ? 'degrees' : 'degree', degrees.join(', ')],
          [
            <Term key="depth" name="depth">
              depth
            </Term>,
            depth,
          ],
          ['polynomial’s error', roughly(error)],
          [`CKKS’s error in ${value?.name}`, encryptionError === null ? null : roughly(encryptionError)],
        ]}
      />
      <Chart
        role="img"
        aria-label={`${name} and its polynomial`}
        height={8}
        xRange={xRange}
        yRange={extent(curve.exact, curve.fitted)}
      >
        {(frame) => (
          <>
            <path d={path(curve.exact, frame)} className={styles.wide} />
            <path d={path(curve.fitted, frame)} className={styles.line} />
          </>
        )}
      </Chart>
      <Legend
        entries={[
          ['wide', name],
          ['line', 'polynomial'],
        ]}
      />
      <p className={styles.caption}>Polynomial minus function</p>
      <Chart
        role="img"
        aria-label={`The gap between ${name} and its polynomial`}
        height={5}
        xRange={xRange}
        yRange={extent([0], gaps)}
      >
        {(frame) => <path d={path(gaps, frame)} className={styles.line} />}
      </Chart>
    </figure>
  );
}
