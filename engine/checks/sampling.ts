import { stepsOfOutput } from '../../compiler/outputs.ts';
import type { Frame, Program, Step } from '../../compiler/program.ts';

/** How many coefficients' worth of the compiler's own steps are decrypted in one line. */
const READ_COEFFICIENTS = 16 * 8192;
/** Likewise for noise budgets, which need no twin. */
const MEASURED_COEFFICIENTS = 128 * 8192;

/** The steps that every run checks. Blame and inspection decrypt others as they need them. */
export interface Sample {
  /** Decrypted, and held against their twins. */
  read: Set<number>;
  /** BFV, BGV: their noise budgets are taken. */
  measured: Set<number>;
}

/** The user's calls, and of each line's other steps some that lie evenly apart. */
function thinned({ steps, parameters }: Program, coefficients: number): number[] {
  const ciphertexts = steps.filter((step) => step.result.kind === 'ciphertext');
  const lines = Map.groupBy(ciphertexts, (step) => (isWritten(step) ? -1 : step.value));
  return [...lines].flatMap(([value, line]) => {
    const stride = value < 0 ? 1 : Math.ceil((line.length * parameters.degree) / coefficients);
    return line.filter((_, index) => (line.length - 1 - index) % stride === 0).map(({ id }) => id);
  });
}

export function isWritten({ reason, group }: Step): boolean {
  return reason === null && group === null;
}

/** The last step of each layer of a model. */
function layerEnds({ steps, groups }: Program): Iterable<number> {
  const ends = new Map<Frame, number>();
  for (const { id, group } of steps) {
    const layer = groups[group ?? -1]?.within.findLast(({ kind }) => kind === 'layer');
    if (layer) ends.set(layer, id);
  }
  return ends.values();
}

/** Under BFV and BGV the budgets tell most. CKKS has none, so more of its steps are read. */
export function sampleOf(program: Program): Sample {
  const { parameters, steps, values, outputs } = program;
  const results = [...[...values, ...outputs].flatMap(({ step }) => step ?? []), ...layerEnds(program)];
  if (parameters.scheme === 'ckks')
    return { read: new Set([...results, ...thinned(program, READ_COEFFICIENTS)]), measured: new Set() };
  const unsafe = steps.filter(({ op }) => op.startsWith('mod_reduce')).map(({ id }) => id);
  const read = new Set([...results, ...unsafe]);
  const shown = outputs.flatMap((output) => stepsOfOutput(program, output));
  return { read, measured: new Set([...read, ...shown, ...thinned(program, MEASURED_COEFFICIENTS)]) };
}
