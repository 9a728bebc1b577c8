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

/** The length of an input is public, so `len(data)` need not take the data along. `given` are parameters and counters. */
function lengthsWrittenOut({ values }: Program, given: ReadonlySet<string>): Rewrite {
  const rewrite: Rewrite = (part) => {
    const [operand] = part.kind === 'call' && part.name === 'len' ? part.args : [];
    const name = operand?.kind === 'name' && !given.has(operand.name) ? operand.name : null;
    const [length, ...others] = new Set(
      name ? values.filter((each) => each.name === name).map(({ shape }) => shape[0]) : [],
    );
    if (length === undefined || others.length > 0) return mapChildren(part, rewrite);
    return { kind: 'number', value: BigInt(length), span: part.span };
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
  if (all.some((line) => line.kind === 'function' && line.name === 'len')) return lines;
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
