import { type Diagnostic, Problem, START } from '../../formats/common/diagnostic.ts';
import { listed, shownScale } from '../../formats/common/words.ts';
import { primesAtLevel, slotCount } from '../../formats/parameters/facts.ts';
import type { KeyKind, Parameters } from '../../formats/parameters/model.ts';
import { bitLength, isDoublePrime } from '../../formats/parameters/primes.ts';
import { readKey } from '../../formats/seal/read.ts';
import { reporting } from '../front/problems.ts';
import { attached } from '../front/problems.ts';
import { namedKey } from '../front/settings/stored.ts';
import type { Plan } from '../plan.ts';
import type { Program } from '../program.ts';
import { levelOf, scaleOf } from '../steps/call.ts';
import { setSettings } from '../syntax/setting-edits.ts';

const KEY_SETTINGS = [
  ['secret', 'secret_key'],
  ['public', 'public_key'],
  ['relin', 'relin_keys'],
  ['galois', 'galois_keys'],
] as const satisfies readonly [KeyKind, string][];

/** With these settings left out, the parameters are those of the key. */
function adopting({ script, settings, files }: Plan, diagnostic: Diagnostic): Diagnostic {
  const mayAdopt = diagnostic.code === 'wrong-parameters' && !settings.fromKey && !settings.files.parameters;
  const key = mayAdopt && namedKey(settings, files);
  if (!key) return diagnostic;
  const edits = setSettings(script, { scheme: null, degree: null, coeff_modulus: null, plain_modulus: null });
  return { ...diagnostic, fixes: [{ title: `Use the parameters of "${key.name}"`, edits }] };
}

export function checkKeyFiles(plan: Plan, parameters: Parameters): Diagnostic[] {
  const { settings, files } = plan;
  const diagnostics: Diagnostic[] = [];
  for (const [kind, setting] of KEY_SETTINGS) {
    const [name, span = START] = [settings.files[kind], settings.spans[setting]];
    if (name !== undefined)
      reporting(diagnostics, span, () => readKey(name, attached(files, name, span), kind, parameters));
  }
  return diagnostics.map((diagnostic) => adopting(plan, diagnostic));
}

export function checkSlices({ outputs, parameters, values }: Program): Diagnostic[] {
  const slots = slotCount(parameters);
  return outputs
    .filter(
      ({ to, value }) =>
        to > slots && to > (values[value ?? -1]?.length ?? 0) && values[value ?? -1]?.kind !== 'broken',
    )
    .map(({ name, to, span }) =>
      new Problem(
        'value-out-of-range',
        `${name} has ${slots} slots at degree ${parameters.degree}, so a slice cannot run to ${to}.`,
      ).at(span),
    );
}

/** Each rescale divides by a prime. Where those differ from the scale, it drifts away with every product. */
export function checkScaleAgainstPrimes({ settings }: Plan, { parameters, steps }: Program): Diagnostic[] {
  const { scale } = parameters;
  const span = settings.spans.scale;
  if (scale === null || !span || !settings.spans.coeff_modulus) return [];
  const rescales = steps.filter((step) => step.op.startsWith('rescale') && step.status === 'ready');
  const isScale = (bits: number): boolean => Math.abs(bits - Math.log2(scale)) <= 1;
  const sizes = rescales.flatMap((step) => {
    const prime = primesAtLevel(parameters, levelOf(step) + 1).at(-1) ?? 0n;
    const bits = bitLength(prime);
    const servesTwoProducts = isDoublePrime(prime, scale) && isScale(Math.log2(scaleOf(step)));
    return isScale(bits) || servesTwoProducts ? [] : [bits];
  });
  const off = [...new Set(sizes)];
  if (off.length === 0) return [];
  const effect = off.some((bits) => bits > Math.log2(scale))
    ? 'shrinks the scale, and precision with it'
    : 'lets the scale grow, until it no longer fits';
  const message = `The scale is ${shownScale(scale)}, but rescales divide by primes of ${listed(off.map(String))} bits. Each product then ${effect}. Give the middle primes the size of the scale.`;
  return [{ code: 'thin-margin', severity: 'warning', span, message, fixes: [] }];
}
