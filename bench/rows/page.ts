import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { CDPSession } from '@playwright/test';
import { makeLink } from '../../formats/archive/link.ts';
import { formatRatio, formatTime } from '../../formats/common/units.ts';
import { withPage } from '../browser.ts';
import { chainScript } from '../chain.ts';
import { insist } from '../measure.ts';
import type { Row } from '../row.ts';

const OLD_SANDBOX_BYTES = 758_000;
const MOST_BYTES = 700_000;
const MOST_BUSY = 0.05;

/** CPU time so far: of the page's own thread, and of its process, which holds its workers too. */
async function cpuOf(session: CDPSession): Promise<{ thread: number; process: number }> {
  const { metrics } = await session.send('Performance.getMetrics');
  const ms = (name: string): number => 1000 * (metrics.find((metric) => metric.name === name)?.value ?? NaN);
  return { thread: ms('ThreadTime'), process: ms('ProcessTime') };
}

export const thread: Row = async ({ site }) =>
  withPage(await site(), async (page, url) => {
    const { fragment } = makeLink({ name: 'A long run', text: chainScript(500, 0), files: new Map() });
    const bar = page.locator('[data-testid=run-bar]:is([data-status=waiting], [data-status=done])');
    await page.goto(url + fragment);
    const hasRun = (await bar.getAttribute('data-status')) === 'done';
    // What loads after the first screen is no part of the run.
    await page.getByRole('region', { name: 'Keys' }).waitFor();
    await page.waitForLoadState('networkidle');
    // Where the page finds the run quick enough to start unasked, new keys make it run every step again.
    if (hasRun) await page.getByRole('button', { name: /^Key sets/ }).click();
    if (hasRun) await page.getByRole('menuitem', { name: 'New keys' }).focus();
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable');
    // Playwright waits by polling in the page, which would count against the page. An observer does not.
    const ended = page.evaluate(async () => {
      const { promise, resolve } = Promise.withResolvers<void>();
      new MutationObserver(() => {
        if (document.querySelector('[data-testid=run-bar]:is([data-status=done], [data-status=crashed])'))
          requestAnimationFrame(() => resolve());
      }).observe(document.body, { subtree: true, attributeFilter: ['data-status'] });
      await promise;
    });
    const before = await cpuOf(session);
    const start = performance.now();
    await page.keyboard.press(hasRun ? 'Enter' : 'Control+Enter');
    await ended;
    const wall = performance.now() - start;
    const after = await cpuOf(session);
    insist((await page.locator('[data-status=correct]').count()) > 0, 'the long run ends right');

    const busy = after.thread - before.thread;
    // Other programs stretch the wall clock, which would flatter the page.
    const run = Math.min(wall, after.process - before.process);
    const [ratio, goal] = [`${((100 * busy) / run).toFixed(1)}%`, `${100 * MOST_BUSY}%`];
    const what = "… the page's thread";
    return [
      {
        what,
        measured: formatTime(busy),
        against: `run: ${formatTime(run)}`,
        ratio,
        goal,
        holds: busy / run < MOST_BUSY,
      },
    ];
  });

export const bytes: Row = async ({ site }) =>
  withPage(await site(), async (page, url, server) => {
    const sent: { at: number; path: string }[] = [];
    server.prependListener('request', ({ url: path = '/' }) => sent.push({ at: Date.now(), path }));
    await page.goto(url);
    const mark = await page.waitForFunction(() => {
      const [first] = performance.getEntriesByName('first-result');
      return first && performance.timeOrigin + first.startTime;
    });
    const folder = await site();
    const shownAt = Number(await mark.jsonValue());
    const before = sent
      .filter(({ at }) => at < shownAt)
      .map(({ path }) => ({
        path,
        bytes: gzipSync(readFileSync(join(folder, path === '/' ? 'index.html' : path))).length,
      }))
      .toSorted((a, b) => b.bytes - a.bytes);
    const total = before.reduce((sum, file) => sum + file.bytes, 0);
    insist(
      before.some((file) => file.path.endsWith('.zst')),
      'SEAL is among what was counted',
    );
    const kB = (count: number): string => `${Math.round(count / 1000)} kB`;
    console.error(before.map((file) => `  ${kB(file.bytes).padStart(7)}  ${file.path}`).join('\n'));
    return [
      {
        what: 'Fetched for the first result',
        measured: kB(total),
        against: `old sandbox: ${kB(OLD_SANDBOX_BYTES)}`,
        ratio: formatRatio(total / OLD_SANDBOX_BYTES),
        goal: kB(MOST_BYTES),
        holds: total <= MOST_BYTES,
      },
    ];
  });
