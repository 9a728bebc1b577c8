import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import * as z from 'zod/mini';
import { tool } from '../scripts/native/toolchain.ts';
import { insist } from './measure.ts';

const answer = z.object({ ms: z.number(), values: z.optional(z.array(z.number())) });

export interface Peer extends Disposable {
  ask(request: object): Promise<z.infer<typeof answer>>;
}

/** A program in peers/, which times itself. It takes and gives a line of JSON at a time. */
export function startPeer(file: string): Peer {
  const python = spawn(tool('python'), ['-B', join(import.meta.dirname, 'peers', file)], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const lines = createInterface({ input: python.stdout })[Symbol.asyncIterator]();
  return {
    async ask(request) {
      python.stdin.write(`${JSON.stringify(request)}\n`);
      const line = await lines.next();
      insist(line.done !== true, `${file} answers`);
      return z.parse(answer, JSON.parse(line.value));
    },
    [Symbol.dispose]: () => python.stdin.end(),
  };
}
