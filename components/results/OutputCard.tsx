import { Check, CircleHelp, CircleX, Lock, Minus, ScanSearch } from 'lucide-react';
import { lazy, type ReactNode, type Ref, useMemo } from 'react';
import { hullOf, magnitude } from '../../compiler/interval.ts';
import type { Output, Program } from '../../compiler/program.ts';
import { byClient } from '../../engine/output-words.ts';
import type { OutputReport } from '../../engine/report.ts';
import { counted, formatShape, roughly } from '../../formats/common/words.ts';
import { app, useView } from '../../state/app.ts';
import { select, selectLine } from '../../state/selection.ts';
import { showSee } from '../../state/view.ts';
import { Term } from '../glossary/Term.tsx';
import { Boundary } from '../ui/Boundary.tsx';
import { IconButton } from '../ui/Button.tsx';
import { Badge, Facts } from '../ui/display.tsx';
import { trustedDigits } from './digits.ts';
import styles from './results.module.css';
import type { Series } from './series.ts';
import { useMode, ValueView } from './ValueView.tsx';

const ModelReport = lazy(async () => ({ default: (await import('./ModelReport.tsx')).ModelReport }));

const ROWS = 8;
/** A gap this small, beside the largest value, is the cleartext's own rounding, not a polynomial's doing. */
const ROUNDING = 1e-11;

const VERDICTS = {
  correct: { tone: 'ok', icon: Check, why: null },
  wrong: { tone: 'danger', icon: CircleX, why: null },
  unchecked: {
    tone: 'neutral',
    icon: CircleHelp,
    why: 'No cleartext is known for it, so nothing says whether it is right.',
  },
  encrypted: {
    tone: 'ciphertext',
    icon: Lock,
    why: 'It was computed, but there is no secret key here to read it with. Inspect it to download the ciphertext.',
  },
  skipped: { tone: 'neutral', icon: Minus, why: 'A step that it needs did not run.' },
} as const;

function whyOf({ status, expected, wrongFromLine }: OutputReport): string | null {
  if (status !== 'unchecked') return VERDICTS[status].why;
  if (wrongFromLine !== null) return 'No cleartext is known for it, but these numbers are noise.';
  return expected ? 'A comparison in it is too close to call.' : VERDICTS.unchecked.why;
}

/** A list in the leading slots goes by its slots instead. */
function shapeOf({ shape, revealed }: OutputReport, planned: Output | undefined): Series['shape'] {
  return planned?.placement || revealed.length > 0 || shape.length > 1 ? shape : undefined;
}

function seriesOf(output: OutputReport, program: Program, index: number): Series | null {
  const { name, values, expected, from, tolerance, aim, maxError } = output;
  if (!values) return null;
  const planned = program.outputs[index];
  return {
    name,
    shape: shapeOf(output, planned),
    values,
    expected,
    from,
    tolerance,
    aim,
    unit: program.steps[output.step ?? -1]?.result.encoding === 'coefficients' ? 'coefficient' : 'slot',
    error: program.parameters.scheme === 'ckks' ? maxError : null,
    blurred: new Set(planned?.blurred),
    view: (from === 0 && program.values[planned?.value ?? -1]?.view) || null,
  };
}

function Accuracy({ output, series }: { output: OutputReport; series: Series }): ReactNode {
  const { approximationError, encryptionError, tolerance, aim } = output;
  // No error at all is what the client's labels have.
  if (series.error === null || series.error === 0) return null;
  const rounding = ROUNDING * Math.max(1, magnitude(hullOf(series.values)));
  const apart = approximationError !== null && approximationError > rounding && encryptionError !== null;
  return (
    <Facts
      facts={[
        ['trusted digits', trustedDigits(series.expected ?? series.values, series.error)],
        ['largest error', roughly(series.error)],
        [
          <Term key="allowed" name="precision">
            allowed
          </Term>,
          roughly(tolerance),
        ],
        ['aim', roughly(aim) === roughly(tolerance) || aim > tolerance ? null : roughly(aim)],
        ['from polynomials', apart ? roughly(approximationError) : null],
        ['from CKKS', apart ? roughly(encryptionError) : null],
      ]}
    />
  );
}

function ShapeNote({ shape }: Pick<OutputReport, 'shape'>): ReactNode {
  return shape.length > 1 && <span className="muted">{formatShape(shape)}</span>;
}

function About({ output, program }: Pick<OutputCardProps, 'output' | 'program'>): ReactNode {
  const { revealed, batch } = output;
  return (
    <>
      {batch && (
        <Boundary name="The model's report" fallback={null}>
          <ModelReport output={output} batch={batch} program={program} />
        </Boundary>
      )}
      {revealed.length > 0 && (
        <p className={styles.note}>
          {batch ? 'Finished' : 'Computed'} {byClient(revealed)}.
        </p>
      )}
    </>
  );
}

function Blame({ output }: { output: OutputReport }): ReactNode {
  const { wrongFromLine: line, values, status } = output;
  const wrong = output.differing.length;
  function show(): void {
    selectLine(app, line);
    useView.setState({ pane: 'compute' });
  }
  return (
    <p className={styles.blame} data-status={status}>
      {wrong > 0 &&
        `${wrong} of ${counted(values?.length ?? 0, 'value')} ${wrong === 1 ? 'differs' : 'differ'}${status === 'wrong' ? '' : ' by more than the aim'}. `}
      {line !== null && (
        <button type="button" onClick={show}>
          It went wrong at line {line}
        </button>
      )}
    </p>
  );
}

interface OutputCardProps {
  output: OutputReport;
  program: Program;
  /** Its place in `program.outputs`. */
  index: number;
  /** True while the checks of the single steps go on. */
  early: boolean;
  ref?: Ref<HTMLElement>;
}

export function OutputCard({ output, program, index, early, ref }: OutputCardProps): ReactNode {
  const series = useMemo(() => seriesOf(output, program, index), [output, program, index]);
  const { name, status, differing } = output;
  const { tone, icon } = VERDICTS[status];
  const why = whyOf(output);
  const step = program.steps[output.step ?? -1];
  const [mode, modeSwitch] = useMode(series, name);
  const inspectable = !early && status !== 'skipped';
  const several = series !== null && series.values.length > 1;

  function inspect(): void {
    const value = program.outputs[index]?.value ?? undefined;
    if (step) select(app, { line: step.line, step: step.id, value });
    showSee(app, 'inspect');
  }

  return (
    <section ref={ref} aria-label={`Output ${name}`} data-status={status} className={styles.card}>
      <div className={styles.head}>
        <h2 className="mono">{name}</h2>
        <ShapeNote shape={output.shape} />
        <Badge tone={tone} icon={icon}>
          {status}
        </Badge>
        <span className={styles.tools}>
          {several && modeSwitch}
          {step && inspectable && (
            <IconButton icon={ScanSearch} label={`Inspect ${name}`} onClick={inspect} />
          )}
        </span>
      </div>
      <About output={output} program={program} />
      {why && <p className={styles.note}>{why}</p>}
      {(differing.length > 0 || output.wrongFromLine !== null) && <Blame output={output} />}
      {series && <Accuracy output={output} series={series} />}
      {series && (
        <ValueView
          series={series}
          mode={several ? mode : 'table'}
          rows={ROWS}
          goTo={differing.slice(0, 1).find((first) => first >= ROWS)}
        />
      )}
    </section>
  );
}
