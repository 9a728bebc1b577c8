// What a script that is too deep is told: where its levels go, and what would fit.
import type { Diagnostic, Fix } from '../../formats/common/diagnostic.ts';
import { MAX_DEGREE } from '../../formats/parameters/tables.ts';
import { hangsOnRanges } from '../graph/walks.ts';
import { Plan, prepare } from '../plan.ts';
import type { Frame } from '../program.ts';
import { printNumber } from '../syntax/print.ts';
import { setSettings } from '../syntax/setting-edits.ts';
import { chooseSurely } from './sure.ts';
import { circuitAt } from '../levels/choice/ckks-needs.ts';
import { finestOffer, type Offer } from './finest.ts';
import { bisect, surelyReached, withFreeSizes, writesSizes } from './reachable.ts';

const MOST_LAYERS = 6;
const FEWEST_LEVELS = 3;

interface Advice {
  sentence: string;
  fixes?: Fix[];
}

/** The loop that the first line too deep stands in, or else the last one before it. */
function loopAt({ checked }: Plan, { span }: Diagnostic): Extract<Frame, { kind: 'round' }> | undefined {
  const rounds = checked.nodes
    .filter((node) => node.type !== 'data')
    .flatMap(({ within }) => within.find((frame) => frame.kind === 'round') ?? []);
  return rounds.findLast(({ line }) => line <= span.line) ?? rounds.at(-1);
}

function roundsThatFit(plan: Plan, diagnostic: Diagnostic): Advice[] {
  const loop = loopAt(plan, diagnostic);
  if (!loop) return [];
  const fits = (rounds: number): boolean => {
    const cut = prepare(plan.script, plan.files, { line: loop.line, rounds });
    return cut.diagnostics.every(({ severity }) => severity !== 'error') && chooseSurely(cut.plan) !== null;
  };
  // Doubling first, as a few rounds are far quicker to try than half of many.
  let failing = 1;
  while (failing < loop.rounds && fits(failing)) failing *= 2;
  const most = bisect(Math.floor(failing / 2), Math.min(failing, loop.rounds), fits);
  if (most === 0) return [];
  return [
    {
      sentence: `Of the ${loop.rounds} rounds of the loop at line ${loop.line}, ${most} ${most === 1 ? 'fits' : 'fit'}.`,
    },
  ];
}

function layersThatTakeLevels(plan: Plan): Advice[] {
  if (!plan.checked.nodes.some(({ within }) => within.some(({ kind }) => kind === 'layer'))) return [];
  const levels = new Map<string, number>();
  let reached = 0;
  for (const { origin, depth } of circuitAt(plan, plan.settings.degree ?? MAX_DEGREE).terms.toSorted(
    (a, b) => a.depth - b.depth || a.id - b.id,
  )) {
    const layer = origin?.node.within.findLast((frame) => frame.kind === 'layer');
    const name = layer && `"${layer.name}" (${layer.operator})`;
    if (name && depth > reached) levels.set(name, (levels.get(name) ?? 0) + depth - reached);
    reached = depth;
  }
  const most = [...levels].toSorted(([, a], [, b]) => b - a).slice(0, MOST_LAYERS);
  // A function that found no polynomial has stopped the count, and its own message says why.
  if (reached < FEWEST_LEVELS || most.length === 0) return [];
  const squares = plan.approximates ? ' A square as the activation takes 1.' : '';
  return [
    {
      sentence: `The layers that take the most levels: ${most.map(([name, count]) => `${name} ${count}`).join(', ')}.${squares}`,
    },
  ];
}

function samplesMissed({ checked }: Plan): Advice[] {
  const isWorstCase = checked.nodes.some(
    (node) =>
      hangsOnRanges(node) && node.sampled === null && node.within.some(({ kind }) => kind === 'layer'),
  );
  return isWorstCase
    ? [{ sentence: "These are worst-case ranges: give the model's input samples first." }]
    : [];
}

function sureOffer(plan: Plan): Offer | null {
  const precision = surelyReached(plan)?.precision;
  if (precision === undefined) return null;
  const edits = setSettings(plan.script, { precision: printNumber(precision) });
  return { precision, fix: { title: `Settle for a precision of ${precision}`, edits, weakens: true } };
}

function precisionInReach(plan: Plan, hasOtherAdvice: boolean): Advice[] {
  const offer = finestOffer(plan) ?? sureOffer(plan);
  if (offer) return [{ sentence: `A precision of ${offer.precision} can be reached.`, fixes: [offer.fix] }];
  return hasOtherAdvice
    ? []
    : [{ sentence: 'No useful precision is within reach: shorten the computation, or narrow its ranges.' }];
}

function adviceFor(plan: Plan, diagnostic: Diagnostic): Advice[] {
  const rounds = roundsThatFit(plan, diagnostic);
  if (plan.scheme !== 'ckks') return rounds;
  const layers = [...samplesMissed(plan), ...layersThatTakeLevels(plan)];
  if (writesSizes(plan) && chooseSurely(withFreeSizes(plan))) return [...layers, ...rounds];
  return [...layers, ...rounds, ...precisionInReach(plan, rounds.length > 0)];
}

export function withWhatFits(plan: Plan, diagnostic: Diagnostic): Diagnostic {
  const advice = adviceFor(plan, diagnostic);
  return {
    ...diagnostic,
    message: [diagnostic.message, ...advice.map(({ sentence }) => sentence)].join(' '),
    fixes: [...diagnostic.fixes, ...advice.flatMap(({ fixes = [] }) => fixes)],
  };
}
