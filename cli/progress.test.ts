import { expect, test, vi } from 'vitest';
import { withProgress } from './progress.ts';

test.each([
  [true, ['\r\u001B[KComputing 2 of 3,000: y', '\r\u001B[K']],
  [false, []],
])('a long run shows progress only in a terminal (%s), and erases it', async (isTTY, wanted) => {
  const written: string[] = [];
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  await withProgress(
    async (listen) => {
      for (const [done, ms] of [100, 900, 910].entries()) {
        now.mockReturnValue(ms);
        listen({ kind: 'progress', phase: 'steps', done, total: 3000, what: 'y' });
      }
    },
    { isTTY, columns: 80, write: (text) => written.push(text) },
  );
  now.mockRestore();
  expect(written).toEqual(wanted);
});
