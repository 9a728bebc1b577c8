import type { Compilation } from '../../compiler/compilation.ts';
import { SIZE_SETTINGS, type Sizes } from '../../compiler/front/settings/settings.ts';
import { chooseSurely } from '../../compiler/advice/sure.ts';
import type { Chosen } from '../../compiler/levels/choice/choose.ts';
import { SIZE_KEYS, sizeTexts } from '../../compiler/levels/choice/explain.ts';
import { holdsOutputs } from '../../compiler/levels/choice/plain-modulus.ts';
import { finestOffer } from '../../compiler/advice/finest.ts';
import { surelyReached } from '../../compiler/advice/reachable.ts';
import type { Plan } from '../../compiler/plan.ts';
import { printNumber } from '../../compiler/syntax/print.ts';
import { setSettings, type SettingChanges } from '../../compiler/syntax/setting-edits.ts';
import type { Fix } from '../../formats/common/diagnostic.ts';
import { listed } from '../../formats/common/words.ts';

type Freed = readonly (keyof Sizes)[];

export const ALL_SIZES: Freed = SIZE_KEYS;

/** The plain modulus and the scale say what the user wants to hold, so they are kept where they can be. */
const ATTEMPTS: readonly Freed[] = [
  ['coeffModulus'],
  ['degree'],
  ['degree', 'coeffModulus'],
  ['plainModulus', 'scale'],
  ['coeffModulus', 'plainModulus', 'scale'],
  ALL_SIZES,
];

export interface Rechosen {
  chosen: Chosen;
  fix: Fix;
}

/** Files were made under one set of parameters, and are useless under any other. */
export function isTiedToFiles({ settings, checked }: Plan): boolean {
  return (
    Object.keys(settings.files).length > 0 ||
    checked.nodes.some((node) => node.type === 'call' && node.op === 'load')
  );
}

const MOST_PRIMES_NAMED = 6;

function titleOf(changes: SettingChanges): string {
  const { degree, coeff_modulus: chain, plain_modulus: plain, scale } = changes;
  const count = chain?.split(',').length ?? 0;
  const primes =
    chain && (count > MOST_PRIMES_NAMED ? `a new chain of ${count} primes` : `the primes ${chain}`);
  const parts = [
    degree && `degree ${degree}`,
    primes,
    plain && `a plain modulus of ${plain}`,
    scale && `the scale ${scale}`,
  ];
  return `Use ${listed(parts.filter((part) => typeof part === 'string'))}`;
}

/** The plain modulus of modular integers is part of what they mean. Set by size, it would change with the degree. */
function chooseKeepingModulus(plan: Plan, { program }: Compilation, freed: Freed): Chosen | null {
  const free = plan.withSettings(Object.fromEntries(freed.map((key) => [key, undefined])));
  const chosen = chooseSurely(free);
  const value = program?.parameters.plainModulus;
  if (plan.settings.integers !== 'modular' || !value || chosen?.parameters.plainModulus === value)
    return chosen;
  return chooseSurely(free.withSettings({ plainModulus: { value } })) ?? chosen;
}

function writtenModulus({ settings: { plainModulus } }: Plan): bigint | null {
  return plainModulus && 'value' in plainModulus ? plainModulus.value : null;
}

function changesFor({ settings, script }: Plan, chosen: Chosen, freed: Freed): SettingChanges {
  const texts = sizeTexts(chosen.sizes);
  const changes: SettingChanges = {};
  for (const key of SIZE_KEYS) {
    const [name, text] = [SIZE_SETTINGS[key], texts[key]];
    const isWritten =
      settings.spans[name] !== undefined ||
      (key === 'scale' && settings.spans.coeff_modulus !== undefined && freed.includes('coeffModulus'));
    if (
      text !== undefined &&
      isWritten &&
      (freed.includes(key) || settings[key] === undefined) &&
      setSettings(script, { [name]: text }).length > 0
    )
      changes[name] = text;
  }
  const { plainModulus } = chosen.plan.settings;
  if (plainModulus && plainModulus !== settings.plainModulus) changes.plain_modulus = texts.plainModulus;
  return changes;
}

/** The settings that are written, with those in `freed` chosen anew. Null where that changes nothing, or nothing serves. */
export function rechoose(plan: Plan, compilation: Compilation, freed: Freed): Rechosen | null {
  const { settings, script } = plan;
  const chosen = chooseKeepingModulus(plan, compilation, freed);
  if (!chosen || !holdsOutputs(plan, chosen.parameters.plainModulus)) return null;
  const changes = changesFor(plan, chosen, freed);
  const edits = setSettings(script, changes);
  if (edits.length === 0) return null;
  const before = compilation.program?.parameters.plainModulus ?? writtenModulus(plan);
  const title = titleOf(changes);
  const keeps = settings.integers !== 'modular' || !before || before === chosen.parameters.plainModulus;
  return {
    chosen,
    fix: keeps
      ? { title, edits }
      : { title: `${title} (results are no longer modulo ${before})`, edits, weakens: true },
  };
}

/** Where no parameters reach the script's precision: the finest that some do, together with those. */
export function coarserPrecisionFixes(plan: Plan, compilation: Compilation): Fix[] {
  if (plan.settings.precision === undefined || isTiedToFiles(plan)) return [];
  const finest = finestOffer(plan);
  if (finest) return [finest.fix];
  const precision = surelyReached(plan)?.precision;
  if (precision === undefined) return [];
  const sizes = rechoose(plan.withSettings({ precision }), compilation, ALL_SIZES);
  const title = `Settle for a precision of ${precision}${sizes ? `, and u${sizes.fix.title.slice(1)}` : ''}`;
  const edits = [
    ...(sizes?.fix.edits ?? []),
    ...setSettings(plan.script, { precision: printNumber(precision) }),
  ];
  return [{ title, edits, weakens: true }];
}

/** The smallest change of the settings after which the noise model is content. */
export function parameterFixes(plan: Plan, compilation: Compilation, forAims: boolean): Fix[] {
  if (isTiedToFiles(plan)) return [];
  const written = (key: keyof Sizes): boolean => plan.settings.spans[SIZE_SETTINGS[key]] !== undefined;
  const { program, diagnostics } = compilation;
  const keepsPlainModulus =
    holdsOutputs(plan, program?.parameters.plainModulus ?? null) &&
    !diagnostics.some(({ code }) => code === 'no-batching');
  const promising = ATTEMPTS.filter((freed) => keepsPlainModulus || freed.includes('plainModulus'));
  const attempts = new Map(promising.map((freed) => [freed.filter(written).join(), freed]));
  const [reaching, near]: [Fix[], Fix[]] = [[], []];
  for (const [key, freed] of attempts) {
    const found = key === '' ? null : rechoose(plan, compilation, freed);
    if (!found) continue;
    if (forAims && !found.chosen.plan.reachesAims(found.chosen.parameters)) {
      // Each attempt frees more than the last, and so gets nearer.
      near.unshift({ ...found.fix, title: `${found.fix.title} (the aim itself is out of reach)` });
      continue;
    }
    // A smaller degree is a surprising cure for most things, and has fewer slots than the user asked for.
    if (!found.fix.weakens && found.chosen.parameters.degree >= (plan.settings.degree ?? 0))
      return [found.fix];
    reaching.push(found.fix);
  }
  return [...reaching, ...near]
    .toSorted((a, b) => Number(a.weakens ?? false) - Number(b.weakens ?? false))
    .slice(0, 1);
}
