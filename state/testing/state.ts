import { compile } from '../../compiler/compile.ts';
import { estimate } from '../../engine/estimate.ts';
import type { Files } from '../../formats/common/values.ts';
import type { Analysis } from '../../workers/analysis.ts';
import type { Workers } from '../../workers/workers.ts';
import { State } from '../state.ts';

export function analysisOf(text: string, given: Files): Analysis {
  const { files: _, ...compiled } = compile(text, given);
  const { program } = compiled;
  return { ...compiled, text, compiled, pin: null, advice: null, estimate: program && estimate(program) };
}

/** A state of its own. It has only the workers that the test gives it. */
export function freshState(workers: Partial<Record<keyof Workers, unknown>> = {}) {
  const idle = { stop() {}, end() {} };
  const defaults = {
    compiler: () => idle,
    engine: () => idle,
    files: () => Promise.reject(new Error('No worker.')),
  };
  return new State({ ...defaults, owner: idle, evaluator: idle, ...workers } as Workers);
}
