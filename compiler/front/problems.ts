import {
  type Diagnostic,
  type DiagnosticCode,
  type Fix,
  Problem,
  type Span,
} from '../../formats/common/diagnostic.ts';
import type { Files } from '../../formats/common/values.ts';

/** Thrown where a line uses one that already has an error: it needs no second message. */
export class AlreadyReported extends Error {}

export function problem(code: DiagnosticCode, span: Span, message: string, fixes: Fix[] = []): Problem {
  return new Problem(code, message, { span, fixes });
}

/** Runs a piece of checking, and files its problem as a diagnostic. Null where it had one. */
export function reporting<Result>(diagnostics: Diagnostic[], span: Span, work: () => Result): Result | null {
  try {
    return work();
  } catch (error) {
    if (error instanceof Problem) diagnostics.push(error.at(span));
    else if (!(error instanceof AlreadyReported)) throw error;
    return null;
  }
}

export function replacement(title: string, { start, end }: Span, text: string): Fix {
  return { title, edits: [{ start, end, text }] };
}

export function wrapped(title: string, { start, end }: Span, before: string, after = ')'): Fix {
  return {
    title,
    edits: [
      { start, end: start, text: before },
      { start: end, end, text: after },
    ],
  };
}

export function noSuchFile(name: string): string {
  return `There is no file "${name}".`;
}

export function attached(files: Files, name: string, span: Span): Uint8Array {
  const bytes = files.get(name);
  if (bytes) return bytes;
  const others =
    files.size > 0 ? ` The files that there are: ${[...files.keys()].slice(0, 8).join(', ')}.` : '';
  throw problem(
    'bad-file',
    span,
    `${noSuchFile(name)} Attach it in the page, or put it beside the script.${others}`,
  );
}
