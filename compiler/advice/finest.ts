// The most precise program of a script with samples. The margins of a forecast leave it far better than the precision that
// it is built for, and a rehearsal tells by how much.
import { type Fix, isError } from '../../formats/common/diagnostic.ts';
import { type Checked, isClient } from '../graph/nodes.ts';
import { revealsUnder } from '../graph/walks.ts';
import type { Plan } from '../plan.ts';
import type { Program } from '../program.ts';
import { printNumber } from '../syntax/print.ts';
import { setSettings } from '../syntax/setting-edits.ts';
import { lower } from '../levels/schedule/lower.ts';
import { rehearsedError } from '../levels/schedule/rehearsal.ts';
import { parametersFor } from '../levels/choice/aim.ts';
import type { Chosen } from '../levels/choice/choose.ts';
import { coarsestUseful, type Reached, surelyReached, writesSizes } from './reachable.ts';
import { chooseSurely } from './sure.ts';

/** What is promised, over the largest error of the rehearsal. docs/noise-model.md says how real runs compare. */
const MARGIN = 1.4;
/** Under one unit of the largest scale. */
const PAST_ANY_SCALE = 1e-18;
const FINER = [0.41, 0.51, 0.64, 0.8];

function mayBeRehearsed({ scheme, settings, checked }: Plan): boolean {
  const decrypted = checked.outputs.flatMap(({ node }) =>
    node && isClient(node) ? revealsUnder(node).flatMap(({ operands }) => operands) : [node],
  );
  return (
    scheme === 'ckks' &&
    !settings.fromKey &&
    checked.samples.size > 0 &&
    decrypted.every((node) => node?.sampled)
  );
}

/** Between round precisions, longer polynomials may still fit. Their cost is uneven, so each step is tried. */
function refined(sure: Reached): Reached {
  const { plan } = sure.chosen;
  for (const share of plan.approximates ? FINER : []) {
    const precision = Number((share * sure.precision).toPrecision(2));
    const chosen = chooseSurely(plan.withSettings({ precision }));
    if (chosen) return { chosen, precision };
  }
  return sure;
}

function rehearsed({ chosen }: Reached): Reached | null {
  const { plan, parameters, warning } = chosen;
  // Data that leaves its range has an error of any size, and a message of its own.
  if (warning || plan.meaningsUnder(parameters).diagnostics.some(isError)) return null;
  const error = rehearsedError(lower(plan, parameters));
  return error === null ? null : { chosen, precision: Number((MARGIN * error).toPrecision(2)) };
}

const finests = new WeakMap<Checked, Reached | null>();

/** It does not hang on the precision or the sizes that the script asks for, so what is offered is what is then built. */
function finestOf(plan: Plan): Reached | null {
  if (!finests.has(plan.checked)) {
    // A program that is built for a useless precision may still keep a useful one.
    const sure = surelyReached(plan, PAST_ANY_SCALE, 10 * coarsestUseful(plan));
    finests.set(plan.checked, sure && rehearsed(refined(sure)));
  }
  return finests.get(plan.checked) ?? null;
}

/** The script's parameters. Where no forecast is sure of its precision, the finest program may keep it, to within `bound`. */
export function bestParametersFor(plan: Plan): { chosen: Chosen; bound?: number } {
  const asked = plan.settings.precision;
  if (asked === undefined || writesSizes(plan) || !mayBeRehearsed(plan))
    return { chosen: parametersFor(plan) };
  const sure = chooseSurely(plan);
  const finest = sure ? null : finestOf(plan);
  return finest && finest.precision <= asked
    ? { chosen: finest.chosen, bound: finest.precision }
    : { chosen: sure ?? parametersFor(plan) };
}

/** The finest program, judged by the script's own precision. */
export function heldToAsked(program: Program, { settings: { precision = 0 } }: Plan, bound: number): Program {
  const outputs = program.outputs.map((output) => ({
    ...output,
    builtFor: output.tolerance,
    tolerance: precision,
    aim: precision,
    bound,
  }));
  return { ...program, outputs };
}

export interface Offer {
  precision: number;
  fix: Fix;
}

/** The way to the finest program. Null where there is none, or the script has it already. */
export function finestOffer(plan: Plan): Offer | null {
  const [finest, asked = 0] = [mayBeRehearsed(plan) ? finestOf(plan) : null, plan.settings.precision];
  if (!finest || finest.precision > Math.max(asked, coarsestUseful(plan))) return null;
  const precision = Math.max(asked, finest.precision);
  const [weakens, frees] = [precision > asked, writesSizes(plan)];
  if (!weakens && !frees) return null;
  const edits = setSettings(plan.script, {
    ...(weakens && { precision: printNumber(precision) }),
    degree: null,
    coeff_modulus: null,
    scale: null,
  });
  const title = weakens
    ? `Settle for a precision of ${precision}${frees ? ', and let the parameters be chosen' : ''}`
    : 'Let the parameters be chosen';
  return { precision, fix: { title, edits, weakens } };
}
