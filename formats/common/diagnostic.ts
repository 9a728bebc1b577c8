/** A stretch of the script. Offsets count UTF-16 units of the text as given; lines and columns start at 1. */
export interface Span {
  start: number;
  end: number;
  line: number;
  column: number;
}

export type DiagnosticCode =
  | 'syntax'
  | 'unknown-name'
  | 'wrong-type'
  | 'wrong-scheme'
  | 'length-mismatch'
  | 'invalid-parameters'
  | 'insecure-parameters'
  | 'no-batching'
  | 'too-deep'
  | 'too-many-values'
  | 'value-out-of-range'
  | 'bad-data'
  | 'unsupported-model'
  | 'no-samples'
  | 'too-close'
  | 'chain-exhausted'
  | 'level-mismatch'
  | 'scale-mismatch'
  | 'scale-out-of-bounds'
  | 'not-relinearized'
  | 'transparent'
  | 'bad-rotation'
  | 'missing-key'
  | 'noise-exhausted'
  | 'plain-overflow'
  | 'ckks-overflow'
  | 'precision-lost'
  | 'wrong-key'
  | 'thin-margin'
  | 'bad-file'
  | 'wrong-parameters'
  | 'limit';

/** Replaces the text between two offsets of the script. */
export interface TextEdit {
  start: number;
  end: number;
  text: string;
}

export interface Fix {
  title: string;
  edits: TextEdit[];
  /** Set where the fix gives something up (security, precision, the meaning of integers). Never applied unasked. */
  weakens?: boolean;
}

export interface Diagnostic {
  code: DiagnosticCode;
  severity: 'error' | 'warning';
  span: Span;
  /** What happened, why, and what to do, in the user's names and numbers. */
  message: string;
  /** SEAL's own words for it, for searching. */
  seal?: string;
  /** The step of the `Program` that it is about. */
  step?: number;
  fixes: Fix[];
}

/** Bad input, thrown by code that does not know the place. Whoever knows the span turns it into a diagnostic. */
export class Problem extends Error {
  readonly code: DiagnosticCode;
  readonly details: Partial<Pick<Diagnostic, 'span' | 'seal' | 'fixes'>>;

  constructor(code: DiagnosticCode, message: string, details: Problem['details'] = {}) {
    super(message);
    this.name = 'Problem';
    this.code = code;
    this.details = details;
  }

  at(span: Span): Diagnostic {
    return { code: this.code, severity: 'error', message: this.message, span, fixes: [], ...this.details };
  }
}

export const START: Span = { start: 0, end: 0, line: 1, column: 1 };

export function isError(diagnostic: Diagnostic): boolean {
  return diagnostic.severity === 'error';
}

/** Edits must not overlap. Insertions at one offset keep their order. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}
