import { ListTree } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { Shape } from '../../compiler/graph/model.ts';
import type { Frame, ModelLayer, Program, Step } from '../../compiler/program.ts';
import type { StepReport } from '../../engine/report.ts';
import { counted, roughly } from '../../formats/common/words.ts';
import { app } from '../../state/app.ts';
import { expandLine } from '../../state/compiler.ts';
import { notifyError } from '../../state/notices.ts';
import { callText, partFacts, stepName } from '../../state/step-facts.ts';
import {
  type FramePart,
  lastValue,
  layerIn,
  levelsUsed,
  type RowPart,
  shapeOf,
  type ValuePart,
} from '../../state/step-parts.ts';
import { revealSelection } from '../../state/view.ts';
import { Button } from '../ui/Button.tsx';
import { Gauge } from './Gauge.tsx';
import type { Item } from './list-items.ts';
import { handlePartKey, selectItem } from './part-actions.ts';
import { Source } from './Source.tsx';
import { StateIcon } from './StateIcon.tsx';
import styles from './StepRow.module.css';
import { contentsOf, Unfolder } from './Unfolder.tsx';
import { previewOf } from './values.ts';

interface PartRowProps {
  item: Item;
  part: RowPart;
  program: Program;
  reports: StepReport[] | null;
  fullBudget: number;
  selected: boolean;
  unfolded: boolean;
}

/** Deeper parts would leave no room for their text. */
const MOST_DEPTH = 5;

function frameTitle(frame: Frame): string {
  if (frame.kind === 'round') return `round ${frame.round} of ${frame.rounds}`;
  return frame.kind === 'layer' ? frame.operator : `${frame.name}(…)`;
}

/** Under its function's row, a call says where it came from. */
function frameDetail({ frame, around }: FramePart, { depth, row }: Item): string {
  if (frame.kind === 'layer') return frame.name === frame.operator ? '' : frame.name;
  if (depth > 1 || row.statement.kind !== 'function') return '';
  const rounds = around.flatMap((outer) => (outer.kind === 'round' ? `round ${outer.round}` : []));
  return [`from line ${frame.line}`, ...rounds].join(', ');
}

function Code({ item, part, program, result }: PartRowProps & { result: Step | null }): ReactNode {
  if (part.kind === 'frame')
    return (
      <span className={styles.code}>
        <b className={styles.called}>{frameTitle(part.frame)}</b>{' '}
        <span className="muted">{frameDetail(part, item)}</span>
      </span>
    );
  const [name, source] =
    part.kind === 'call'
      ? [stepName(program, part.step), callText(program, part.step)]
      : [part.value.name, part.value.source];
  return (
    <span className={styles.code}>
      <b className={styles.name} data-tone={result?.result.kind ?? 'cleartext'}>
        {name}
      </b>
      <span className="muted"> = </span>
      <Source text={source} />
    </span>
  );
}

function figuresOf(part: FramePart | ValuePart, shape: Shape, report: StepReport | undefined): string {
  const value = lastValue(part);
  const isRound = part.kind === 'frame' && part.frame.kind === 'round';
  if (value) return (isRound ? `${value.name} = ` : '') + previewOf(value, report);
  return previewOf({ shape, placement: null });
}

/** A layer's values mean little, so it shows its error in their place. */
function costOfLayer(
  { layers }: Program,
  { runs, foldedInto }: ModelLayer,
  levels: number,
  report?: StepReport,
): string {
  if (runs === 'client') return 'on the client';
  if (runs === 'free') return 'free: no slot changes';
  const host = layers[foldedInto ?? -1]?.frame.operator;
  if (runs === 'folded') return host ? `folded into ${host}, and counted there` : 'no calls of its own';
  return counted(levels, 'level') + (report?.error ? ` · CKKS error ${roughly(report.error)}` : '');
}

function remarkOn(
  program: Program,
  part: FramePart | ValuePart,
  result: Step | null,
  report?: StepReport,
): string {
  const [shape, layer] = [shapeOf(program, part), layerIn(part)];
  const levels = part.kind === 'frame' ? levelsUsed(program, part.steps, result) : 0;
  const figures = shape && figuresOf(part, shape, report);
  const remarks = layer
    ? [figures, costOfLayer(program, layer, levels, report)]
    : [
        lastValue(part)?.kind === 'client' && 'on the client',
        levels > 0 && counted(levels, 'level'),
        figures,
      ];
  return remarks.filter(Boolean).join(' · ');
}

function ExpandButton({ item: { last, depth, row }, part, program }: PartRowProps): ReactNode {
  if (!last || depth > 1 || part.kind !== 'call' || program.values[part.step.value]?.kind !== 'formula')
    return null;
  return (
    <Button
      size="sm"
      icon={ListTree}
      className={styles.expand}
      onClick={() =>
        void expandLine(app, row.statement.span.line).catch((error: unknown) => notifyError(app, error))
      }
    >
      Expand: write these calls into the script
    </Button>
  );
}

/** A round, a call of a function, a layer, a line in one of those, or one of the SEAL calls that a formula became. */
export const PartRow = memo(function PartRow(props: PartRowProps): ReactNode {
  const { item, part, program, reports, fullBudget, selected, unfolded } = props;
  const { result, state, ms } = partFacts(program, part, reports);
  const report = reports?.[result?.id ?? -1];
  const remark = part.kind === 'call' ? part.step.reason : remarkOn(program, part, result, report);
  return (
    <div
      className={styles.call}
      data-call={part.kind === 'call' ? part.step.op : undefined}
      data-part={part.kind === 'frame' ? part.frame.kind : part.kind}
      data-last={item.last && item.depth === 1 && !unfolded}
    >
      <div className={styles.row} data-selected={selected}>
        <button
          type="button"
          className={styles.main}
          style={{ paddingLeft: `${0.875 * (Math.min(item.depth, MOST_DEPTH) - 1)}rem` }}
          data-main
          aria-current={selected}
          tabIndex={selected ? 0 : -1}
          onClick={() => {
            selectItem(item);
            if (result || state === 'client' || state === 'folded') revealSelection(app);
          }}
          onKeyDown={(event) => handlePartKey(event, item)}
        >
          <StateIcon state={state} />
          <Code {...props} result={result} />
          <Gauge step={result} report={report} fullBudget={fullBudget} ms={ms} />
          {remark && <span className={part.kind === 'call' ? styles.reason : styles.remark}>{remark}</span>}
        </button>
        {part.kind !== 'call' && (
          <Unfolder
            itemKey={item.key}
            name={part.kind === 'frame' ? frameTitle(part.frame) : part.value.name}
            contents={contentsOf(part.parts, part.steps.length)}
            unfolded={unfolded}
            tabStop={selected}
          />
        )}
      </div>
      <ExpandButton {...props} />
    </div>
  );
});
