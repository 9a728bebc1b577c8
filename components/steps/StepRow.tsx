import { Eye, GripVertical, Pencil } from 'lucide-react';
import { memo, type PointerEvent, type ReactNode } from 'react';
import { isBlock } from '../../compiler/syntax/tree.ts';
import { bindingOf, isOff, nameOf, type ScriptRow, titleOf } from '../../editing/edits/steps-rows.ts';
import type { StepReport } from '../../engine/report.ts';
import { counted } from '../../formats/common/words.ts';
import { app, useStepList } from '../../state/app.ts';
import { selectLine } from '../../state/selection.ts';
import { startTyping } from '../../state/step-editing.ts';
import { hasValue, type RowFacts, type RowState } from '../../state/step-facts.ts';
import { revealSelection } from '../../state/view.ts';
import { IconButton } from '../ui/Button.tsx';
import { KIND_ICONS } from '../ui/display.tsx';
import { Menu } from '../ui/Menu.tsx';
import { DiagnosticNote } from './DiagnosticNote.tsx';
import { Gauge } from './Gauge.tsx';
import { handleRowKey, openForm, rowMenu, toggleOutput } from './row-actions.ts';
import { RowInput } from './RowInput.tsx';
import { BlockSource, Source } from './Source.tsx';
import { StateIcon, STATES } from './StateIcon.tsx';
import styles from './StepRow.module.css';
import { contentsOf, Unfolder } from './Unfolder.tsx';
import { previewOf } from './values.ts';

export interface StepRowProps {
  row: ScriptRow;
  index: number;
  source: string;
  facts: RowFacts | undefined;
  report: StepReport | undefined;
  /** The script that the facts are about. */
  factsText: string;
  fullBudget: number;
  isOutput: boolean;
  selected: boolean;
  /** The one row that Tab stops at. */
  tabStop: boolean;
  unfolded: boolean;
  onDrag: (event: PointerEvent, index: number) => void;
}

const MOST_NOTES = 5;

function preview({ row, facts, report }: StepRowProps): string {
  const { kind } = row.statement;
  if (!facts?.value || kind === 'output') return '';
  return (kind === 'loop' ? `${facts.value.name} = ` : '') + previewOf(facts.value, report);
}

const EXPLAINED: ReadonlySet<RowState> = new Set(['affected', 'skipped', 'off', 'client', 'unused']);

function stateWords({ row: { standIn }, facts }: StepRowProps, state: RowState): string {
  if (standIn) return `switched off: ${standIn} passes through`;
  return state === 'client' && facts?.steps.length
    ? 'encrypted, and finished by the client'
    : STATES[state].words;
}

function Remark({ state, ...props }: StepRowProps & { state: RowState }): ReactNode {
  const { statement } = props.row;
  const explained = EXPLAINED.has(state);
  const values = state === 'off' || state === 'failed' || state === 'skipped' ? '' : preview(props);
  if (!values && !explained && !statement.comment) return null;
  return (
    <span className={styles.remark}>
      {explained && <em data-tone={STATES[state].tone}>{stateWords(props, state)}</em>}
      {values && <span className="mono">{values}</span>}
      {statement.comment && <i>{statement.comment}</i>}
    </span>
  );
}

function Code({ row, facts, source }: StepRowProps): ReactNode {
  const { statement } = row;
  if (isBlock(statement)) return <BlockSource text={source} />;
  if (!bindingOf(row))
    return (
      <span className={styles.code}>
        {statement.kind === 'output' && <b className={styles.keyword}>output</b>}
        <Source text={statement.kind === 'output' ? source.slice('output'.length) : source} />
      </span>
    );
  const kind = facts?.result?.result.kind ?? 'cleartext';
  const Icon = KIND_ICONS[kind];
  return (
    <span className={styles.code}>
      <b className={styles.name} data-tone={kind}>
        {facts?.result && <Icon role="img" aria-label={kind} aria-hidden={false} />}
        {nameOf(row)}
      </b>
      <span className="muted"> = </span>
      <Source text={source} />
    </span>
  );
}

function Tools({ row, index, facts, isOutput, tabStop }: StepRowProps): ReactNode {
  const name = titleOf(row);
  const tabIndex = tabStop ? 0 : -1;
  const on = !isOff(row);
  return (
    <span className={styles.tools}>
      {on && (
        <IconButton
          size="sm"
          icon={Pencil}
          label={`Edit ${name}`}
          className={styles.edit}
          tabIndex={tabIndex}
          onClick={() => openForm(row)}
        />
      )}
      {on && row.statement.kind === 'binding' && (
        <IconButton
          size="sm"
          icon={Eye}
          label={`Show ${name} as an output`}
          aria-pressed={isOutput}
          tabIndex={tabIndex}
          onClick={() => toggleOutput(row, !isOutput)}
        />
      )}
      <Menu
        size="sm"
        label={`Actions for ${name}`}
        align="end"
        tabIndex={tabIndex}
        items={() => rowMenu(row, index, facts, isOutput)}
      />
    </span>
  );
}

function contents({ row, facts }: StepRowProps): string | null {
  if (!facts || isOff(row)) return null;
  if (row.statement.kind !== 'function') return contentsOf(facts.parts, facts.steps.length);
  return facts.parts.length > 0 ? counted(facts.parts.length, 'use') : null;
}

function Main(props: StepRowProps & { state: RowState }): ReactNode {
  const { row, index, facts, state, selected, tabStop } = props;
  const { line } = row.statement.span;
  const plainOutput = row.statement.kind === 'output' && state === 'ok';
  return (
    <>
      <button
        type="button"
        className={styles.main}
        data-main
        aria-current={selected}
        tabIndex={tabStop ? 0 : -1}
        onClick={() => {
          selectLine(app, line);
          if (hasValue(facts) && state !== 'failed') revealSelection(app);
        }}
        onDoubleClick={() => startTyping(app, row, 'source')}
        onKeyDown={(event) => handleRowKey(event, row, index)}
      >
        <span className={styles.line}>
          <span className="sr-only">line </span>
          {line}
        </span>
        {plainOutput ? (
          <span className={styles.state} data-tone="accent">
            <Eye aria-hidden />
          </span>
        ) : (
          <StateIcon state={state} />
        )}
        <Code {...props} />
        {facts && (facts.result || facts.ms !== null) && state !== 'off' && (
          <Gauge step={facts.result} report={props.report} fullBudget={props.fullBudget} ms={facts.ms} />
        )}
        <Remark {...props} />
      </button>
      <Unfolder
        itemKey={row.key}
        name={titleOf(row)}
        contents={contents(props)}
        unfolded={props.unfolded}
        tabStop={tabStop}
      />
      <Tools {...props} />
    </>
  );
}

export const StepRow = memo(function StepRow(props: StepRowProps): ReactNode {
  const { row, index, facts, selected, onDrag } = props;
  const typing = useStepList((list) => (list.typing?.key === row.key ? list.typing.part : null));
  const state = isOff(row) ? 'off' : (facts?.state ?? 'not-run');
  const diagnostics = facts?.diagnostics ?? [];
  return (
    <div data-row={nameOf(row) ?? row.statement.kind} data-state={state} className={styles.block}>
      {row.comments.length > 0 && (
        <p className={styles.comments}>{row.comments.map((comment) => comment.text).join(' ')}</p>
      )}
      <div className={styles.row} data-selected={selected}>
        <span aria-hidden data-grip className={styles.grip} onPointerDown={(event) => onDrag(event, index)}>
          <GripVertical />
        </span>
        {typing ? <RowInput row={row} part={typing} /> : <Main {...props} state={state} />}
      </div>
      {diagnostics.length > 0 && (
        <div className={styles.notes}>
          {diagnostics.slice(0, MOST_NOTES).map((diagnostic, place) => (
            <DiagnosticNote key={place} diagnostic={diagnostic} text={props.factsText} />
          ))}
          {diagnostics.length > MOST_NOTES && (
            <p className="muted">and {diagnostics.length - MOST_NOTES} more</p>
          )}
        </div>
      )}
    </div>
  );
});
