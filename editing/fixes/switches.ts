import type { Compilation } from '../../compiler/compilation.ts';
import { compile } from '../../compiler/compile.ts';
import { wrapped } from '../../compiler/front/problems.ts';
import { BUDGET_MARGIN } from '../../compiler/levels/choice/judge.ts';
import type { Program, Step } from '../../compiler/program.ts';
import { goesDown } from '../../compiler/steps/call.ts';
import { applyEdits, type Fix, isError } from '../../formats/common/diagnostic.ts';
import { difference } from '../assist/difference.ts';
import { localFixes } from './local.ts';
import { siteOf } from './site.ts';

const TITLE = 'Switch the modulus after each product';
/** Each switch leaves other operands a level too high, and each round mends those that it reaches. */
const MOST_ROUNDS = 8;

/** The script's own relinearizations that another product builds on, with no switch in between. */
function unswitched({ steps }: Program): Step[] {
  const feedsProduct = new Set<number>();
  for (const step of steps.toReversed()) {
    const isProduct = step.op === 'multiply' || step.op === 'square';
    if (isProduct || (feedsProduct.has(step.id) && !goesDown(step)))
      for (const operand of step.operands) feedsProduct.add(operand);
  }
  return steps.filter(
    ({ id, op, reason }) => op === 'relinearize' && reason === null && feedsProduct.has(id),
  );
}

/** Without switches, BGV's noise squares with each product. Offered only where they are cure enough. */
export function switchFixes({ script, files, program }: Compilation): Fix[] {
  if (program?.parameters.scheme !== 'bgv') return [];
  let edits = unswitched(program).flatMap(({ span }) => wrapped(TITLE, span, 'mod_switch_to_next(').edits);
  let { text } = script;
  for (let round = 0; round < MOST_ROUNDS && edits.length > 0; round += 1) {
    text = applyEdits(text, edits);
    const next = compile(text, files);
    const errors = next.diagnostics.filter(isError);
    if (errors.some(({ code }) => code !== 'level-mismatch')) return [];
    const serves = next.program?.steps.every(
      ({ forecast }) => (forecast.budget ?? Infinity) >= BUDGET_MARGIN,
    );
    if (errors.length === 0) return serves ? [{ title: TITLE, edits: difference(script.text, text) }] : [];
    edits = errors.flatMap(({ code, step: id = -1 }) => {
      const step = next.program?.steps[id];
      return (
        (next.program && step && localFixes(siteOf(next.script, next.program, step), code)[0]?.edits) || []
      );
    });
  }
  return [];
}
