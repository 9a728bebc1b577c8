import { readFileSync } from 'node:fs';
import { expect, type Page, test } from '@playwright/test';
import { expectAccessible } from './helpers.ts';

const TIME = /^\d+(\.\d+)? [nµm]?s$/;

async function saved(page: Page, format: string) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: `Download ${format}` }).click(),
  ]);
  return download.path();
}

async function measure(page: Page) {
  await page.getByRole('button', { name: 'Measure' }).click();
  await expect(page.getByText(/^Finished with/)).toBeVisible({ timeout: 150_000 });
}

test('operations: Stop, a small run, its table, its files and a baseline', async ({ page }) => {
  await page.goto('./#/benchmark');
  for (const name of ['1024', '2048', '4096', '8192', 'BGV', 'CKKS'])
    await page.getByRole('checkbox', { name, exact: true }).uncheck();
  await page.getByRole('checkbox', { name: '32768', exact: true }).check();
  await page.getByRole('button', { name: 'Measure' }).dblclick();
  await expect(page.getByText(/^32768, Keys/)).toBeVisible();
  await page.getByRole('button', { name: 'Stop measuring' }).click();
  await expect(page.getByText(/^Stopped with/)).toBeVisible();

  await page.getByRole('checkbox', { name: '32768', exact: true }).uncheck();
  await page.getByRole('checkbox', { name: '1024', exact: true }).check();
  await measure(page);
  const table = page.getByRole('table', { name: 'Timings' });
  const multiply = table
    .getByRole('row')
    .filter({ has: page.getByRole('rowheader', { name: 'Multiply', exact: true }) });
  const published = ['432 µs', '1.50 ms', '2.43 ms', '2.90 ms', '1.50 ms'];
  await expect(multiply.getByRole('cell')).toHaveText([TIME, /^±\d+%$/, TIME, '25 kB', ...published]);
  await expect(table).toContainText('Published, from another machine');
  await expect(table).toContainText(/BFV [1-9][\d.]* MB of memory/);
  await expect(page.getByRole('img', { name: 'Multiply: time against degree' })).toBeVisible();
  expect(readFileSync(await saved(page, 'CSV'), 'utf8')).toMatch(/^1024,1024,27,bfv,EvaluateMulCt,\d/m);

  const baseline = JSON.parse(readFileSync(await saved(page, 'JSON'), 'utf8'));
  for (const row of baseline.operations) row.medianMs *= 2;
  const load = async (text: string) => {
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      page.getByRole('button', { name: 'Load a baseline' }).click(),
    ]);
    await chooser.setFiles({ name: 'old.json', mimeType: 'application/json', buffer: Buffer.from(text) });
  };
  await load('{}');
  await expect(page.getByText('old.json is not a benchmark result')).toBeVisible();
  await load(JSON.stringify(baseline));
  await expect(multiply.getByRole('cell').nth(2)).toHaveText('0.50×');
  await expectAccessible(page);

  await page.getByRole('checkbox', { name: 'Measure stock too' }).check();
  await measure(page);
  await expect(page.getByText('Baseline: stock node-seal')).toBeVisible();
  await expect(multiply.getByRole('cell').nth(2)).toHaveText(/^\d\.\d+×$/);
});

test('the choice of stock node-seal lasts, and scripts then run without the kernels', async ({ page }) => {
  await page.goto('./#/benchmark');
  await page.getByRole('combobox', { name: 'SEAL' }).selectOption('stock');
  await page.goto('about:blank');
  const fetched = [];
  page.context().on('request', (request) => fetched.push(request.url()));
  await page.goto('./');
  await expect(page.locator('[data-status=correct]').first()).toBeVisible();
  expect(fetched.filter((url) => url.endsWith('.zst'))).toEqual([expect.stringContaining('seal-stock')]);
});

test('what it costs: all five schemes get the total', async ({ page }) => {
  await page.goto('./#/benchmark/costs');
  await page.getByRole('combobox', { name: 'Up to' }).selectOption('4');
  await page.getByRole('combobox', { name: 'Longest single run' }).selectOption('300000');
  await measure(page);
  const rows = page.getByRole('table', { name: 'Costs' }).locator('tbody tr');
  await expect(rows).toHaveText([
    /^Cleartext.*16 B.*correct$/,
    /^XChaCha20-Poly1305.*56 B.*correct$/,
    /^Paillier, 3072 bits.*3 kB.*correct$/,
    /^BFV, no batching.*525 kB.*correct$/,
    /^BFV, batched.*131 kB.*correct$/,
  ]);
  await expect(page.getByText(/^Batched BFV .* Paillier/)).toBeVisible();
  await page.reload();
  await expect(page.getByText('10 measurements from an earlier visit.')).toBeVisible();
  await expect(rows).toHaveCount(5);
  await expectAccessible(page);
});
