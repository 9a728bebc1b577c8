import { START } from '../../../formats/common/diagnostic.ts';
import type { Files } from '../../../formats/common/values.ts';
import { bitLength } from '../../../formats/parameters/primes.ts';
import type { StoredParameters } from '../../../formats/seal/model.ts';
import { parametersOfKey, readParameters } from '../../../formats/seal/read.ts';
import type { SettingName } from '../../compilation.ts';
import { plainModulusOf, primesOf } from './resolve.ts';
import { attached, problem } from '../problems.ts';
import type { Settings } from './settings.ts';

function firstConflict(settings: Settings, stored: StoredParameters): [SettingName, string] | null {
  const { scheme, degree, primes, plainModulus } = stored;
  const { coeffModulus, security } = settings;
  if ((settings.scheme ?? scheme) !== scheme) return ['scheme', scheme];
  if ((settings.degree ?? degree) !== degree) return ['degree', String(degree)];
  if (coeffModulus && primesOf(coeffModulus, degree, security).join() !== primes.join())
    return ['coeff_modulus', `primes of [${primes.map(bitLength).join(', ')}] bits`];
  const differs =
    settings.plainModulus &&
    plainModulus !== null &&
    plainModulusOf(settings.plainModulus, degree) !== plainModulus;
  return differs ? ['plain_modulus', String(plainModulus)] : null;
}

function filledFrom(settings: Settings, stored: StoredParameters): Settings {
  const { scheme, degree, primes, plainModulus, scale } = stored;
  return {
    ...settings,
    scheme,
    degree,
    coeffModulus: primes,
    plainModulus: plainModulus === null ? undefined : { value: plainModulus },
    scale: settings.scale ?? scale ?? undefined,
  };
}

/** The first key file that the script names, where its parameters can be told from it. */
export function namedKey(
  { files: named }: Settings,
  files: Files,
): { name: string; stored: StoredParameters } | null {
  const name = named.secret ?? named.public ?? named.relin ?? named.galois;
  const bytes = name === undefined ? undefined : files.get(name);
  const stored = bytes && parametersOfKey(bytes);
  return name !== undefined && stored ? { name, stored } : null;
}

/** A key serves one set of parameters only, so no others could be chosen. */
function withKeyParameters(settings: Settings, files: Files): Settings {
  const { degree, coeffModulus, plainModulus, scheme } = settings;
  const isComplete = scheme && degree && coeffModulus && (plainModulus !== undefined || scheme === 'ckks');
  const key = isComplete ? null : namedKey(settings, files);
  if (!key || firstConflict(settings, key.stored)) return settings;
  return { ...filledFrom(settings, key.stored), fromKey: { name: key.name, written: settings } };
}

/** The settings with those of the `parameters` file filled in, or else those of a key file. */
export function withStoredParameters(settings: Settings, files: Files): Settings {
  const name = settings.files.parameters;
  if (name === undefined) return withKeyParameters(settings, files);
  const stored = readParameters(name, attached(files, name, settings.spans.parameters ?? START));
  const conflict = firstConflict(settings, stored);
  if (conflict) {
    const [setting, held] = conflict;
    throw problem(
      'wrong-parameters',
      settings.spans[setting] ?? START,
      `${setting} disagrees with "${name}", which has ${held}. Remove this line to use the file's.`,
    );
  }
  return filledFrom(settings, stored);
}
