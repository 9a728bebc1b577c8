import { Problem } from '../../formats/common/diagnostic.ts';
import type { StatementLine } from './lines.ts';

/** The index after the last line under a head. A mix of tabs and spaces counts as under it, and is refused there. */
export function endOfBody(lines: readonly StatementLine[], head: number): number {
  const indent = lines[head]?.indent ?? '';
  let end = head + 1;
  while (!indent.startsWith(lines[end]?.indent ?? '')) end += 1;
  return end;
}

function describe(indent: string): string {
  const tabs = indent.replaceAll(' ', '').length;
  const counted = (count: number, what: string): string[] =>
    count === 0 ? [] : [`${count} ${what}${count === 1 ? '' : 's'}`];
  return [...counted(tabs, 'tab'), ...counted(indent.length - tabs, 'space')].join(' and ') || 'nothing';
}

/** `sure` says that the line can belong to no other block, so that lining it up changes no meaning. */
export function wrongIndent({ indent, span }: StatementLine, model: StatementLine, sure: boolean): Problem {
  const mixed = !indent.startsWith(model.indent) && !model.indent.startsWith(indent);
  const advice = mixed ? 'Use tabs or spaces, not both.' : 'The lines of a block line up.';
  const message = `This line is indented by ${describe(indent)}, and line ${model.span.line} by ${describe(model.indent)}. ${advice}`;
  const edits = [{ start: span.start - span.column + 1, end: span.start, text: model.indent }];
  const offered = sure && (mixed || indent.length > model.indent.length);
  return new Problem('syntax', message, {
    fixes: offered ? [{ title: `Indent it like line ${model.span.line}`, edits }] : [],
  });
}
