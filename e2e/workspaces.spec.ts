import { expect, test } from '@playwright/test';
import { unzipSync } from 'fflate';
import {
  decrypted,
  expectAccessible,
  openSandbox,
  openScript,
  ran,
  runBar,
  stepRow,
  typeStep,
} from './helpers.ts';
import {
  addFiles,
  button,
  choose,
  confirmDownload,
  dialog,
  fileOf,
  lockWith,
  stored,
} from './setup-helpers.ts';

const TABLE = 'name;<b>Pay</b>\nAda;1.200,50\nBob;900,25\n';
const MARKUP = '<img src=x onerror=alert(1)>.csv';

test('an edit survives an immediate reload, and two tabs keep both of theirs', async ({ page, context }) => {
  await openSandbox(page);
  await typeStep(page, 'before = 1');
  await page.reload();
  await expect(stepRow(page, 'before')).toBeVisible();

  const second = await context.newPage();
  await openSandbox(second);
  await typeStep(page, 'first = 1');
  await typeStep(second, 'second = 2');
  await expect(second.getByText('Both versions are kept')).toBeVisible();
  await Promise.all([page.reload(), second.reload()]);
  await expect(stepRow(page, 'first')).toBeVisible();
  await expect(stepRow(second, 'second')).toBeVisible();
  await expect(stepRow(second, 'first')).toBeHidden();
  expect((await stored(page)).scripts).toHaveLength(2);
});

test('a CSV column becomes an input, and travels by link to a fresh profile', async ({ page, browser }) => {
  await openScript(page, 'scheme: ckks\n');
  await addFiles(page, fileOf('grid.csv', '1,2\n3,4\n5,6\n'), fileOf('pay.csv', 'Ada,50\nBo,60\nCy,70\n'));
  await expect(button(dialog(page), 'Add as a table of 3 × 2')).toBeVisible();
  await expect(dialog(page)).toContainText("50 is a column's name");
  await page.keyboard.press('Escape');
  await addFiles(
    page,
    fileOf(MARKUP, TABLE),
    fileOf('cut.seal', Uint8Array.of(0x5e, 0xa1, 16, 4, 1, 0, 0, 0, 200, 0, 0, 0, 0, 0, 0, 0)),
  );
  await expect(dialog(page).getByRole('alert')).toContainText('"cut.seal" is cut short');
  await expect(dialog(page).getByRole('columnheader').last()).toContainText('<b>Pay</b>');
  await expectAccessible(page);
  await button(dialog(page), 'Add <b>Pay</b>').click();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('region', { name: 'Files' }).getByRole('listitem')).toHaveText([
    `${MARKUP}40 B`,
  ]);
  await expect(page.locator('img[src=x]')).toHaveCount(0);
  await typeStep(page, 'total = sum(b_pay_b)');

  await button(page, 'Share').click();
  await expect(dialog(page)).toContainText("Whoever has the link can read the script's numbers");
  await expect(dialog(page)).toContainText('Only the column “<b>Pay</b>”');
  const link = await dialog(page).getByLabel('Link', { exact: true }).inputValue();
  const other = await (await browser.newContext()).newPage();
  await other.goto(link);
  await expect(decrypted(other, 'total')).toHaveText([/^210[01]/]);
  expect(other.url()).not.toContain('#share');

  await other.goto(link.slice(0, -20));
  await expect(other.getByText('The link is cut short')).toBeVisible();
  await typeStep(other, 'mine = 1');
  await openScript(
    other,
    'scheme: bfv\ndegree: 32768\ncoeff_modulus: default\nx = encrypt([1, 2])\ny = sum(x^32)\noutput y\n',
  );
  await expect(runBar(other)).toHaveAttribute('data-status', 'waiting');
  await choose(other, /^Workspace:/, /^Test$/);
  await expect(stepRow(other, 'mine')).toBeVisible();
  await choose(other, /^Workspace:/, 'Rename or delete');
  await expect(button(dialog(other), 'Open Test 2')).toBeVisible();
  await expect(dialog(other)).toContainText('This browser may clear your workspaces');
  await other.context().close();
});

test('a workspace is saved with its secret key locked, and opened in a fresh profile', async ({
  page,
  browser,
}) => {
  await openScript(page, 'x = encrypt([4, 2])\noutput x\n');
  await ran(page);
  await button(page, 'Download secret key').click();
  const secret = await confirmDownload(page);
  await button(page, 'Save').click();
  const plain = await confirmDownload(page, 'Save');
  expect(Object.keys(unzipSync(plain.buffer)).filter((path) => path.includes('secret'))).toEqual([]);
  await button(page, 'Save').click();
  await dialog(page).getByLabel('Include secret keys').check();
  await lockWith(page, 'correct words');
  await expectAccessible(page);
  const locked = await confirmDownload(page, 'Save');

  const other = await (await browser.newContext()).newPage();
  await openSandbox(other);
  await addFiles(other, locked);
  for (const passphrase of ['other words', 'correct words']) {
    await dialog(other).getByLabel('Passphrase').fill(passphrase);
    await button(dialog(other), 'Unlock and open').click();
    if (passphrase === 'other words') await expect(dialog(other)).toContainText('That is not the passphrase');
  }
  await expect(decrypted(other, 'x')).toHaveText(['4', '2']);
  await button(other, 'Download secret key').click();
  expect((await confirmDownload(other)).buffer.equals(secret.buffer)).toBe(true);
  await other.context().close();
});

test('the page says that storage is forbidden, and goes on', async ({ page }) => {
  await page.addInitScript(() => {
    for (const name of ['indexedDB', 'localStorage', 'sessionStorage'])
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Access is denied', 'SecurityError');
        },
      });
  });
  await openSandbox(page);
  await expect(page.getByText('does not let the page store anything')).toBeVisible();
  await typeStep(page, 'mine = 1');
  await choose(page, /^Workspace:/, 'New workspace');
  await expect(stepRow(page, 'mine')).toBeHidden();
  await button(page, 'Not stored').click();
  await expectAccessible(page);
  await button(dialog(page), 'Open First steps').click();
  await expect(stepRow(page, 'mine')).toBeVisible();
});
