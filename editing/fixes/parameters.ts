import type { Chosen } from '../../compiler/choice/choose.ts';
import { SIZE_KEYS, sizeTexts } from '../../compiler/choice/explain.ts';
import { holdsOutputs } from '../../compiler/choice/plain-modulus.ts';
import { chooseSurely } from '../../compiler/choice/reachable.ts';
import type { Compilation } from '../../compiler/compilation.ts';
import type { Plan } from '../../compiler/plan.ts';
import { SIZE_SETTINGS, type Sizes } from '../../compiler/settings/settings.ts';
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

function titleOf(changes: SettingChanges): string {
  const { degree, coeff_modulus: chain, plain_modulus: plain, scale } = changes;
  const primes = chain && (degree ? null : `the primes ${chain}`);
  const parts = [
    degree && `degree ${degree}`,
    primes,
    plain && `a plain modulus of ${plain}`,
    scale && `the scale ${scale}`,
  ];
  return `Use ${listed(parts.filter((part) => typeof part === 'string'))}`;
}

/** A result may hang on the parameters: a rotation wraps at the row's end, and modular integers at the plain modulus. */
function changesResults(plan: Plan, { program }: Compilation, { parameters }: Chosen): boolean {
  return plan.checked.outputs.some((output, index) => {
    const before = program?.outputs[index];
    const ran = program?.steps[before?.step ?? -1]?.status === 'ready';
    return (
      ran &&
      before?.expected &&
      plan.settings.integers === 'modular' &&
      plan.expected(output, parameters)?.join() !== before.expected.join()
    );
  });
}

/** The settings that are written, with those in `freed` chosen anew. Null where that changes nothing, or nothing serves. */
export function rechoose(plan: Plan, compilation: Compilation, freed: Freed): Rechosen | null {
  const { settings, script } = plan;
  const chosen = chooseSurely(plan.withSettings(Object.fromEntries(freed.map((key) => [key, undefined]))));
  if (!chosen || !holdsOutputs(plan, chosen.parameters.plainModulus)) return null;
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
  const edits = setSettings(script, changes);
  if (edits.length === 0) return null;
  return {
    chosen,
    fix: {
      title: titleOf(changes),
      edits,
      ...(changesResults(plan, compilation, chosen) && { weakens: true }),
    },
  };
}

/** The smallest change of the settings after which the noise model is content. */
export function parameterFixes(plan: Plan, compilation: Compilation): Fix[] {
  if (isTiedToFiles(plan)) return [];
  const written = (key: keyof Sizes): boolean => plan.settings.spans[SIZE_SETTINGS[key]] !== undefined;
  const { program, diagnostics } = compilation;
  const keepsPlainModulus =
    holdsOutputs(plan, program?.parameters.plainModulus ?? null) &&
    !diagnostics.some(({ code }) => code === 'no-batching');
  const promising = ATTEMPTS.filter((freed) => keepsPlainModulus || freed.includes('plainModulus'));
  const attempts = new Map(promising.map((freed) => [freed.filter(written).join(), freed]));
  const secondBest: Fix[] = [];
  for (const [key, freed] of attempts) {
    const found = key === '' ? null : rechoose(plan, compilation, freed);
    if (!found) continue;
    // A smaller degree is a surprising cure for most things, and has fewer slots than the user asked for.
    if (!found.fix.weakens && found.chosen.parameters.degree >= (plan.settings.degree ?? 0))
      return [found.fix];
    secondBest.push(found.fix);
  }
  return secondBest.toSorted((a, b) => Number(a.weakens ?? false) - Number(b.weakens ?? false)).slice(0, 1);
}
