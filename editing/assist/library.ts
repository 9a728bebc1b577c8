import { LIBRARY } from '../../compiler/front/library/text.ts';
import { parse } from '../../compiler/syntax/parser.ts';
import { allExpressions, type Script, type Statement } from '../../compiler/syntax/tree.ts';

/** The `def` of one of the library's functions, as it is written. */
export function libraryText(name: string): string | null {
  const definition = parse(LIBRARY).script.statements.find(
    (one) => one.kind === 'function' && one.name === name,
  );
  return definition ? LIBRARY.slice(definition.span.start, definition.span.end) : null;
}

/** The library's functions that a statement calls, unless the script has its own of that name. */
export function libraryCalls(script: Script, statement: Statement): string[] {
  const own = new Set(script.statements.flatMap((one) => (one.kind === 'function' ? one.name : [])));
  const called = allExpressions([statement]).flatMap((part) =>
    part.kind === 'call' && (part.dotted || !own.has(part.written)) ? [part.name] : [],
  );
  return [...new Set(called)].filter((name) => libraryText(name) !== null);
}
