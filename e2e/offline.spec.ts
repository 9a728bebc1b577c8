import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { chromium, expect, type Page, test } from '@playwright/test';
import { chromiumLaunchOptions } from '../scripts/lib/browsers.ts';
import { decrypted, stepRow, typeStep } from './helpers.ts';
import { choose } from './setup-helpers.ts';
import { host } from './testing/hosting.ts';
import { tour, watchFaults } from './testing/tour.ts';

test.use({ serviceWorkers: 'allow' });

function cached(page: Page) {
  return expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated');
}

test('the first result needs at most 700 kB, and after that visit everything works with the server gone', async ({
  page,
}) => {
  using server = await host({ base: '/a/b' });
  const faults = await watchFaults(page);
  // Puts the moment of the first result into the server's list of requests.
  const MARK = '/a/b/licenses.txt?first-result';
  await page.addInitScript((path) => {
    const mark = performance.mark.bind(performance);
    performance.mark = (name) => {
      const request = new XMLHttpRequest();
      if (name === 'first-result' && !navigator.serviceWorker.controller) {
        request.open('HEAD', path, false);
        request.send();
      }
      return mark(name);
    };
  }, MARK);
  await page.goto(server.url);
  await cached(page);

  await expect(page.getByText('The offline copy is ready')).toBeVisible();

  const paths = server.requests.map(({ url }) => url);
  expect(paths).toContain(MARK);
  const first = paths.slice(0, paths.indexOf(MARK));
  expect(first.join()).toContain('seal-linked');
  expect(first.join()).not.toContain('sw.js');
  const bodies = first.map((path) => gzipSync(readFileSync(server.fileAt(path))));
  expect(Buffer.concat(bodies).length).toBeLessThanOrEqual(700_000);

  server.stop();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Network.clearBrowserCache');
  await page.reload();
  await tour(page);
  expect(faults).toEqual([]);
  await choose(page, 'Look and help', 'Download Ringside as one file');
  await expect(page.getByText('ringside.html could not be fetched')).toBeVisible();
});

test('an update waits until the tab is closed', async ({ page, context }) => {
  using server = await host();
  await page.goto(server.url);
  await cached(page);
  await page.evaluate(() => (document.body.dataset.untouched = 'yes'));

  const change = (path: string, edit: (text: string) => string) =>
    writeFileSync(server.fileAt(path), edit(readFileSync(server.fileAt(path), 'utf8')));
  change('/index.html', (text) => text.replace('<html', '<html data-version="next"'));
  change('/sw.js', (text) => text.replace(/(url:"index.html",revision:")/, '$1next'));
  await page.evaluate(async () => {
    await (await navigator.serviceWorker.ready).update();
  });
  await expect
    .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting?.state))
    .toBe('installed');

  await typeStep(page, 'kept = encrypt([5, 6]) + 1');
  await expect(decrypted(page, 'kept')).toHaveText(['6', '7']);
  await expect(page.locator('body')).toHaveAttribute('data-untouched', 'yes');

  await page.goto('about:blank');
  const next = await context.newPage();
  await expect(async () => {
    await next.goto('about:blank');
    await next.goto(server.url);
    expect(await next.locator('html').getAttribute('data-version')).toBe('next');
  }).toPass();
  await expect(stepRow(next, 'kept')).toBeVisible();
});

test('the site offers one file, which does everything from file://', async ({ page, context }, info) => {
  await page.goto('./');
  const saving = page.waitForEvent('download');
  await choose(page, 'Look and help', 'Download Ringside as one file');
  const file = info.outputPath('ringside.html');
  copyFileSync(await (await saving).path(), file);
  await page.close();
  expect(readFileSync(file, 'utf8')).toContain('Microsoft SEAL 4.1.2 (MIT)');

  await context.setOffline(true);
  const local = await context.newPage();
  const faults = await watchFaults(local);
  const asked = new Set<string>();
  local.on('request', (request) => /^(blob|data):/.test(request.url()) || asked.add(request.url()));
  await local.goto(pathToFileURL(file).href);
  await tour(local);
  expect(faults).toEqual([]);
  expect([...asked]).toEqual([pathToFileURL(file).href]);
});

test('a room is served over plain HTTP', async () => {
  using server = await host();
  const { executablePath, args } = chromiumLaunchOptions();
  await using browser = await chromium.launch({
    executablePath,
    args: [...args, '--no-proxy-server', '--host-resolver-rules=MAP teacher.test 127.0.0.1'],
  });
  const page = await browser.newPage();
  const faults = await watchFaults(page);
  await page.goto(`http://teacher.test:${server.port}/`);
  const secureParts = () =>
    [isSecureContext, navigator.serviceWorker, crypto.subtle, navigator.clipboard].filter(Boolean);
  expect(await page.evaluate(secureParts)).toEqual([]);
  await tour(page);
  expect(faults).toEqual([]);
  await choose(page, 'Look and help', 'Download Ringside as one file');
  await expect(page.getByText('If ringside.html is blocked, choose Keep')).toBeVisible();
});
