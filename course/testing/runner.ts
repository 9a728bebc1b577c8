import { compile } from '../../compiler/compile.ts';
import { createEngine } from '../../engine/engine.ts';

/** What the page's workers do, in this process. */
export function runnerOn(files = new Map()) {
  const engine = createEngine();
  return {
    compile: async (text) => compile(text, files),
    run: (text) => engine.run({ text, files, keys: null }),
    [Symbol.dispose]: () => engine.dispose(),
  };
}
