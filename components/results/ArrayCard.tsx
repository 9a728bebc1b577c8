import { KeyRound } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { arraysOf } from '../../compiler/origins.ts';
import type { NamedValue, Program } from '../../compiler/program.ts';
import type { ArrayInspection, Report } from '../../engine/report.ts';
import { counted, formatShape } from '../../formats/common/words.ts';
import { slotCount } from '../../formats/parameters/facts.ts';
import type { ValueKind } from '../../formats/parameters/model.ts';
import { placementOf } from '../../state/packing/places.ts';
import { lineResult } from '../../state/packing/routes.ts';
import { LineMoves } from '../packing/LineMoves.tsx';
import { Packing } from '../packing/Packing.tsx';
import { TilePicker } from '../packing/TilePicker.tsx';
import { Badge, KindBadge, Loading } from '../ui/display.tsx';
import { Segmented } from '../ui/fields.tsx';
import styles from './results.module.css';
import type { Series } from './series.ts';
import { StepCard } from './StepCard.tsx';
import { inspectArray, useInspection } from './use-inspection.ts';
import { useMode, ValueView } from './ValueView.tsx';

const ASPECTS = [
  { value: 'packing', label: 'Packing' },
  { value: 'moves', label: 'Step through' },
  { value: 'values', label: 'Values' },
  { value: 'ciphertext', label: 'Ciphertext' },
] as const;

export type ArrayAspect = (typeof ASPECTS)[number]['value'];

interface ArrayCardProps {
  report: Report;
  program: Program;
  value: NamedValue;
  note?: string;
  /** The one that the user last asked for. This array may not have it. */
  aspect: ArrayAspect;
  onAspect: (aspect: ArrayAspect) => void;
}

const ROWS = 12;

function seriesOf({ name, view, kind }: NamedValue, inspection: ArrayInspection): Series | null {
  const { shape } = inspection;
  const [values, expected] =
    kind === 'data' ? [inspection.expected, null] : [inspection.values, inspection.expected];
  const tolerance = values?.some((value) => typeof value === 'number') ? Infinity : 0;
  return values && { name, shape, values, expected, from: 0, unit: 'slot', tolerance, error: null, view };
}

function Values({ series }: { series: Series }): ReactNode {
  const [mode, modeSwitch] = useMode(series, `all of ${series.name}`);
  const several = series.values.length > 1;
  return (
    <>
      {several && <span className={styles.tools}>{modeSwitch}</span>}
      <ValueView series={series} mode={several ? mode : 'table'} rows={ROWS} />
    </>
  );
}

interface HeadProps {
  value: NamedValue;
  tiles: number;
  /** What each tile is. */
  held?: ValueKind;
}

function Head({ value: { name, kind, shape, length }, tiles, held = 'cleartext' }: HeadProps): ReactNode {
  return (
    <div className={styles.head}>
      <h2 className="mono">{name}</h2>
      <span className="muted">{shape.length > 1 ? formatShape(shape) : counted(length, 'value')}</span>
      {kind === 'client' ? (
        <Badge tone="secret" icon={KeyRound}>
          on the client
        </Badge>
      ) : (
        <KindBadge kind={held}>{held === 'cleartext' ? held : `in ${counted(tiles, held)}`}</KindBadge>
      )}
    </div>
  );
}

/** Its elements, decrypted, and what to show while there are none. */
function useElements(report: Report, program: Program, value: NamedValue): [Series | null, ReactNode] {
  const { answer, current, lost } = useInspection(report, arraysOf(program).indexOf(value), inspectArray);
  const inspection = current ? answer?.inspection : null;
  const series = useMemo(() => (inspection ? seriesOf(value, inspection) : null), [value, inspection]);
  if (!current && !lost) return [null, <Loading key="loading">Decrypting…</Loading>];
  return [
    series,
    <p key="failure" className={styles.note}>
      {answer?.failure ?? 'Its values cannot be read now.'}
    </p>,
  ];
}

/** An array: where it lies, how it got there, and what it has in it. */
export function ArrayCard({
  report,
  program,
  value,
  note,
  aspect: wanted,
  onAspect,
}: ArrayCardProps): ReactNode {
  const [series, unread] = useElements(report, program, value);
  const placement = useMemo(() => placementOf(program, value), [program, value]);
  const result = useMemo(() => lineResult(program, value), [program, value]);
  const [wantedTile, setTile] = useState(0);
  const steps = placement?.steps ?? [];
  const tile = Math.min(wantedTile, steps.length - 1);
  const step = program.steps[steps[tile] ?? -1];
  const slots = slotCount(program.parameters);
  const contents: Record<ArrayAspect, ReactNode> = {
    packing: placement && (
      <Packing {...{ report, value, placement, tile, slots }} values={series?.values} onTile={setTile} />
    ),
    moves: result && <LineMoves report={report} program={program} result={result} start={result.start} />,
    values: series ? <Values series={series} /> : unread,
    ciphertext: step && <TilePicker tile={tile} tiles={steps.length} onTile={setTile} />,
  };
  const aspects = ASPECTS.filter((one) => Boolean(contents[one.value]));
  const aspect = [wanted, 'packing' as const].find((one) => Boolean(contents[one])) ?? 'values';
  return (
    <>
      <section aria-label={`Array ${value.name}`} className={styles.card}>
        <Head value={value} tiles={steps.length} held={step?.result.kind} />
        {note && <p className={styles.note}>{note}</p>}
        {aspects.length > 1 && (
          <Segmented label="What to show" value={aspect} options={aspects} onChange={onAspect} />
        )}
        {contents[aspect]}
      </section>
      {aspect === 'ciphertext' && step && <StepCard report={report} program={program} step={step} />}
    </>
  );
}
