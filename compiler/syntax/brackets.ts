import type { Span } from '../../formats/common/diagnostic.ts';
import type { Expression } from './tree.ts';

/** An expression's own text, in brackets where an operator beside it would otherwise take a part. */
export function asOperand(text: string, { kind, span }: Expression): string {
  const source = text.slice(span.start, span.end);
  return kind === 'binary' || kind === 'negate' ? `(${source})` : source;
}

/** A formula to stand where a call stood: in brackets, unless the call was a whole value or argument. */
export function inPlaceOf(text: string, { start, end }: Span, formula: string): string {
  const opens = /(?<!=)=$|[(,[]$/.test(text.slice(0, start).trimEnd().slice(-2));
  const closes = /^[ \t]*(?:[),\]#\r\n]|$)/.test(text.slice(end, end + 80));
  return opens && closes ? formula : `(${formula})`;
}
