import type { Compilation } from '../../compiler/compilation.ts';
import { compile } from '../../compiler/compile.ts';
import { prepare } from '../../compiler/plan.ts';
import { applyEdits, type Fix, isError } from '../../formats/common/diagnostic.ts';
import { counted } from '../../formats/common/words.ts';
import { ciphertextBytes } from '../../formats/parameters/facts.ts';
import { Meaning } from './meaning.ts';
import { ALL_SIZES, isTiedToFiles, rechoose } from './parameters.ts';

/** Where the script's own parameters are larger than it needs: what smaller ones would save. */
export function smallerParameters(compilation: Compilation): { message: string; fix: Fix } | null {
  const { program, diagnostics, script, files } = compilation;
  if (!program || program.outputs.length === 0 || diagnostics.some(isError)) return null;
  const { plan } = prepare(script, files);
  const { degree, coeffModulus, integers } = plan.settings;
  if (isTiedToFiles(plan) || (!degree && !coeffModulus)) return null;
  const smaller = rechoose(
    plan,
    compilation,
    integers === 'modular' ? ['degree', 'coeffModulus'] : ALL_SIZES,
  );
  if (!smaller || smaller.fix.weakens) return null;
  const { parameters } = smaller.chosen;
  const share = ciphertextBytes(parameters) / ciphertextBytes(program.parameters);
  if (
    share > 0.76 ||
    new Meaning(compilation).changeIn(compile(applyEdits(script.text, smaller.fix.edits), files))
  )
    return null;
  const message = `Degree ${parameters.degree} with ${counted(parameters.primes.length, 'prime')} would serve this script. Ciphertexts would be ${Math.round(100 * (1 - share))}% smaller, and steps quicker by about as much.`;
  return { message, fix: smaller.fix };
}
