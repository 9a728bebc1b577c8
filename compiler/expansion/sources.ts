import type { Input, Program } from '../program.ts';
import { printExpression } from '../syntax/print.ts';
import {
  allExpressions,
  allStatements,
  type Expression,
  isBlock,
  mapChildren,
  type Script,
} from '../syntax/tree.ts';
import { printArray } from './pieces.ts';

/** Names inside names can double a text with each line. */
const MOST_NAMES = 100;

/** The expression with each name replaced by its line. Null where a block, or a line that is not data, has a part in it. */
function withoutNames({ statements }: Script, { values }: Program, root: Expression): Expression | null {
  const inBlocks = new Set(
    allStatements(statements.filter(isBlock)).flatMap((each) => ('name' in each ? [each.name] : [])),
  );
  const bindings = statements.filter((each) => each.kind === 'binding');
  const notData = new Set(values.filter(({ kind }) => kind !== 'data').map(({ line }) => line));
  const bound = new Set(values.map(({ name }) => name));
  let left = MOST_NAMES;
  const resolve = (expression: Expression): Expression => {
    if (expression.kind === 'call' && !expression.dotted && inBlocks.has(expression.written)) left = -1;
    if (expression.kind !== 'name' || left < 0) return mapChildren(expression, resolve);
    const line = bindings.findLast(
      ({ name, span }) => name === expression.name && span.end <= expression.span.start,
    );
    const isData = line ? !notData.has(line.span.line) : !bound.has(expression.name);
    left = isData && !inBlocks.has(expression.name) ? left - 1 : -1;
    return line ? resolve(line.value) : expression;
  };
  const resolved = resolve(root);
  return left < 0 ? null : resolved;
}

/** An input's data as the script gives it, so that a file stays a file. Where it cannot stand alone, its numbers. */
export function sourceOf(script: Script, program: Program, input: Input): string {
  const start = program.steps[input.encryptStep]?.span.start;
  const call = allExpressions(script.statements.filter((each) => !isBlock(each))).find(
    (part) => part.kind === 'call' && part.name.startsWith('encrypt') && part.span.start === start,
  );
  const [data] = call?.kind === 'call' ? call.args : [];
  const resolved = data && withoutNames(script, program, data);
  const text = resolved && printExpression(resolved);
  return text && !/\b(encode|decode)\(/i.test(text) ? text : printArray(input.values, input.shape);
}
