import type { Json } from '../../engine/json.ts';
import { Problem } from '../../formats/common/diagnostic.ts';
import { formatBytes } from '../../formats/common/units.ts';
import { counted, shownScale } from '../../formats/common/words.ts';
import { bitLength } from '../../formats/parameters/primes.ts';
import type { FileDescription, ObjectDescription, SourceParameters } from '../../formats/seal/model.ts';
import { describeParameters, KIND_NAMES } from '../../formats/seal/words.ts';
import { table } from '../text.ts';

export type Finding = { path: string } & (
  | { error: Error }
  /** `under` is the file whose parameters it was held against. */
  | { file: FileDescription; under: string | null }
  | { format: string; about: string[]; facts?: Record<string, Json> }
);

const WRAPPERS = {
  none: null,
  'pyfhel-context': 'a Pyfhel context',
  'tenseal-context': 'a TenSEAL context',
  'tenseal-vector': 'a TenSEAL vector',
} as const;

const SHOWN_OBJECTS = 20;

function kindOf({ kind, alternative }: ObjectDescription): string {
  return (
    KIND_NAMES[kind] + (alternative ? `, or else ${KIND_NAMES[alternative]} (the parameters would tell)` : '')
  );
}

function originOf({ parameters, degree, primeCount }: ObjectDescription): string {
  if (parameters) return describeParameters(parameters);
  return degree === null
    ? 'not stated in it'
    : `unknown, but for degree ${degree} and ${counted(primeCount ?? 0, 'prime')}`;
}

function formOf({ level, size, length, scale, ntt, kind }: ObjectDescription): string {
  const isValue = kind === 'plaintext' || kind === 'ciphertext';
  const facts = [
    level !== null && `level ${level}`,
    size !== null && counted(size, 'part'),
    length !== null && counted(length, 'value'),
    scale !== null && `scale ${shownScale(scale)}`,
    isValue && ntt && 'NTT form',
  ];
  return facts.filter(Boolean).join(', ');
}

function rotationsOf({ galoisSteps, galoisElements }: ObjectDescription): string {
  const steps = galoisSteps.map((step) => (step === 0 ? '0 (column swap or conjugation)' : String(step)));
  const others = galoisElements.length - galoisSteps.length;
  return [...steps, ...(others > 0 ? [counted(others, 'other Galois element')] : [])].join(', ');
}

function objectRows(object: ObjectDescription, under: string | null): string[][] {
  const { kind, version, compression, seeded, storedBytes, unpackedBytes, fits } = object;
  const packing =
    compression === 'none' ? 'not compressed' : `${compression}, ${formatBytes(unpackedBytes)} unpacked`;
  const rows = [
    [kind === 'parameters' ? 'settings' : 'made under', originOf(object)],
    ['primes', kind === 'parameters' ? (object.parameters?.primes.join(', ') ?? '') : ''],
    [
      'fits',
      under === null || kind === 'parameters'
        ? ''
        : `${fits ? 'yes:' : 'NO: these are not'} the parameters in ${under}`,
    ],
    ['form', formOf(object)],
    ['rotations', rotationsOf(object)],
    ['saved', `SEAL ${version}, ${formatBytes(storedBytes)}, ${packing}${seeded ? ', seeded' : ''}`],
  ];
  return rows.filter(([, text]) => text !== '');
}

function sealLines(
  path: string,
  { objects, encoding, wrapper }: FileDescription,
  under: string | null,
): string[] {
  const [first] = objects;
  const alone = objects.length === 1 && wrapper === 'none' ? first : undefined;
  const what = alone ? kindOf(alone) : (WRAPPERS[wrapper] ?? `${objects.length} SEAL objects`);
  const rowsOf = (object: ObjectDescription, indent: string): string[] =>
    table(objectRows(object, under === path ? null : under)).map((line) => indent + line);
  const shown = objects.slice(0, SHOWN_OBJECTS);
  return [
    `${path}: ${what}${{ binary: '', base64: ', in base64', armoured: ', in armoured base64' }[encoding]}`,
    ...shown.flatMap((object) =>
      alone ? rowsOf(object, '  ') : [`  ${kindOf(object)}`, ...rowsOf(object, '    ')],
    ),
    ...(objects.length > shown.length ? [`  ... and ${objects.length - shown.length} more`] : []),
  ];
}

export function findingLines(finding: Finding): string[] {
  if ('file' in finding) return sealLines(finding.path, finding.file, finding.under);
  if ('about' in finding) return finding.about.with(0, `${finding.path}: ${finding.about[0]}`);
  const { error } = finding;
  return [`error${error instanceof Problem ? ` ${error.code}` : ''}: ${error.message}`];
}

function originJson({ scheme, degree, primes, plainModulus, complete, preset }: SourceParameters): Json {
  return {
    scheme,
    degree,
    coeff_bits: primes.map(bitLength),
    coeff_modulus: primes.map(String),
    plain_modulus: plainModulus === null ? null : String(plainModulus),
    complete,
    default_for_security: preset,
  };
}

function objectJson(object: ObjectDescription): Json {
  const { storedBytes, unpackedBytes, primeCount, galoisSteps, galoisElements, parameters, ...same } = object;
  return {
    ...same,
    stored_bytes: storedBytes,
    unpacked_bytes: unpackedBytes,
    prime_count: primeCount,
    galois_steps: galoisSteps,
    galois_elements: galoisElements,
    parameters: parameters && originJson(parameters),
  };
}

export function findingJson(finding: Finding): Json {
  const { path: file } = finding;
  if ('about' in finding)
    return {
      file,
      format: finding.format,
      about: finding.about.map((line) => line.trim()),
      ...finding.facts,
    };
  if ('error' in finding) {
    const { error } = finding;
    return {
      file,
      error: { code: error instanceof Problem ? error.code : 'bad-file', message: error.message },
    };
  }
  const { bytes, encoding, wrapper, objects } = finding.file;
  return {
    file,
    format: 'seal',
    bytes,
    encoding,
    wrapper,
    held_against: finding.under,
    objects: objects.map(objectJson),
  };
}
