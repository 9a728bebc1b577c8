import type { Compilation } from '../../compiler/compilation.ts';
import { compile } from '../../compiler/compile.ts';
import { fitsInMemory } from '../../compiler/memory/total.ts';
import { prepare } from '../../compiler/plan.ts';
import { applyEdits, type Fix, isError } from '../../formats/common/diagnostic.ts';
import { clientFixes } from './client.ts';
import { coarserPrecisionFixes, parameterFixes } from './parameters.ts';

/** For a script that compiles, and is too large to run. */
export function memoryFixes(compilation: Compilation): Fix[] {
  const { script, files } = compilation;
  const { plan } = prepare(script, files);
  const cures = ({ edits }: Fix): boolean => {
    const { program, diagnostics } = compile(applyEdits(script.text, edits), files);
    return program !== null && !diagnostics.some(isError) && fitsInMemory(program);
  };
  const smaller = parameterFixes(plan, compilation, false).filter(cures);
  if (smaller.length > 0) return smaller;
  return [...coarserPrecisionFixes(plan, compilation), ...clientFixes(compilation)].filter(cures);
}
