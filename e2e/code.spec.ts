import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, type Page, test } from '@playwright/test';
import { unzipSync } from 'fflate';
import { decrypted, expectAccessible, openScript, openTab, ran, stepRow } from './helpers.ts';

const SCRIPT =
  'prices = encrypt([12, 7, 30])\ncounts = encrypt([2, 5, 1])\ncosts = prices * counts + 3\noutput costs\n';

async function downloaded(page: Page) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('tabpanel', { name: 'Code' }).getByRole('button', { name: 'Download' }).click(),
  ]);
  return unzipSync(readFileSync(await download.path()));
}

test('the downloaded project prints in Node what the page shows', async ({ page }, { outputDir }) => {
  await openScript(page, SCRIPT);
  await ran(page);
  await expect(decrypted(page, 'costs')).toHaveText(['27', '38', '33']);
  const shown = await decrypted(page, 'costs').allTextContents();
  await openTab(page, 'Code');

  const files = await downloaded(page);
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(outputDir, path)), { recursive: true });
    writeFileSync(join(outputDir, path), bytes);
  }
  const folder = join(outputDir, dirname(Object.keys(files).find((path) => path.endsWith('/package.json'))!));
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
  const printed = execFileSync('npm', ['start', '--silent'], {
    cwd: folder,
    encoding: 'utf8',
    shell: process.platform === 'win32',
  });
  expect(printed).toContain(`costs = [${shown.join(', ')}]`);
});

test('the code follows the selection, the target and the script', async ({ page }) => {
  // As over plain HTTP.
  await page.addInitScript(() => {
    Object.defineProperty(navigator, 'clipboard', { value: undefined });
  });
  await openScript(page, SCRIPT);
  await ran(page);
  await stepRow(page, 'costs').click({ position: { x: 60, y: 10 } });
  await openTab(page, 'Code');
  const panel = page.getByRole('tabpanel', { name: 'Code' });
  const files = panel.getByRole('combobox', { name: 'File' });

  const endings = {
    JavaScript: /\.js$/,
    TypeScript: /\.ts$/,
    'C++': /\.h$/,
    'Web page': /\.js$/,
    Python: /\.py$/,
  };
  for (const [label, ending] of Object.entries(endings)) {
    await panel.getByRole('combobox', { name: 'Language' }).selectOption({ label });
    await expect(panel.locator('[aria-busy=false]')).toBeVisible();
    await expect(files).toHaveValue(ending);
    await expect(panel.locator('.selected-lines').first()).toBeVisible();
    await expect(panel.locator('.view-lines')).toContainText('multiply');
  }
  await expectAccessible(page);

  await page.getByRole('textbox', { name: 'Type a step' }).fill('refund = -costs');
  await page.keyboard.press('Enter');
  await expect(panel.locator('.view-lines')).toContainText('refund');
  await panel.getByRole('button', { name: 'Copy' }).click();
  const field = page.getByRole('textbox', { name: 'Type a step' });
  await field.focus();
  await page.keyboard.press('ControlOrMeta+V');
  await expect(field).toHaveValue(/refund/);

  await panel.getByRole('radio', { name: 'Client and server' }).check();
  await expect(files).toHaveValue(/^server\//);
  await expect(panel).toContainText(/A request is [\d.]+ kB, and a reply .* with the evaluation keys, is/);
  await stepRow(page, 'prices').click({ position: { x: 60, y: 10 } });
  await expect(files).toHaveValue('client/encryption.py');
  const paths = Object.keys(await downloaded(page));
  expect(['/client/', '/server/'].map((side) => paths.some((path) => path.includes(side)))).toEqual([
    true,
    true,
  ]);
});
