import type { Step } from '../../compiler/program.ts';
import { isOff, type Row } from '../../editing/edits/steps-rows.ts';
import type { Selection } from '../../state/selection.ts';
import type { ListFacts } from '../../state/step-facts.ts';

/** A row, or one of the calls of a row that is unfolded. */
export interface Item {
  key: string;
  row: Row;
  /** The row's place among the rows. */
  place: number;
  call: { step: Step; last: boolean } | null;
}

export function listItems(rows: readonly Row[], facts: ListFacts, unfolded: ReadonlySet<string>): Item[] {
  return rows.flatMap((row, place) => {
    const steps = unfolded.has(row.key) && !isOff(row) ? (facts.rows.get(row.key)?.steps ?? []) : [];
    const calls = steps.map((step, index) => ({
      key: `${row.key}/${index}`,
      row,
      place,
      call: { step, last: index === steps.length - 1 },
    }));
    return [{ key: row.key, row, place, call: null }, ...calls];
  });
}

/** A call that is folded away is stood for by its row. */
export function selectedIndex(items: readonly Item[], { line, step }: Selection): number {
  const call = step === null ? -1 : items.findIndex((item) => item.call?.step.id === step);
  return call >= 0 ? call : items.findIndex((item) => item.row.statement.span.line === line);
}
