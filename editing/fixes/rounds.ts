import { replacement } from '../../compiler/front/problems.ts';
import { asOperand } from '../../compiler/syntax/brackets.ts';
import { allExpressions, allStatements, type Expression, expressionsOf } from '../../compiler/syntax/tree.ts';
import type { Fix } from '../../formats/common/diagnostic.ts';
import { callAt, type RefusalSite, runsOf } from './site.ts';

const OPERATORS: Readonly<Record<string, string>> = { add: '+', sub: '-', multiply: '*' };
const KEEPS_BOOKS = /^(relinearize|rescale_to_next|mod_switch_to_next)$/;

/** A call in a block may meet other levels each time, which no one switch serves. A formula takes its bookkeeping's place too. */
export function everyRoundFixes(site: RefusalSite): Fix[] {
  const { script, step } = site;
  const [call, operator] = [callAt(script, step.span), OPERATORS[step.op.replace('_plain', '')]];
  if (!call || !operator || runsOf(site).length < 2) return [];
  const wrappers = new Map<Expression | undefined, Expression>();
  for (const part of allExpressions(script.statements))
    if (part.kind === 'call' && KEEPS_BOOKS.test(part.name)) wrappers.set(part.args[0], part);
  let whole: Expression = call;
  for (let outer = wrappers.get(whole); outer; outer = wrappers.get(whole)) whole = outer;
  const formula = call.args.map((operand) => asOperand(script.text, operand)).join(` ${operator} `);
  const isLine = allStatements(script.statements).some((line) => expressionsOf(line).includes(whole));
  const text = isLine && !/[\n\r]/.test(formula) ? formula : `(${formula})`;
  return [replacement('Write it as a formula, which finds the level each time', whole.span, text)];
}
