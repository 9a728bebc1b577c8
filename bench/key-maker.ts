// One of the threads of rows/threads.ts. As a worker, it makes Galois keys under a given secret key and sends them.
import { parentPort } from 'node:worker_threads';
import type { GaloisKeys, KeyGenerator } from 'node-seal';
import { Context } from '../engine/seal/context.ts';
import { loadSeal } from '../engine/seal/load.ts';
import type { SealParameters } from '../formats/parameters/model.ts';

export interface KeyOrder {
  parameters: SealParameters;
  secret: Uint8Array;
  steps: readonly number[];
  /** How many of the steps either thread has begun, in shared memory. */
  begun: Int32Array;
}

export function* keysInTurn(generator: KeyGenerator, { steps, begun }: KeyOrder): Generator<GaloisKeys> {
  for (let step; (step = steps[Atomics.add(begun, 0, 1)]) !== undefined;)
    yield generator.createGaloisKeysWithSteps(Int32Array.of(step));
}

async function serve(order: KeyOrder): Promise<void> {
  const context = new Context(await loadSeal(), order.parameters, false);
  const secret = new context.seal.SecretKey();
  secret.loadFromArray(context.handle, order.secret);
  for (const key of keysInTurn(new context.seal.KeyGenerator(context.handle, secret), order)) {
    const bytes = context.save(key);
    key.delete();
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- a copy out of SEAL's heap is never shared
    parentPort?.postMessage(bytes, [bytes.buffer as ArrayBuffer]);
  }
}

parentPort?.on('message', (order: KeyOrder) => void serve(order));
