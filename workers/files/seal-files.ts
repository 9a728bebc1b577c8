import { Problem } from '../../formats/common/diagnostic.ts';
import type { KeyKind, SealParameters } from '../../formats/parameters/model.ts';
import { describeFile } from '../../formats/seal/describe.ts';
import type { FileDescription, SealKind, StoredParameters } from '../../formats/seal/model.ts';
import { readKey, readValue } from '../../formats/seal/read.ts';
import type { SealContents, Surroundings } from './findings.ts';

const KEY_KINDS: readonly KeyKind[] = ['secret', 'public', 'relin', 'galois'];

/** The parameters that a file states, or that its keys were found to be made under. */
export function parametersIn({ objects }: FileDescription, stated: boolean): StoredParameters[] {
  return objects.flatMap(({ kind, parameters, scale }) => {
    if (!parameters?.complete || (kind === 'parameters') !== stated) return [];
    const { scheme, degree, primes, plainModulus } = parameters;
    return [{ scheme, degree, primes, plainModulus, scale: stated ? scale : null }];
  });
}

function fitsUnder(name: string, bytes: Uint8Array, parameters: SealParameters): boolean {
  return describeFile(name, bytes, parameters).objects.every((object) => object.fits);
}

function contentsUnder(
  name: string,
  bytes: Uint8Array,
  under: SealParameters,
  wanted?: SealKind,
): Pick<SealContents, 'description' | 'keys' | 'value'> {
  const found = describeFile(name, bytes, under);
  const objects = found.objects.map((object) =>
    wanted && object.alternative === wanted ? { ...object, kind: wanted, alternative: object.kind } : object,
  );
  const holds = (kind: SealKind): boolean => objects.some((object) => object.kind === kind);
  const value = holds('ciphertext') || holds('plaintext') ? readValue(name, bytes, under) : null;
  return {
    description: { ...found, objects },
    keys: KEY_KINDS.filter(holds).map((kind) => [kind, readKey(name, bytes, kind, under).bytes]),
    value: value && { kind: value.kind, length: value.length },
  };
}

/** `brought` are parameter files that came with it: the user means those, even where the script's fit too. */
export function examineSeal(
  name: string,
  bytes: Uint8Array,
  brought: StoredParameters[],
  { current, known, wanted }: Surroundings,
): SealContents {
  const description = describeFile(name, bytes);
  const plain = (parameters: SealParameters): StoredParameters => ({ ...parameters, scale: null });
  const candidates = [
    ...parametersIn(description, true),
    ...brought,
    ...[...(current ? [current] : []), ...known].map(plain),
    ...parametersIn(description, false),
  ];
  const under = candidates.find((parameters) => fitsUnder(name, bytes, parameters)) ?? null;
  const unusable = { kind: 'seal' as const, description, under: null, keys: [], value: null };
  try {
    // Where none fits, reading it under the script's parameters fails with the reason.
    const tried = under ?? current;
    if (tried)
      return {
        kind: 'seal',
        under: under ?? plain(tried),
        problem: null,
        ...contentsUnder(name, bytes, tried, wanted),
      };
    return {
      ...unusable,
      problem: 'Its parameters are not known here. Add the parameters file that goes with it.',
    };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const cure = error.code === 'wrong-parameters' ? ' Add it together with its parameters file.' : '';
    return { ...unusable, problem: error.message + cure };
  }
}
