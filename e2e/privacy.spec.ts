import { existsSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { makeLink } from '../formats/archive/link.ts';
import { decrypted, openSandbox, openTab, stepRow } from './helpers.ts';
import { host } from './testing/hosting.ts';
import { tour, watchFaults } from './testing/tour.ts';

/** What a browser sends with any request for a file. */
const ORDINARY_HEADER =
  /^(host|origin|referer|connection|user-agent|accept.*|sec-.*|upgrade-insecure-requests|if-none-match|if-modified-since|cache-control|pragma|service-worker)$/;

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('a full tour asks only for files of the build, and sends nothing', async ({ page, context }) => {
    using server = await host();
    const faults = await watchFaults(page);
    const origins = new Set<string>();
    context.on('request', (request) => origins.add(new URL(request.url()).origin));
    page.on('websocket', (socket) => origins.add(socket.url()));
    await page.goto(server.url);
    await tour(page);

    expect(faults).toEqual([]);
    expect([...origins]).toEqual([new URL(server.url).origin]);
    // With a fixed address, no body and no header of the page's own, a request has no room for a key or a datum.
    expect(server.requests.length).toBeGreaterThan(20);
    for (const { method, url, headers } of server.requests) {
      const unusual = Object.keys(headers).filter((name) => !ORDINARY_HEADER.test(name));
      expect([undefined, server.url, `${server.url}sw.js`]).toContain(headers.referer);
      expect({ url, method, known: existsSync(server.fileAt(url)), unusual }).toEqual({
        url,
        method: 'GET',
        known: true,
        unusual: [],
      });
    }
  });
});

test('the policy in the page refuses eval and other origins, on a host that sends no header', async ({
  page,
  baseURL,
}) => {
  using other = await host();
  await page.route(baseURL, async (route) =>
    route.fulfill({ contentType: 'text/html', body: await (await route.fetch()).text() }),
  );
  await openSandbox(page);
  const refused = await page.evaluate(async (url) => {
    const directives: string[] = [];
    const three = new Promise((resolve) =>
      addEventListener(
        'securitypolicyviolation',
        (event) => directives.push(event.effectiveDirective) === 3 && resolve(null),
      ),
    );
    new Image().src = `${url}icon.svg`;
    await fetch(url).catch(() => null);
    // oxlint-disable-next-line typescript/no-implied-eval -- the policy must refuse it
    setTimeout(() => setTimeout('0'));
    await three;
    return directives.sort();
  }, other.url);
  expect(refused).toEqual(['connect-src', 'img-src', 'script-src']);
  expect(other.requests).toEqual([]);
});

test('markup that arrives in a link shows as text', async ({ page }) => {
  const faults = await watchFaults(page);
  const markup = (where: string) => `<img src=x class=injected>${where}`;
  const file = `${markup('file')}.csv`;
  const text = [
    `# ${markup('heading')} [a link](x) ![a picture](x)`,
    `x = encrypt(column("${file}", "${markup('column')}")) # ${markup('comment')}`,
    `broken = column("${file}", "${markup('message')}")`,
    'output x',
  ].join('\n');
  const files = new Map([[file, Buffer.from(`${markup('column')}\n4\n2\n`)]]);
  await page.goto(`./${makeLink({ name: markup('name'), text, files }, [...files.keys()]).fragment}`);
  await expect(decrypted(page, 'x')).toHaveText(['4', '2']);

  const injected = page.locator('.injected, [src=x], [href=x]');
  for (const where of ['name', 'heading', 'file', 'comment'])
    await expect(page.locator('body')).toContainText(markup(where));
  await expect(stepRow(page, 'broken')).toContainText(markup('message'));
  await expect(injected).toHaveCount(0);

  await openTab(page, 'Script');
  await page.locator('.view-line').getByText('broken').hover();
  await page
    .locator('.view-line')
    .getByText(/message/)
    .first()
    .hover({ position: { x: 5, y: 5 } });
  await expect(page.locator('.monaco-hover:visible')).toContainText(markup('message'));
  await expect(injected).toHaveCount(0);
  await openTab(page, 'Code');
  await expect(page.getByRole('tabpanel', { name: 'Code' })).toContainText(/<img\ssrc=x/);
  await expect(injected).toHaveCount(0);
  expect(faults).toEqual([]);
});
