import type { Program } from '../../compiler/program.ts';
import { parse } from '../../compiler/syntax/parser.ts';
import { allExpressions, type Expression, isBlock, readsSlots } from '../../compiler/syntax/tree.ts';
import { operations } from '../../compiler/operations.ts';

/** What a reader of version 1 knows of the language, beside SEAL's calls. These lists never grow. */
const FIRST_OPERATORS = new Set('+ - * / ^ < > =='.split(' '));
const FIRST_FUNCTIONS = new Set(
  'linspace fill residue text sum dot mean variance rotate matvec polyval assume sigmoid tanh exp log sqrt sin cos abs relu max min sign'.split(
    ' ',
  ),
);
const FIRST_OPTIONS = new Set(['scale', 'level', 'length', 'range', 'holds']);

function isOld(part: Expression): boolean {
  if (part.kind === 'binary') return FIRST_OPERATORS.has(part.operator);
  if (part.kind === 'index') return part.indices.length === 1 && part.indices[0]?.kind === 'at';
  if (part.kind !== 'call') return true;
  const isKnown = FIRST_FUNCTIONS.has(part.name) || Object.hasOwn(operations, part.name);
  return isKnown && !part.dotted && part.options.every(({ name }) => FIRST_OPTIONS.has(name));
}

function ordersIntegers(part: Expression, { parameters }: Program): boolean {
  return parameters.scheme !== 'ckks' && part.kind === 'binary' && '<>'.includes(part.operator);
}

/** Whether the evaluator's script, which compiled to this program, is beyond a reader of version 1. */
export function usesArrays(text: string, program: Program): boolean {
  const { statements } = parse(text).script;
  const secrets = [...program.values.filter(({ kind }) => kind !== 'data'), ...program.outputs];
  return (
    statements.some((line) => isBlock(line) || (line.kind === 'output' && !line.items.every(readsSlots))) ||
    secrets.some(({ shape, placement }) => placement !== null || shape.length > 1) ||
    allExpressions(statements.filter(({ kind }) => kind === 'binding')).some(
      (part) => !isOld(part) || ordersIntegers(part, program),
    )
  );
}
