import { counted, shown } from '../../../formats/common/words.ts';
import { modulusBits } from '../../../formats/parameters/facts.ts';
import type { Parameters } from '../../../formats/parameters/model.ts';
import { bitLength } from '../../../formats/parameters/primes.ts';
import { QUICK_PRIME_BITS } from '../../../formats/parameters/speed.ts';
import { maxModulusBits } from '../../../formats/parameters/tables.ts';
import type { Choice, SettingName } from '../../compilation.ts';
import { SIZE_SETTINGS, type Sizes } from '../../front/settings/settings.ts';
import type { Plan } from '../../plan.ts';
import { printList, printScale } from '../../syntax/print.ts';
import { type Chosen, slotsNeeded } from './choose.ts';
import type { FullSizes } from '../../front/settings/resolve.ts';

/** As a script would write them. */
export function sizeTexts({
  degree,
  coeffModulus,
  plainModulus,
  scale,
}: FullSizes): Record<keyof Sizes, string | undefined> {
  return {
    degree: String(degree),
    coeffModulus: coeffModulus === 'default' ? 'default' : printList(coeffModulus),
    plainModulus:
      plainModulus && ('bits' in plainModulus ? `${plainModulus.bits} bits` : String(plainModulus.value)),
    scale: scale === undefined ? undefined : printScale(scale),
  };
}

export const SIZE_KEYS: readonly (keyof Sizes)[] = ['degree', 'coeffModulus', 'plainModulus', 'scale'];

function whyDegree(plan: Plan, { parameters, need }: Chosen): string {
  const { degree, scheme } = parameters;
  const slots = slotsNeeded(plan);
  if (slots > (scheme === 'ckks' ? degree / 4 : degree / 2))
    return `${slots} values need the slots of degree ${degree}.`;
  if (plan.settings.coeffModulus)
    return `The smallest degree that is secure with this modulus of ${modulusBits(parameters)} bits, and serves.`;
  if (!need) return 'The degree that comes nearest to serving this script.';
  if (need.bits === -Infinity) return 'Nothing is encrypted yet, so the smallest degree serves.';
  const keys = parameters.primes.length > 1 ? ' and a special prime' : '';
  return `With ${need.cause}, the script needs about ${Math.ceil(need.bits)} bits${keys}, so degree ${degree}, which allows ${maxModulusBits(degree, parameters.security === 'none' ? 128 : parameters.security)}.`;
}

function whyChain({ scheme, primes }: Parameters): string {
  const shape =
    primes.length === 1
      ? 'One prime is enough, as nothing is relinearized or rotated.'
      : `${counted(primes.length - 1, 'prime')} for data and one for keys: the fewest that serve, as each costs time.`;
  const isQuick = primes.every((prime) => bitLength(prime) <= QUICK_PRIME_BITS);
  return `${shape}${isQuick ? ` None has over ${QUICK_PRIME_BITS} bits, as larger ones are slower.` : ''} Spare bits go to ${scheme === 'ckks' ? 'precision and headroom' : 'the noise budget'}.`;
}

function whyPlainModulus({ parameters, largest }: Chosen): string {
  const bits = bitLength(parameters.plainModulus ?? 0n);
  if (parameters.integers === 'modular')
    return `Arithmetic is modulo this ${bits}-bit batching prime. Pin it, as the results depend on it.`;
  return `Values reach ${shown(Math.ceil(largest))} over the inputs' ranges, and this is the smallest size of batching prime that holds them.`;
}

function howNear({ plan, parameters, sure }: Chosen): string {
  const targets = plan.precisions(parameters);
  const missed = plan.accuracies(parameters).flatMap(({ aim }, index) => {
    const target = targets[index] ?? aim;
    return target > aim
      ? [`${plan.checked.outputs[index]?.name} to within ${shown(target)}, not ${shown(aim)}`]
      : [];
  });
  if (!sure || missed.length === 0) return '';
  return ` The aim is out of reach: over the inputs' ranges this gives ${missed.slice(0, 3).join('; ')}. Set a precision to ask for more.`;
}

export function explainChoices(plan: Plan, chosen: Chosen, schemeWhy: string | null): Choice[] {
  const { fromKey } = plan.settings;
  const written = fromKey?.written ?? plan.settings;
  const ofKey = fromKey && `"${fromKey.name}" was made under it, and serves no other.`;
  const texts = sizeTexts(chosen.sizes);
  const reasons: Record<keyof Sizes, string> = {
    degree: whyDegree(plan, chosen),
    coeffModulus: whyChain(chosen.parameters),
    plainModulus: whyPlainModulus(chosen),
    scale: plan.settings.coeffModulus
      ? 'As near to the primes that rescales divide by as leaves room for the values.'
      : 'As fine as the modulus has room for, with the largest value on top.',
  };
  const sizes = SIZE_KEYS.flatMap((key): Choice[] => {
    const [text, setting]: [string | undefined, SettingName] = [texts[key], SIZE_SETTINGS[key]];
    if (text === undefined || written[key] !== undefined) return [];
    return [{ setting, text, why: ofKey && plan.settings[key] !== undefined ? ofKey : reasons[key] }];
  });
  if (sizes[0]) sizes[0].why += howNear(chosen);
  const why = written.scheme ? null : (ofKey ?? schemeWhy);
  return why === null ? sizes : [{ setting: 'scheme', text: plan.scheme, why }, ...sizes];
}
