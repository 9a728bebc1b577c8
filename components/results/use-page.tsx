import { type ReactNode, useState } from 'react';
import { formatCount } from '../../formats/common/words.ts';
import { Field, Select } from '../ui/fields.tsx';

/** Browsers cut off a box that is some millions of pixels long. */
export const ROWS_A_PAGE = 100_000;

interface Page {
  first: number;
  count: number;
  /** Counted from `first`. Null where it is on another page. */
  goTo: number | null;
  /** Null where one page is enough. */
  picker: ReactNode;
}

/** One stretch of `total` things. It is the one with `goTo` until the user picks another. */
export function usePage(total: number, each: number, label: string, goTo: number | null = null): Page {
  const [chosen, setChosen] = useState<number | null>(null);
  const pages = Math.max(1, Math.ceil(total / each));
  const page = Math.min(chosen ?? Math.floor((goTo ?? 0) / each), pages - 1);
  const first = page * each;
  const options = Array.from({ length: pages }, (_, at) => ({
    value: String(at),
    label: `${formatCount(at * each)} to ${formatCount(Math.min(total, (at + 1) * each) - 1)}`,
  }));
  return {
    first,
    count: Math.min(each, total - first),
    goTo: goTo !== null && Math.floor(goTo / each) === page ? goTo - first : null,
    picker: pages > 1 && (
      <Field inline label={label}>
        <Select value={String(page)} options={options} onChange={(value) => setChosen(Number(value))} />
      </Field>
    ),
  };
}
