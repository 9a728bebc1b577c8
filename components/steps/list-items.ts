import type { Program } from '../../compiler/program.ts';
import { isBlock } from '../../compiler/syntax/tree.ts';
import { isOff, type ScriptRow } from '../../editing/edits/steps-rows.ts';
import type { Selection } from '../../state/selection.ts';
import type { StepListFacts } from '../../state/step-facts.ts';
import { lastValue, layerIn, resultOf, type RowPart } from '../../state/step-parts.ts';

/** A row, or a part of one that is unfolded. */
export interface Item {
  key: string;
  row: ScriptRow;
  /** The row's place among the rows. */
  place: number;
  part: RowPart | null;
  /** 0 for a row. */
  depth: number;
  parent: Item | null;
  /** Whether it is the last part of its parent. */
  last: boolean;
}

export function listItems(
  rows: readonly ScriptRow[],
  facts: StepListFacts,
  unfolded: ReadonlySet<string>,
): Item[] {
  function withParts(item: Item, parts: readonly RowPart[]): Item[] {
    if (!unfolded.has(item.key)) return [item];
    const inner = parts.flatMap((part, index) => {
      const own = {
        key: `${item.key}/${index}`,
        part,
        depth: item.depth + 1,
        last: index === parts.length - 1,
      };
      return withParts({ ...item, ...own, parent: item }, part.kind === 'call' ? [] : part.parts);
    });
    return [item, ...inner];
  }
  return rows.flatMap((row, place) => {
    const item = { key: row.key, row, place, part: null, depth: 0, parent: null, last: false };
    return withParts(item, isOff(row) ? [] : (facts.rows.get(row.key)?.parts ?? []));
  });
}

/** What the other views show while an item is selected. */
export function selectionOf(program: Program | null, { row, part }: Item): Selection {
  if (!program || !part) return { line: row.statement.span.line, step: null };
  const [step, value, layer] = [resultOf(program, part), lastValue(part), layerIn(part)];
  return {
    line: (step ?? value ?? layer?.frame ?? row.statement.span).line,
    step: step?.id ?? null,
    ...(layer && { layer: program.layers.indexOf(layer) }),
    ...(value && { value: program.values.indexOf(value) }),
  };
}

function holds({ part }: Item, step: number | null): boolean {
  if (!part || step === null) return false;
  return part.kind === 'call' ? part.step.id === step : part.steps.some(({ id }) => id === step);
}

function takesIn({ row: { statement, lastLine }, part }: Item, line: number | null): boolean {
  if (part || line === null) return false;
  return isBlock(statement) ? statement.span.line <= line && line <= lastLine : statement.span.line === line;
}

/**
 * A round, its last line and that line's last call give one value, so the one that was `picked` wins. What is
 * folded away is stood for by the item that it lies in.
 */
export function selectedIndex(
  program: Program | null,
  items: readonly Item[],
  { line, step, layer }: Selection,
  picked: string | null,
): number {
  const isPicked = (item: Item): boolean => {
    const own = item.key === picked ? selectionOf(program, item) : null;
    return own?.line === line && own.step === step && own.layer === layer;
  };
  const exact = items.findIndex(isPicked);
  if (exact >= 0) return exact;
  const inner = items.findLastIndex((item) => holds(item, step));
  return inner >= 0 ? inner : items.findIndex((item) => takesIn(item, line));
}
