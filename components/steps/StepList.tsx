import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useState } from 'react';
import type { Rows } from '../../editing/edits/steps-rows.ts';
import { reportedRows, sourceOf } from '../../editing/edits/steps.ts';
import { app, useSelection, useShown, useStepList } from '../../state/app.ts';
import { moveRow, presentRows } from '../../state/step-editing.ts';
import type { StepListFacts } from '../../state/step-facts.ts';
import { useUnevenWindow } from '../ui/use-window.ts';
import { type Item, listItems, selectedIndex } from './list-items.ts';
import { selectItem } from './part-actions.ts';
import { PartRow } from './PartRow.tsx';
import { StepRow } from './StepRow.tsx';
import styles from './StepsPanel.module.css';
import { type Drag, useDrag } from './use-drag.ts';

interface StepListProps {
  rows: Rows;
  facts: StepListFacts;
  scroller: HTMLElement;
}

const MOVES: Readonly<Record<string, number>> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

function drop({ from, to }: Drag): void {
  moveRow(app, presentRows(app).rows[from]?.key ?? '', to);
}

function dragRole({ place, part }: Item, drag: Drag | null): string | undefined {
  if (place === drag?.from) return 'lifted';
  if (part || place !== drag?.to) return undefined;
  return drag.to < drag.from ? 'before' : 'after';
}

/** Draws only what is in view, so thousands of rows cost no more than twenty. */
export function StepList({ rows, facts, scroller }: StepListProps): ReactNode {
  const { text, program, steps: reports } = useShown();
  const { unfolded, picked, focusLine, typing } = useStepList();
  const selection = useSelection();
  const items = useMemo(() => listItems(rows.rows, facts, unfolded), [rows, facts, unfolded]);
  const reported = useMemo(() => reportedRows(rows), [rows]);
  const fullBudget = useMemo(
    () =>
      (program?.steps ?? []).reduce(
        (most, step) => Math.max(most, reports?.[step.id]?.noiseBudget ?? step.forecast.budget ?? 0),
        1,
      ),
    [program, reports],
  );
  const selected = useMemo(
    () => selectedIndex(program, items, selection, picked),
    [program, items, selection, picked],
  );
  const tabStop = Math.max(0, selected);
  const typingAt = typing ? items.findIndex((item) => item.key === typing.key) : -1;
  const [drag, startDrag] = useDrag(scroller, drop);

  const [list, setList] = useState<HTMLElement | null>(null);
  const keys = useMemo(() => items.map((item) => item.key), [items]);
  // The rows that hold the focus or unsaved typing must outlive scrolling.
  const { visible, height, measure } = useUnevenWindow(scroller, list, keys, [tabStop, typingAt]);

  useEffect(() => {
    // Rows that come into view are measured, which moves the selected one, so it is followed for a few frames.
    let frame = 0;
    const follow = (left: number): void => {
      list?.querySelector('[aria-current=true]')?.closest('[data-key]')?.scrollIntoView({ block: 'nearest' });
      if (left > 0) frame = requestAnimationFrame(() => follow(left - 1));
    };
    follow(5);
    return () => cancelAnimationFrame(frame);
  }, [list, selection.picks]);

  useEffect(() => {
    if (focusLine === null || !list) return;
    const index =
      focusLine === selection.line
        ? selected
        : items.findIndex((item) => item.row.statement.span.line === focusLine);
    list.querySelector<HTMLElement>(`[data-index="${index}"] [data-main]`)?.focus({ preventScroll: true });
    useStepList.setState({ focusLine: null });
  }, [list, focusLine, items, selected, selection.line]);

  function handleKey(event: KeyboardEvent, index: number): void {
    const move = MOVES[event.key];
    if (
      move === undefined ||
      event.altKey ||
      !(event.target instanceof Element && event.target.matches('[data-main]'))
    )
      return;
    event.preventDefault();
    const next = items[Math.max(0, Math.min(items.length - 1, index + move))];
    if (next) selectItem(next);
  }

  function content(item: Item, index: number): ReactNode {
    const { row, place, part } = item;
    if (part)
      return (
        program && (
          <PartRow
            item={item}
            part={part}
            program={program}
            reports={reports}
            fullBudget={fullBudget}
            selected={index === selected}
            unfolded={unfolded.has(item.key)}
          />
        )
      );
    const own = facts.rows.get(row.key);
    return (
      <StepRow
        row={row}
        index={place}
        source={sourceOf(rows, row)}
        facts={own}
        report={reports?.[own?.result?.id ?? -1]}
        factsText={text}
        fullBudget={fullBudget}
        isOutput={reported.has(row)}
        selected={index === selected}
        tabStop={index === tabStop}
        unfolded={unfolded.has(row.key)}
        onDrag={startDrag}
      />
    );
  }

  return (
    <div
      ref={setList}
      role="list"
      aria-label="Steps"
      className={styles.list}
      data-dragging={drag !== null}
      style={{ height }}
    >
      {visible.map(({ index, start }) => {
        const item = items[index];
        return (
          item && (
            // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- it hears the arrow keys of the button inside
            <div
              key={item.key}
              ref={measure}
              data-key={item.key}
              role="listitem"
              aria-posinset={index + 1}
              aria-setsize={items.length}
              data-index={index}
              data-place={item.place}
              data-drag={dragRole(item, drag)}
              className={styles.item}
              style={{ top: start }}
              onKeyDown={(event) => handleKey(event, index)}
            >
              {content(item, index)}
            </div>
          )
        );
      })}
    </div>
  );
}
