// What a second worker could save. Keys are the part of a run that is easiest to share out, and MNIST has the most.
import { on } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { compile } from '../../compiler/compile.ts';
import type { Program } from '../../compiler/program.ts';
import { Context } from '../../engine/seal/context.ts';
import { loadSeal } from '../../engine/seal/load.ts';
import { keysInTurn } from '../key-maker.ts';
import { insist, inTurns, timeLine } from '../measure.ts';
import type { Row } from '../row.ts';
import { filesOf, mnist } from '../tasks.ts';

/** Wall time from the secret key until one instance has all Galois keys. */
async function makeKeys({ parameters, keys }: Program, second: Worker | null): Promise<number> {
  const context = new Context(await loadSeal(), parameters, true);
  const generator = new context.seal.KeyGenerator(context.handle);
  const start = performance.now();
  const begun = new Int32Array(new SharedArrayBuffer(4));
  const order = { parameters, secret: context.save(generator.secretKey()), steps: keys.galoisSteps, begun };
  second?.postMessage(order, []);
  let missing = order.steps.length - [...keysInTurn(generator, order)].length;
  for await (const [bytes] of second && missing > 0 ? on(second, 'message') : []) {
    insist(bytes instanceof Uint8Array, 'the second thread sends keys');
    new context.seal.GaloisKeys().loadFromArray(context.handle, bytes);
    if ((missing -= 1) === 0) break;
  }
  return performance.now() - start;
}

export const threads: Row = async ({ rounds }) => {
  const task = mnist();
  const { program } = compile([`precision: ${task.precision}`, ...task.script].join('\n'), filesOf(task));
  insist(program !== null, 'the network compiles');
  await using second = new Worker(join(import.meta.dirname, '../key-maker.ts'), { execArgv: [] });
  const times = await inTurns(rounds, [() => makeKeys(program, second), () => makeKeys(program, null)]);
  return [timeLine("MNIST's keys, two threads", times, 'one:', null)];
};
