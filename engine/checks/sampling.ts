import type { Program, Step } from '../../compiler/program.ts';

/** How many coefficients' worth of the compiler's own steps are decrypted in one line. */
const SAMPLED_COEFFICIENTS = 16 * 8192;

function sampleOf(steps: readonly Step[], degree: number): Step[] {
  const stride = Math.ceil((steps.length * degree) / SAMPLED_COEFFICIENTS);
  return steps.filter((_, index) => index % stride === stride - 1);
}

/**
 * The steps that every run decrypts; blame and inspection decrypt others as they need them. Under BFV and BGV
 * the budget of each step tells most. CKKS has none, so the user's calls and a sample of the compiler's are read.
 */
export function stepsToRead({ parameters, steps, values }: Program): Set<number> {
  const results = values.flatMap((value) => value.step ?? []);
  const ciphertexts = steps.filter((step) => step.result.kind === 'ciphertext');
  if (parameters.scheme !== 'ckks') {
    const unsafe = ciphertexts.filter((step) => step.op.startsWith('mod_reduce'));
    return new Set([...results, ...unsafe.map((step) => step.id)]);
  }
  const written = ciphertexts.filter((step) => step.reason === null);
  const made = Map.groupBy(
    ciphertexts.filter((step) => step.reason !== null),
    (step) => step.value,
  );
  const sampled = [...made.values()].flatMap((line) => sampleOf(line, parameters.degree));
  return new Set([...results, ...[...written, ...sampled].map((step) => step.id)]);
}
