import { elementCount, type Shape } from '../../compiler/graph/model.ts';
import { printExpression } from '../../compiler/syntax/print.ts';
import type { Program } from '../../compiler/program.ts';
import {
  allStatements,
  type Block,
  type Expression,
  isBlock,
  mapChildren,
  type OutputItem,
  type OutputStatement,
  type Statement,
} from '../../compiler/syntax/tree.ts';

type Rewrite = (expression: Expression) => Expression;

/** `a` and `a[0:8]`, which leave the name as it is. */
function isNamed({ value, binds }: OutputItem): boolean {
  return !binds && (value.kind === 'index' ? value.operand : value).kind === 'name';
}

/** A line for each item, after a line that binds its formula. */
function splitOutput(line: OutputStatement): Statement[] {
  return line.items.flatMap((item): Statement[] => {
    const { name, nameSpan, value, span } = item;
    if (isNamed(item)) return [{ ...line, items: [item] }];
    const read = { ...item, value: { kind: 'name', name, span } as const, binds: false };
    return [
      { ...line, kind: 'binding', name, nameSpan, value },
      { ...line, items: [read] },
    ];
  });
}

const MEASURES: ReadonlyMap<string, (shape: Shape) => Shape | number | undefined> = new Map([
  ['len', (shape: Shape): Shape | number | undefined => shape[0]],
  ['size', elementCount],
  ['shape', (shape) => (shape.length > 0 ? shape : undefined)],
]);

/** The shape of an input is public, so `len(data)` need not take the data along. `given` are parameters and counters. */
function lengthsWrittenOut({ values }: Program, given: ReadonlySet<string>): Rewrite {
  const measured = (part: Expression): Shape | number | undefined => {
    const [operand] = part.kind === 'call' ? part.args : [];
    const measure = part.kind === 'call' ? MEASURES.get(part.name) : undefined;
    if (!measure || operand?.kind !== 'name' || given.has(operand.name)) return undefined;
    const all = values.filter(({ name }) => name === operand.name).map(({ shape }) => measure(shape));
    return new Set(all.map(String)).size === 1 ? all[0] : undefined;
  };
  const rewrite: Rewrite = (part) => {
    const [found, { span }] = [measured(part), part];
    const number = (value: number): Expression => ({ kind: 'number', value: BigInt(value), span });
    if (found === undefined) return mapChildren(part, rewrite);
    return typeof found === 'number' ? number(found) : { kind: 'list', items: found.map(number), span };
  };
  return rewrite;
}

function withLengths(line: Statement, program: Program, given: ReadonlySet<string>): Statement {
  const rewrite = lengthsWrittenOut(program, given);
  if (line.kind === 'binding' || line.kind === 'return') return { ...line, value: rewrite(line.value) };
  if (!isBlock(line)) return line;
  const parameters = line.kind === 'function' ? line.parameters.map(({ name }) => name) : [];
  const inside = new Set([...given, ...parameters]);
  const body = line.body.map((each) => withLengths(each, program, inside));
  return line.kind === 'loop' ? { ...line, over: rewrite(line.over), body } : { ...line, body };
}

/** The same script in a form of which any line can be left out. */
export function simplified(statements: readonly Statement[], program: Program): Statement[] {
  const all = allStatements(statements);
  const lines = statements.flatMap((line) => (line.kind === 'output' ? splitOutput(line) : line));
  if (all.some((line) => line.kind === 'function' && MEASURES.has(line.name))) return lines;
  // A counter outlives its loop.
  const counters = new Set(all.flatMap((line) => (line.kind === 'loop' ? line.name : [])));
  return lines.map((line) => withLengths(line, program, counters));
}

function headOf(block: Block, print: (expression: Expression) => string): string {
  if (block.kind === 'loop') return `for ${block.name} in ${print(block.over)}:`;
  const parameters = block.parameters.map(({ name, fallback }) =>
    fallback ? `${name}=${print(fallback)}` : name,
  );
  return `def ${block.name}(${parameters.join(', ')}):`;
}

/** A binding or a block, without its comments and without the lines that are not kept. */
export function printLine(line: Statement, isKept: (line: Statement) => boolean, rewrite: Rewrite): string[] {
  const print = (expression: Expression): string => printExpression(rewrite(expression));
  if (!isKept(line)) return [];
  if (line.kind === 'binding') return [`${line.name} = ${print(line.value)}`];
  if (line.kind === 'return') return [`return ${print(line.value)}`];
  if (!isBlock(line)) return [];
  const head = headOf(line, print);
  const body = line.body.flatMap((each) => printLine(each, isKept, rewrite));
  return [head, ...(body.length > 0 ? body : ['pass']).map((text) => `    ${text}`)];
}
