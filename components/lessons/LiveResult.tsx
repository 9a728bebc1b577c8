import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Shape } from '../../compiler/graph/model.ts';
import { explanations } from '../../editing/explanations.ts';
import type { OutputReport, OutputStatus } from '../../engine/report.ts';
import { isError } from '../../formats/common/diagnostic.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { formatScalar } from '../../formats/common/words.ts';
import { app, useRun } from '../../state/app.ts';
import { Button } from '../ui/Button.tsx';
import { Badge, Spinner, type Tone } from '../ui/display.tsx';
import styles from './cards.module.css';

/** Enough for CKKS's noise to show. */
const DIGITS = 11;
const MOST_VALUES = 8;
const MOST_OUTPUTS = 6;

const TONES: Readonly<Record<OutputStatus, Tone>> = {
  correct: 'ok',
  wrong: 'danger',
  unchecked: 'neutral',
  encrypted: 'ciphertext',
  skipped: 'neutral',
};

interface LiveProps {
  /** On an unsolved exercise, "correct" would read as a verdict on the answer. */
  hideCorrect?: boolean;
}

/** A matrix keeps its rows, as many as fit. */
function inBrief(values: readonly Scalar[], shape: Shape): string {
  const width = shape.length === 2 ? (shape[1] ?? 1) : 1;
  const count = Math.max(1, Math.floor(MOST_VALUES / width));
  const items = Array.from({ length: Math.min(count, values.length / width) }, (_, index) =>
    shape.length === 2
      ? inBrief(values.slice(index * width, (index + 1) * width), [width])
      : formatScalar(values[index] ?? NaN, DIGITS),
  );
  return `[${items.join(', ')}${values.length > count * width ? ', …' : ''}]`;
}

function Output({ output, hideCorrect }: LiveProps & { output: OutputReport }): ReactNode {
  const { name, values, shape, status } = output;
  return (
    <li>
      <code>{values ? `${name} = ${inBrief(values, shape)}` : name}</code>
      {!(hideCorrect && status === 'correct') && <Badge tone={TONES[status]}>{status}</Badge>}
    </li>
  );
}

/** The sandbox's run in brief, for when its Result tab is out of sight. */
export function LiveResult({ hideCorrect }: LiveProps): ReactNode {
  const status = useRun((state) => state.status);
  const report = useRun((state) => state.report);
  if (status === 'waiting' || status === 'stopped' || status === 'crashed')
    return (
      <div className={styles.live}>
        <Button size="sm" icon={Play} onClick={() => void app.runner.run()}>
          Run it
        </Button>
      </div>
    );
  if (!report)
    return (
      <p className={styles.live}>
        <Spinner /> Running…
      </p>
    );
  const error = report.diagnostics.find(isError);
  return (
    <div className={styles.live} aria-busy={status !== 'done'}>
      <ul aria-label="Result of this script">
        {report.outputs.slice(0, MOST_OUTPUTS).map((output, index) => (
          <Output key={index} output={output} hideCorrect={hideCorrect} />
        ))}
      </ul>
      {!error && report.outputs.length === 0 && <p className="muted">The script has no output line.</p>}
      {error && (
        <p className={styles.error}>
          Error on line {error.span.line}: {explanations[error.code].title}. <span>{error.message}</span>
        </p>
      )}
    </div>
  );
}
