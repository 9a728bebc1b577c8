import { printList, printScale } from '../../compiler/syntax/print.ts';
import { setSettings, type SettingChanges } from '../../compiler/syntax/setting-edits.ts';
import type { Parameters, SealParameters } from '../../formats/parameters/model.ts';
import { bitLength, largestPrimes } from '../../formats/parameters/primes.ts';
import { defaultPrimes } from '../../formats/parameters/tables.ts';
import type { StoredParameters } from '../../formats/seal/model.ts';
import { editScript } from '../script.ts';
import type { State } from '../state.ts';

/** Hands every choice back to the compiler. What the user asks of the result (security, precision) stays. */
export const ALL_AUTO: SettingChanges = {
  degree: null,
  coeff_modulus: null,
  plain_modulus: null,
  scale: null,
  parameters: null,
};

export function changeSettings(state: State, changes: SettingChanges, group?: string): void {
  editScript(state, setSettings(state.script.getState().script, changes), { group });
}

/** Whether SEAL finds exactly these primes from their sizes. */
function comeFromSizes(degree: number, primes: readonly bigint[]): boolean {
  return [...Map.groupBy(primes, bitLength)].every(
    ([bits, same]) => largestPrimes(degree, bits, same.length).toReversed().join() === same.join(),
  );
}

/** The shortest settings that give exactly these parameters, where the script asks for this security. */
export function settingsFor(
  parameters: SealParameters & Partial<Pick<StoredParameters, 'scale'>>,
  security: Parameters['security'],
): SettingChanges {
  const { scheme, degree, primes, plainModulus, scale } = parameters;
  const list = printList(comeFromSizes(degree, primes) ? primes.map(bitLength) : primes);
  const common = {
    scheme,
    degree: String(degree),
    coeff_modulus: defaultPrimes(degree, security).join() === primes.join() ? 'default' : list,
    parameters: null,
  };
  if (scheme === 'ckks' || plainModulus === null)
    return { ...common, plain_modulus: null, integers: null, ...(scale && { scale: printScale(scale) }) };
  const plain = comeFromSizes(degree, [plainModulus])
    ? `${bitLength(plainModulus)} bits`
    : String(plainModulus);
  return { ...common, plain_modulus: plain, scale: null, precision: null, resolution: null };
}

export function parametersOfFingerprint(fingerprint: string): SealParameters {
  const [scheme, degree, primes = '', plain = '0'] = fingerprint.split('/');
  return {
    scheme: scheme === 'ckks' || scheme === 'bgv' ? scheme : 'bfv',
    degree: Number(degree),
    primes: primes.split(',').map(BigInt),
    plainModulus: plain === '0' ? null : BigInt(plain),
  };
}
