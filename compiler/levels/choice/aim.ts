import { Problem } from '../../../formats/common/diagnostic.ts';

import type { Plan } from '../../plan.ts';
import { keysFit } from '../schedule/routes.ts';
import { choose, chooseWithin, type Chosen } from './choose.ts';
import { resolveParameters } from '../../front/settings/resolve.ts';
import { Search, serves } from './search.ts';

// With no `precision`, each output has an aim and a limit. This finds how near to the aims the parameters can get.

/** The aim may always cost this degree, and otherwise twice what the limit needs. */
const AFFORDABLE_DEGREE = 8192;
/** An aim that is out of reach is eased by this factor at a time. */
const RUNG = 4;
/** Each further output that is tried on its own costs a search. */
const MOST_SINGLE_TRIES = 4;

type Attempt = (plan: Plan) => Chosen | null;

function easedAlike(plan: Plan, factor: number): Plan {
  return plan.withEasings(plan.checked.outputs.map(() => factor));
}

/** `atLimit` serves and the aim does not: the nearest to the aim between them that does. */
function nearestToAim(plan: Plan, atLimit: Chosen, attempt: Attempt): Chosen {
  const gaps = plan.accuracies(atLimit.parameters).map(({ aim, limit }) => limit / aim);
  let best = atLimit;
  let [failing, serving] = [0, Math.min(64, Math.ceil(Math.log(Math.max(...gaps)) / Math.log(RUNG)))];
  while (serving - failing > 1) {
    const rung = Math.ceil((failing + serving) / 2);
    const found = attempt(easedAlike(plan, RUNG ** rung));
    if (found) [best, serving] = [found, rung];
    else failing = rung;
  }
  // One output that is out of reach should not cost the others their aim.
  const eased = [...gaps.keys()].filter((index) => gaps[index] !== 1);
  for (const index of eased.length > 1 ? eased.slice(0, MOST_SINGLE_TRIES) : [])
    best = attempt(plan.withEasings(best.plan.easings.with(index, 1))) ?? best;
  return best;
}

function orNull(attempt: () => Chosen | null): Chosen | null {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof Problem) return null;
    throw error;
  }
}

function runs({ plan, parameters }: Chosen): boolean {
  return keysFit(plan.circuitUnder(parameters).terms, parameters);
}

function hasAims({ scheme, settings }: Plan): boolean {
  return scheme === 'ckks' && settings.precision === undefined;
}

function chooseForAims(plan: Plan): Chosen {
  const limited = easedAlike(plan, Infinity);
  // A file is useless under other parameters than it was made for, so aims do not move them.
  const loads = plan.checked.nodes.some((node) => node.type === 'call' && node.op === 'load');
  if (loads && !plan.settings.coeffModulus) return choose(limited);
  const cheap = orNull(() => chooseWithin(plan, AFFORDABLE_DEGREE, 'outputs'));
  if (cheap) return cheap;
  const atLimit = choose(limited);
  if (!atLimit.sure || atLimit.plan.reachesAims(atLimit.parameters)) return atLimit;
  const degree = Math.max(AFFORDABLE_DEGREE, 2 * atLimit.parameters.degree);
  const attempt: Attempt = (eased) => {
    const chosen = orNull(() => chooseWithin(eased, degree, atLimit.warning ? 'this-data' : 'outputs'));
    return chosen && runs(chosen) ? chosen : null;
  };
  return attempt(plan) ?? nearestToAim(plan, atLimit, attempt);
}

/** Under the script's own parameters, only the approximations are left to choose. */
function fitToGiven(given: Chosen): Chosen {
  const { plan, sizes, parameters } = given;

  const limited = easedAlike(plan, Infinity);
  if (!hasAims(plan) || !plan.approximates || limited.reachesAims(parameters)) return given;
  const attempt: Attempt = (eased) => {
    const trial = new Search(eased, {}).probe(sizes);
    return trial && serves(trial) ? { ...given, plan: eased } : null;
  };
  const aimed = attempt(plan);
  if (aimed) return aimed;
  const atLimit = attempt(limited);
  return atLimit ? nearestToAim(plan, atLimit, attempt) : { ...given, plan: limited };
}

/** The script's parameters, with what it leaves out chosen. Throws where there are none. */
export function parametersFor(plan: Plan): Chosen {
  const { scheme, settings } = plan;
  const { degree, coeffModulus, plainModulus, scale } = settings;
  if (!degree || !coeffModulus || !(scheme === 'ckks' ? scale : plainModulus))
    return hasAims(plan) ? chooseForAims(plan) : choose(plan);
  const sizes = { degree, coeffModulus, plainModulus, scale };
  const parameters = resolveParameters(scheme, sizes, settings);
  return fitToGiven({
    plan,
    sizes,
    parameters,
    sure: false,
    need: null,
    largest: 0,
    warning: null,
  });
}

/** Null where no parameters are sure to serve. */
export function chooseByForecast(plan: Plan): Chosen | null {
  const chosen = orNull(() => (hasAims(plan) ? chooseForAims(plan) : choose(plan)));
  return chosen?.sure && runs(chosen) ? chosen : null;
}
