import { Problem } from '../common/diagnostic.ts';
import { excerpt } from '../common/words.ts';
import type { CellNumbers } from './numbers.ts';
import { badData } from './sheet.ts';

/** A longer list is no longer something to read in a script. */
const MOST_OFFERED = 64;

/** A column that `categories:` would read. */
export class TextCells extends Problem {
  readonly categories: string[];

  constructor(message: string, categories: string[]) {
    super('bad-data', `${message} To number its texts from 0, list them with categories: […].`);
    this.categories = categories;
  }
}

/** The different texts in order, where they are a few words that recur. Dates and damaged numbers are not. */
export function categoriesAmong(texts: string[]): string[] | null {
  const names = [...new Set(texts)];
  const recur = names.length <= MOST_OFFERED && names.length < texts.length;
  return recur && names.every((name) => /^\p{L}/u.test(name))
    ? names.toSorted(new Intl.Collator('en', { numeric: true }).compare)
    : null;
}

/** Each text's position in the list. */
export function numberCategories(
  texts: string[],
  categories: readonly string[],
  place: (index: number) => string,
): CellNumbers {
  const positions = new Map(categories.map((name, position) => [name.normalize(), position]));
  const values = Float64Array.from(texts, (text, index) => {
    const position = positions.get(text.normalize());
    if (position !== undefined) return position;
    throw badData(
      `${place(index)} holds ${excerpt(text)}, which is not among the categories. Add it to them, or correct the cell.`,
    );
  });
  return { values, whole: true };
}
