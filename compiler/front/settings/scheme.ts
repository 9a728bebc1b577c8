import { type Diagnostic, Problem } from '../../../formats/common/diagnostic.ts';
import type { Scheme } from '../../../formats/parameters/model.ts';
import type { SettingName } from '../../compilation.ts';
import { functionCalledBy } from '../functions/index.ts';
import { isOperationName, operations } from '../../operations.ts';
import { setSettings } from '../../syntax/setting-edits.ts';
import { allStatements, childrenOf, expressionsOf, type Expression, type Script } from '../../syntax/tree.ts';
import type { Settings } from './settings.ts';

const CKKS_SETTINGS: readonly SettingName[] = ['scale', 'precision', 'resolution'];
const INTEGER_SETTINGS: readonly SettingName[] = ['plain_modulus', 'integers'];

function schemesOf(name: string): readonly Scheme[] | null {
  if (isOperationName(name)) return operations[name].schemes;
  return functionCalledBy({ name })?.schemes ?? null;
}

/** What in an expression calls for real numbers. Ranges, levels and lengths are no part of the computation. */
function realNumbersIn(expression: Expression, own: ReadonlySet<string>): string | null {
  if (expression.kind === 'number') return expression.real ? 'a number with a decimal point' : null;
  if (expression.kind === 'binary' && /[/<>]/.test(expression.operator)) return `"${expression.operator}"`;
  if (expression.kind === 'call' && !own.has(expression.written)) {
    if (schemesOf(expression.name)?.includes('bfv') === false) return expression.name;
    if (expression.options.some((option) => option.name === 'scale')) return 'a scale';
  }
  for (const child of expression.kind === 'call' ? expression.args : childrenOf(expression)) {
    const reason = realNumbersIn(child, own);
    if (reason) return reason;
  }
  return null;
}

/** The scheme that the text asks for. Fractions in a data file only show when the script is checked. */
export function inferScheme(
  script: Script,
  { spans }: Settings,
): { scheme: Scheme; why: string; firm: boolean } {
  const integer = INTEGER_SETTINGS.find((name) => spans[name]);
  if (integer) return { scheme: 'bfv', why: `${integer} is set, which is for integers.`, firm: true };
  const real = CKKS_SETTINGS.find((name) => spans[name]);
  if (real) return { scheme: 'ckks', why: `${real} is set, which is for real numbers.`, firm: true };
  const own = new Set(
    allStatements(script.statements).flatMap((each) => (each.kind === 'function' ? [each.name] : [])),
  );
  for (const statement of allStatements(script.statements).filter(({ kind }) => kind !== 'setting')) {
    const reason = expressionsOf(statement)
      .map((expression) => realNumbersIn(expression, own))
      .find(Boolean);
    if (reason)
      return {
        scheme: 'ckks',
        why: `Line ${statement.span.line} has ${reason}, which needs real numbers.`,
        firm: true,
      };
  }
  return { scheme: 'bfv', why: 'All is integer arithmetic, which BFV does exactly.', firm: false };
}

export function foreignSettings(scheme: Scheme): readonly SettingName[] {
  return scheme === 'ckks' ? INTEGER_SETTINGS : CKKS_SETTINGS;
}

export function checkSettingsFit(script: Script, { spans }: Settings, scheme: Scheme): Diagnostic[] {
  return foreignSettings(scheme).flatMap((name) => {
    const span = spans[name];
    const why =
      scheme === 'ckks'
        ? 'CKKS holds real numbers, by a scale'
        : `${scheme.toUpperCase()} holds integers exactly, by a plain modulus`;
    const fixes = [{ title: `Remove ${name}`, edits: setSettings(script, { [name]: null }) }];
    return span
      ? [new Problem('wrong-scheme', `${name} means nothing here: ${why}.`, { fixes }).at(span)]
      : [];
  });
}
