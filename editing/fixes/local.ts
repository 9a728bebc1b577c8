import { wrapped } from '../../compiler/front/problems.ts';
import { replacement } from '../../compiler/front/problems.ts';
import type { Step } from '../../compiler/program.ts';
import { ADDITIONS, goesDown, levelOf, sizeOf } from '../../compiler/steps/call.ts';
import { wantsRescale } from '../../compiler/steps/checks.ts';
import type { DiagnosticCode, Fix } from '../../formats/common/diagnostic.ts';
import { shortestTurn } from '../../formats/parameters/galois.ts';
import { everyRoundFixes } from './rounds.ts';
import { rescaleFix, scaleFixes } from './scales.ts';
import { callAt, leavingOut, type Operand, operandsOf, type RefusalSite, runsOf } from './site.ts';
import { transparentFixes } from './transparent.ts';

function wrappingAll(
  title: string,
  operands: readonly Operand[],
  wrap: (step: Step) => [string, string],
): Fix[] {
  const edits = operands.flatMap(({ step, span }) => wrapped(title, span, ...wrap(step)).edits);
  return edits.length > 0 ? [{ title, edits }] : [];
}

function labels(operands: readonly Operand[]): string {
  return [...new Set(operands.map(({ step }) => step.label))].join(' and ');
}

/** The keys only take three parts back to two, so a value with more is mended where it first had three. */
function relinearizeFixes(site: RefusalSite, step: Step): Fix[] {
  const operands = operandsOf(site, step);
  const larger = operands.find((operand) => sizeOf(operand.step) > 3);
  if (larger) return relinearizeFixes(site, larger.step);
  const products = operands.filter((operand) => sizeOf(operand.step) === 3);
  return wrappingAll(`Relinearize ${labels(products)} first`, products, () => ['relinearize(', ')']);
}

function levelFixes(site: RefusalSite): Fix[] {
  const { step, chain, script } = site;
  if (goesDown(step)) return leavingOut(script, step);
  const level = levelOf(step);
  const higher = operandsOf(site, step).filter(
    (operand) => operand.step.result.level !== null && levelOf(operand.step) > level,
  );
  const unscaled = ADDITIONS.has(step.op)
    ? []
    : higher.filter((operand) => chain.scheme === 'ckks' && wantsRescale(operand.step, chain));
  // Steps down hold when the chain is made longer, where the number of a level would not.
  const down = (operand: Step): [string, string] => {
    const gap = levelOf(operand) - level;
    return gap <= 3
      ? ['mod_switch_to_next('.repeat(gap), ')'.repeat(gap)]
      : ['mod_switch_to(', `, ${level})`];
  };
  return step.operands.length < 2
    ? []
    : [
        ...rescaleFix(unscaled),
        ...wrappingAll(`Switch ${labels(higher)} down to level ${level}`, higher, down),
      ];
}

function outOfBoundsFixes(site: RefusalSite): Fix[] {
  const { step, chain, script } = site;
  const unscaled = operandsOf(site, step).filter((operand) => wantsRescale(operand.step, chain));
  const call = callAt(script, step.span);
  if (!call || !goesDown(step) || unscaled.length === 0) return rescaleFix(unscaled);
  return step.op.endsWith('next')
    ? [replacement('Rescale in place of switching', call.nameSpan, 'rescale_to_next')]
    : rescaleFix(unscaled);
}

function rotationFixes(site: RefusalSite): Fix[] {
  const { step, chain, script } = site;
  const span = callAt(script, step.span)?.args[1]?.span;
  const { argument = 0 } = step;
  // One number cannot stand for the steps of several rounds.
  if (!span || !Number.isSafeInteger(argument) || runsOf(site).some((run) => run.argument !== argument))
    return [];
  if (step.op !== 'apply_galois') {
    const turn = shortestTurn(argument, chain.degree / 2);
    return [replacement(`Turn by ${turn}, which comes to the same`, span, String(turn))];
  }
  const element = ((argument % (2 * chain.degree)) + 2 * chain.degree) % (2 * chain.degree);
  return element % 2 === 1
    ? [replacement(`Use ${element}, which comes to the same`, span, String(element))]
    : [];
}

function formFixes(site: RefusalSite): Fix[] {
  const { step, chain, script } = site;
  const operands = operandsOf(site, step);
  const [first] = operands;
  if (
    first &&
    (step.op.startsWith('transform') || (goesDown(step) && first.step.result.kind === 'plaintext'))
  ) {
    return leavingOut(script, step);
  }
  const usual = chain.scheme !== 'bfv';
  const strays = operands.filter(
    ({ step: { result } }) => result.kind === 'ciphertext' && result.ntt !== usual,
  );
  return wrappingAll(`Transform ${labels(strays)} first`, strays, () => [
    usual ? 'transform_to_ntt(' : 'transform_from_ntt(',
    ')',
  ]);
}

const fixers: Partial<Record<DiagnosticCode, (site: RefusalSite) => Fix[]>> = {
  'not-relinearized': (site) => relinearizeFixes(site, site.step),
  // Switching down first would spend the level that matching the scales needs.
  'level-mismatch': (site) => [...scaleFixes(site), ...levelFixes(site), ...everyRoundFixes(site)],
  'scale-mismatch': scaleFixes,
  'scale-out-of-bounds': outOfBoundsFixes,
  'bad-rotation': rotationFixes,
  'wrong-type': formFixes,
  transparent: transparentFixes,
  // No parameters can be found for a call that has a fault of its own besides.
  'missing-key': (site) =>
    site.step.op === 'relinearize' && operandsOf(site, site.step).every(({ step }) => sizeOf(step) <= 3)
      ? []
      : relinearizeFixes(site, site.step),
};

/** The fixes that change a refused call or its operands. */
export function localFixes(site: RefusalSite, code: DiagnosticCode): Fix[] {
  return fixers[code]?.(site) ?? [];
}
