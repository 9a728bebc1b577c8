import { type Fix, Problem, type Span } from '../common/diagnostic.ts';
import { counted } from '../common/words.ts';

/** A table that `missing: "skip"` would read. */
export class MissingCells extends Problem {
  readonly rows: number;

  constructor(message: string, rows: number) {
    super('bad-data', message);
    this.rows = rows;
  }
}

/** Adds the fix to a read that fails for missing cells. The option goes in after `argument`. */
export function offeringSkip<T>(argument: Span, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof MissingCells)) throw error;
    const fix: Fix = {
      title: `Leave out ${counted(error.rows, 'row')} with missing: "skip"`,
      edits: [{ start: argument.end, end: argument.end, text: ', missing: "skip"' }],
      weakens: true,
    };
    throw new Problem(error.code, error.message, { fixes: [fix] });
  }
}
