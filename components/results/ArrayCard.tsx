import { KeyRound } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { NamedValue } from '../../compiler/program.ts';
import type { ArrayInspection, Report } from '../../engine/report.ts';
import { counted, formatShape } from '../../formats/common/words.ts';
import { app } from '../../state/app.ts';
import { Badge, Loading } from '../ui/display.tsx';
import styles from './results.module.css';
import type { Series } from './series.ts';
import { useInspection } from './use-inspection.ts';
import { ModeSwitch, naturalMode, type ValueMode, ValueView } from './ValueView.tsx';

interface ArrayCardProps {
  report: Report;
  value: NamedValue;
  /** Its place in `program.values`. */
  index: number;
}

const ROWS = 8;

const inspectArray = (index: number): Promise<ArrayInspection> => app.runner.inspectArray(index);

function seriesOf({ name, view }: NamedValue, { shape, values, expected }: ArrayInspection): Series | null {
  const tolerance = values?.some((value) => typeof value === 'number') ? Infinity : 0;
  return values && { name, shape, values, expected, from: 0, unit: 'slot', tolerance, error: null, view };
}

function whereOf({ placement, shape }: NamedValue): string {
  const size = shape.length > 1 ? formatShape(shape) : counted(shape[0] ?? 1, 'value');
  if (!placement) return `${size}, computed in the clear from what is revealed.`;
  return `${size}, in ${counted(placement.steps.length, 'ciphertext')}. ${placement.why}`;
}

/** A value that is more than the leading slots of one ciphertext: an array with a layout, or one of the client's. */
export function ArrayCard({ report, value, index }: ArrayCardProps): ReactNode {
  const { answer, current, lost } = useInspection(report, index, inspectArray);
  const [chosen, setMode] = useState<ValueMode | null>(null);
  const inspection = current ? answer?.inspection : null;
  const series = useMemo(() => inspection && seriesOf(value, inspection), [value, inspection]);
  const mode = chosen ?? (series ? naturalMode(series) : 'table');
  return (
    <section aria-label={`Array ${value.name}`} className={styles.card}>
      <div className={styles.head}>
        <h2 className="mono">{value.name}</h2>
        {value.kind === 'client' && (
          <Badge tone="secret" icon={KeyRound}>
            client
          </Badge>
        )}
        <span className={styles.tools}>
          {value.length > 1 && <ModeSwitch name={`all of ${value.name}`} mode={mode} onChange={setMode} />}
        </span>
      </div>
      <p className={styles.note}>{whereOf(value)}</p>
      {series && <ValueView series={series} mode={mode} rows={ROWS} />}
      {!current && !lost && <Loading>Decrypting…</Loading>}
      {!series && (current || lost) && (
        <p className={styles.note}>{answer?.failure ?? 'Its values cannot be read now.'}</p>
      )}
    </section>
  );
}
