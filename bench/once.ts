// One script in a process of its own, so that no cache is warm and the peak of memory is this script's.
// node once.ts compile|run MODULE SCRIPT
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

export interface Outcome {
  /** CPU time of the main thread. */
  ms: number;
  peakBytes: number;
  /** Whether it compiled, or ran right. */
  succeeded: boolean;
}

type Entry = typeof import('../compiler/compile.ts') & typeof import('../engine/engine.ts');

const [action, module = '', script = ''] = process.argv.slice(2);
const { compile, createEngine } = (await import(pathToFileURL(module).href)) as Entry;
const text = readFileSync(script, 'utf8');

async function act(): Promise<boolean> {
  if (action === 'compile')
    return compile(text, new Map()).diagnostics.every(({ severity }) => severity !== 'error');
  const report = await createEngine().run({ text, files: new Map(), keys: null });
  return report?.outputs[0] !== undefined && report.outputs.every(({ status }) => status === 'correct');
}

const before = process.threadCpuUsage();
const succeeded = await act();
const { user, system } = process.threadCpuUsage(before);
const outcome: Outcome = {
  ms: (user + system) / 1000,
  peakBytes: 1024 * process.resourceUsage().maxRSS,
  succeeded,
};
console.log(JSON.stringify(outcome));
