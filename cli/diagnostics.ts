import { type Diagnostic, isError } from '../formats/common/diagnostic.ts';
import { writeLines } from './text.ts';

const EXCERPT_WIDTH = 100;
const MOST_SHOWN = 30;

/** The source line with a mark under the place. Of a long line, the part around the place. */
function excerpt(text: string, { span }: Diagnostic): string[] {
  if (span.end === 0) return [];
  const lineStart = span.start - (span.column - 1);
  const from = span.column > EXCERPT_WIDTH - 20 ? span.start - 20 : lineStart;
  const [rest = ''] = text.slice(from, from + EXCERPT_WIDTH + 1).split(/[\r\n]/);
  const lead = from > lineStart ? '...' : '';
  const source = rest.length > EXCERPT_WIDTH ? `${rest.slice(0, EXCERPT_WIDTH)}...` : rest;
  const marked = Math.max(1, Math.min(span.end, from + source.length) - span.start);
  const gutter = String(span.line);
  return [
    `  ${gutter} | ${lead}${source}`,
    `  ${' '.repeat(gutter.length)} | ${' '.repeat(lead.length + span.start - from)}${'^'.repeat(marked)}`,
  ];
}

function linesOf(path: string, text: string, diagnostic: Diagnostic): string[] {
  const { span, severity, code, message, seal, fixes } = diagnostic;
  return [
    `${path}:${span.line}:${span.column}: ${severity} ${code}: ${message}`,
    ...excerpt(text, diagnostic),
    ...(seal === undefined ? [] : [`  SEAL says: ${seal}`]),
    ...fixes.map((fix) => `  ${fix.weakens ? 'or, giving something up' : 'fix'}: ${fix.title}`),
    '',
  ];
}

export function statusOf(diagnostics: readonly Diagnostic[]): 0 | 1 {
  return diagnostics.some(isError) ? 1 : 0;
}

/** Prints each with its source line to standard error, and sets the exit status by them. */
export function reportDiagnostics(
  script: { path: string; text: string },
  diagnostics: readonly Diagnostic[],
): void {
  const lines = diagnostics.slice(0, MOST_SHOWN).flatMap((each) => linesOf(script.path, script.text, each));
  if (diagnostics.length > MOST_SHOWN) lines.push(`... and ${diagnostics.length - MOST_SHOWN} more.`);
  writeLines(process.stderr, lines);
  process.exitCode = statusOf(diagnostics);
}
