import type { Output, Program } from '../../compiler/program.ts';
import { hasBatching, modulusBits, slotCount, topLevel } from '../../formats/parameters/facts.ts';
import { integerBounds } from '../../formats/parameters/integers.ts';
import type { Parameters } from '../../formats/parameters/model.ts';
import { maxModulusBits } from '../../formats/parameters/tables.ts';

function holds(parameters: Parameters): string {
  const { scheme, degree, plainModulus, integers, scale } = parameters;
  const start = `${scheme.toUpperCase()} at degree ${degree}: a ciphertext holds`;
  if (plainModulus === null) {
    const scaleBits = Math.round(Math.log2(scale ?? 1));
    const rooms = Array.from(
      { length: topLevel(parameters) + 1 },
      (_, level) => modulusBits(parameters, level) - scaleBits - 1,
    );
    // Several small primes may hold a result together.
    const level = Math.max(
      0,
      rooms.findIndex((room) => room >= 0),
    );
    const place = level === 0 ? 'the last level' : `level ${level}, the last of use,`;
    return (
      `${start} ${slotCount(parameters)} real numbers, approximately. At a scale of about 2^${scaleBits}, ` +
      `${place} has room for values up to about 2^${rooms[level]}; larger ones turn into garbage, with no error.`
    );
  }
  const [low, high] = integerBounds(plainModulus, integers);
  const content = hasBatching(parameters)
    ? `${degree} integers, in two rows of ${degree / 2}`
    : `a polynomial of ${degree} coefficients (this plain modulus allows no batching)`;
  const wrapping = integers === 'modular' ? 'wrap around, as intended' : 'wrap around in SEAL, with no error';
  return `${start} ${content}. Results outside [${low}, ${high}] ${wrapping}.`;
}

function chain(parameters: Parameters): string {
  const { degree, security } = parameters;
  const bits = modulusBits(parameters);
  const safety =
    security === 'none'
      ? `The coefficient modulus has ${bits} bits, and its SECURITY IS NOT CHECKED.`
      : `The coefficient modulus has ${bits} of the ${maxModulusBits(degree, security)} bits that ${security}-bit security allows.`;
  const top = topLevel(parameters);
  const levels =
    top === 0
      ? 'There is a single level, so no rescaling or modulus switching.'
      : `A fresh ciphertext is at level ${top}, and each rescale or modulus switch goes one down, to 0.`;
  return `${safety} ${levels}`;
}

/** What the parameters can hold. It tells nothing about the data, so the server has it too. */
export function capacityOf(parameters: Parameters): string[] {
  return [holds(parameters), chain(parameters)];
}

function rounded(error: number): string {
  return error.toExponential(1);
}

/** What can be said of the results while the inputs keep to their ranges. The server is not told. */
export function accuracyOf(
  { outputs, steps, parameters, assumptions }: Program,
  labels: readonly Output[],
): string[] {
  if (parameters.scheme === 'ckks') {
    const promise = assumptions.some(({ from }) => from === 'samples')
      ? 'is forecast, from the samples, to be'
      : 'is';
    return outputs
      .filter((output) => !labels.includes(output))
      .flatMap(({ name, step, bound, tolerance }) => {
        if (step === null) return [];
        if (!Number.isFinite(bound)) return `No bound is known for the error of ${name}.`;
        return `The whole error of ${name}, approximations included, ${promise} under ${rounded(bound)}. The script allows ${rounded(tolerance)}.`;
      });
  }
  const budget = Math.min(...outputs.flatMap(({ step }) => steps[step ?? -1]?.forecast.budget ?? []));
  if (!Number.isFinite(budget) || budget < 1) return [];
  return [
    `Results are exact. The noise model expects ${Math.floor(budget)} bits of noise budget or more to be left.`,
  ];
}
