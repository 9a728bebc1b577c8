import type { Diagnostic } from '../../../formats/common/diagnostic.ts';
import { rangeOf } from '../../graph/nodes.ts';
import { magnitude } from '../../interval.ts';
import type { Plan } from '../../plan.ts';
import { printNumber } from '../../syntax/print.ts';
import { setSettings } from '../../syntax/setting-edits.ts';
import { chooseSurely } from './aim.ts';

/** The finest power of ten, coarser than what the script asks for, that some parameters reach. */
export function reachablePrecision(plan: Plan): number | null {
  const free = plan.withSettings({ degree: undefined, coeffModulus: undefined, scale: undefined });
  const largest = Math.max(
    1,
    ...plan.checked.outputs.map(({ node }) => (node ? magnitude(rangeOf(node)) : 0)),
  );
  const finest = Math.floor(Math.log10(plan.settings.precision ?? 1e-3)) + 1;
  let reached: number | null = null;
  // From coarse to fine, as coarse ones are quick to try, and the first failure ends it.
  for (let exponent = Math.min(12, Math.floor(Math.log10(largest)) - 1); exponent >= finest; exponent -= 1) {
    const precision = Number(`1e${exponent}`);
    if (!chooseSurely(free.withSettings({ precision }))) break;
    reached = precision;
  }
  return reached;
}

/** Where a CKKS script is too deep for any parameters, adds the precision that some can reach. */
export function withReachablePrecision(plan: Plan, diagnostic: Diagnostic): Diagnostic {
  if (diagnostic.code !== 'too-deep' || plan.scheme !== 'ckks') return diagnostic;
  const free = plan.withSettings({ degree: undefined, coeffModulus: undefined, scale: undefined });
  const isFree = !plan.settings.degree && !plan.settings.coeffModulus && !plan.settings.scale;
  if (!isFree && chooseSurely(free)) return diagnostic;
  const reached = reachablePrecision(plan);
  if (reached === null)
    return {
      ...diagnostic,
      message: `${diagnostic.message} No useful precision is within reach: shorten the computation, or narrow its ranges.`,
    };
  const fix = {
    title: `Settle for a precision of ${reached}`,
    edits: setSettings(plan.script, { precision: printNumber(reached) }),
    weakens: true,
  };
  return {
    ...diagnostic,
    message: `${diagnostic.message} A precision of ${reached} can be reached.`,
    fixes: [...diagnostic.fixes, fix],
  };
}
