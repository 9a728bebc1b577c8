import { lineStart } from '../../compiler/syntax/setting-edits.ts';
import { type Block, isBlock, type Script, type Statement } from '../../compiler/syntax/tree.ts';
import type { Span } from '../../formats/common/diagnostic.ts';

/** Where one of the user's names gets its meaning. */
export interface NameDefinition {
  kind: 'value' | 'function' | 'parameter' | 'loop';
  name: string;
  /** Of the name. */
  span: Span;
  statement: Statement;
}

/** A place in a script that is being typed, where the tree may end before the cursor. */
export interface Position {
  offset: number;
  statementStart: number;
}

/** What a statement's own line defines for the lines after it. */
export function definitionsOf(statement: Statement): NameDefinition[] {
  if (statement.kind === 'output')
    return statement.items
      .filter((item) => item.binds)
      .map(({ name, nameSpan }) => ({ kind: 'value', name, span: nameSpan, statement }));
  if (statement.kind !== 'binding' && !isBlock(statement)) return [];
  const kind = statement.kind === 'binding' ? 'value' : statement.kind;
  return [{ kind, name: statement.name, span: statement.nameSpan, statement }];
}

export function parametersOf(statement: Statement): NameDefinition[] {
  const parameters = statement.kind === 'function' ? statement.parameters : [];
  return parameters.map(({ name, span }) => ({ kind: 'parameter', name, span, statement }));
}

/** A loop's names outlive it, and a function's do not. */
export function leftBehind(statement: Statement): NameDefinition[] {
  return [
    ...definitionsOf(statement),
    ...(statement.kind === 'loop' ? statement.body.flatMap(leftBehind) : []),
  ];
}

/** Outermost first. An indented line that is still empty belongs to the block above it. */
export function blocksAround({ text, statements }: Script, { offset, statementStart }: Position): Block[] {
  const column = statementStart - lineStart(text, statementStart) + 1;
  const blocks: Block[] = [];
  for (;;) {
    const last = (blocks.at(-1)?.body ?? statements).findLast(({ span }) => span.start <= offset);
    if (!last || !isBlock(last) || offset < last.headSpan.end) return blocks;
    if (statementStart > last.span.end && column <= last.span.column) return blocks;
    blocks.push(last);
  }
}

/** The latest first, so the first of a name is the one that it means. */
export function definitionsAt(script: Script, position: Position): NameDefinition[] {
  const blocks = blocksAround(script, position);
  const above = (statements: readonly Statement[]): NameDefinition[] =>
    statements
      .filter((one) => one.span.end <= position.statementStart && !blocks.some((block) => block === one))
      .flatMap(leftBehind);
  const inner = blocks.flatMap((block) => [
    ...(block.kind === 'loop' ? definitionsOf(block) : parametersOf(block)),
    ...above(block.body),
  ]);
  return [...above(script.statements), ...inner].toReversed();
}
