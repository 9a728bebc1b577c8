import { type Diagnostic, Problem, START } from '../formats/common/diagnostic.ts';
import type { Files } from '../formats/common/values.ts';
import { assemble } from './assembly/assemble.ts';
import { checkKeyFiles, checkScaleAgainstPrimes, checkSlices } from './assembly/review.ts';
import type { Compilation } from './compilation.ts';
import { sampledRecord } from './graph/sampled.ts';
import { explainChoices } from './levels/choice/explain.ts';
import { bestParametersFor, heldToAsked } from './advice/finest.ts';
import { checkSecurity } from './front/settings/resolve.ts';
import { withWhatFits } from './advice/too-deep.ts';
import { lower } from './levels/schedule/lower.ts';
import { type Plan, prepare } from './plan.ts';
import { parse } from './syntax/parser.ts';

type Built = Pick<Compilation, 'program' | 'diagnostics' | 'choices' | 'meanings' | 'sampled'>;

const NOTHING: Built = { program: null, diagnostics: [], choices: [], meanings: [], sampled: null };

function build(asked: Plan, schemeWhy: string | null): Built {
  const { chosen, bound } = bestParametersFor(asked);
  const { plan, parameters } = chosen;
  const choices = explainChoices(plan, chosen, schemeWhy);
  const before = [
    checkSecurity(parameters, plan.settings) ?? [],
    checkKeyFiles(plan, parameters),
    chosen.warning ?? [],
  ].flat();
  if (before.some(({ severity }) => severity === 'error'))
    return { ...NOTHING, choices, diagnostics: before };
  const lowering = lower(plan, parameters);
  if (lowering.diagnostics.some(({ code }) => code === 'limit'))
    return { ...NOTHING, choices, diagnostics: lowering.diagnostics };
  const assembled = assemble(lowering, parameters);
  const program = bound === undefined ? assembled : heldToAsked(assembled, asked, bound);
  const meanings = plan.meaningsUnder(parameters);
  const diagnostics = [
    ...before,
    ...lowering.diagnostics,
    ...meanings.diagnostics,
    ...checkSlices(program),
    ...checkScaleAgainstPrimes(plan, program),
  ];
  return {
    program,
    choices,
    diagnostics,
    meanings: plan.checked.values.map(({ node }) => node && meanings.of(node)),
    sampled: sampledRecord(plan.checked, plan.graphUnder(parameters)),
  };
}

function failure(error: unknown): Diagnostic {
  if (error instanceof Problem) return error.at(START);
  if (error instanceof RangeError && /call stack/i.test(error.message))
    return new Problem('limit', 'A line is nested too deeply. Split it over several lines with names.').at(
      START,
    );
  throw error;
}

function built(plan: Plan, schemeWhy: string | null): Built {
  try {
    return build(plan, schemeWhy);
  } catch (error) {
    return { ...NOTHING, diagnostics: [failure(error)] };
  }
}

/** What is wrong with a line in a block is mostly so in every later round too. */
function firstAtEachPlace(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const places = new Set<string>();
  return diagnostics.filter(({ code, span }) => {
    const place = `${code} ${span.start} ${span.end}`;
    return !['too-deep', 'too-close'].includes(code) || (!places.has(place) && places.add(place));
  });
}

/** A pure function: parameters come from a noise model and a search for primes, and never from a trial run. */
export function compile(text: string, files: Files): Compilation {
  const { script, diagnostics: syntax } = parse(text);
  const { plan, diagnostics: checks, schemeWhy, usable } = prepare(script, files);
  const result =
    usable && ![...syntax, ...checks].some(({ code }) => code === 'limit') ? built(plan, schemeWhy) : NOTHING;
  const firstTooDeep = result.diagnostics.find(({ code }) => code === 'too-deep');
  const found = firstAtEachPlace(result.diagnostics).map((diagnostic) =>
    diagnostic === firstTooDeep ? withWhatFits(plan, diagnostic) : diagnostic,
  );
  const diagnostics = [...syntax, ...checks, ...found].toSorted((a, b) => a.span.start - b.span.start);
  return { ...result, script, files, scheme: plan.scheme, diagnostics };
}
