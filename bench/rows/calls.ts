import type { Page } from '@playwright/test';
import { formatRatio, formatTime } from '../../formats/common/units.ts';
import { withPage } from '../browser.ts';
import type { CallRequest } from '../harness/calls.ts';
import { geometricMean, inTurns, timeLine } from '../measure.ts';
import { type Peer, startPeer } from '../python.ts';
import type { Line, Row } from '../row.ts';

const EIGHT = ['encode', 'encrypt', 'add', 'multiply', 'relinearize', 'rescale', 'rotate', 'decrypt'];
const BATCH_MS = 30;

type Setting = Pick<CallRequest, 'scheme' | 'bits'> & { calls: string[]; builds: CallRequest['build'][] };

/** The geometric mean over the calls: of native SEAL, and then of each build. */
async function race(
  page: Page,
  peer: Peer,
  rounds: number,
  { calls, builds, ...rest }: Setting,
): Promise<number[]> {
  const times: number[][] = [];
  for (const call of calls) {
    const request = { ...rest, degree: 8192, call, batchMs: BATCH_MS };
    const ours = builds.map(
      (build) => () => page.evaluate((each) => timeSealCall(each), { ...request, build }),
    );
    const [native = NaN, first = NaN, ...others] = await inTurns(rounds, [
      async () => (await peer.ask(request)).ms,
      ...ours,
    ]);
    console.error(
      `  ${rest.scheme} [${rest.bits.join(', ')}] ${call}: ${formatTime(first)}, ${formatRatio(first / native)}`,
    );
    times.push([native, first, ...others]);
  }
  return ['native', ...builds].map((_, side) => geometricMean(times.map((each) => each[side] ?? NaN)));
}

export const calls: Row = async ({ rounds, harness }) => {
  using peer = startPeer('seal_calls.py');
  return await withPage(await harness(), async (page, url): Promise<Line[]> => {
    await page.goto(url);
    const run = (setting: Setting): Promise<number[]> => race(page, peer, rounds, setting);
    const [native, quick, integer, stock] = await run({
      scheme: 'ckks',
      bits: [50, 50, 50, 50],
      calls: EIGHT,
      builds: ['kernels', 'integer', 'stock'],
    });
    const wide = await run({ scheme: 'ckks', bits: [60, 60, 60], calls: EIGHT, builds: ['kernels'] });
    const bfv = await run({ scheme: 'bfv', bits: [60, 60, 60], calls: ['multiply'], builds: ['kernels'] });
    return [
      timeLine('CKKS calls, 50-bit primes', [quick, native], 'seal-python', 1.1),
      timeLine('… on integers only', [integer, native], 'seal-python', null),
      timeLine('… on stock node-seal', [stock, native], 'seal-python', null),
      timeLine('CKKS calls, 60-bit primes', wide.toReversed(), 'seal-python', 1.7),
      timeLine("BFV's multiply, 60-bit primes", bfv.toReversed(), 'seal-python', 1.7),
    ];
  });
};
