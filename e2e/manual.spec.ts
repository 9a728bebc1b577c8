// That the manual works offline and in the single file is part of the tour in offline.spec.ts.
import { readFileSync } from 'node:fs';
import { expect, type Page, test } from '@playwright/test';
import { expectAccessible, openScript, openTab, output } from './helpers.ts';
import { button } from './setup-helpers.ts';
import { watchFaults } from './testing/tour.ts';

function title(page: Page) {
  return page.getByRole('article').getByRole('heading', { level: 1 });
}

test('a search leads to a section, whose script runs in the sandbox with its data', async ({ page }) => {
  const faults = await watchFaults(page);
  await page.goto('./#/manual/formulas');
  await expect(title(page)).toHaveText('Formulas');
  await expectAccessible(page);

  const results = page.getByRole('region', { name: 'Search results' });
  await page.getByRole('searchbox').fill('zzyzzx');
  await expect(results).toContainText('none of these words');
  await page.getByRole('searchbox').fill('sampels ranges');
  await expect(results.locator('mark').first()).toBeVisible();
  await expectAccessible(page);
  await results.getByRole('link', { name: /^Samples Arrays/ }).click();
  await expect(page.getByRole('heading', { name: 'Samples' })).toBeFocused();
  await page.goBack();
  await expect(title(page)).toHaveText('Formulas');
  await page.getByRole('link', { name: 'reveal it' }).click();
  await expect(page.getByRole('heading', { name: 'Finishing on the client' })).toBeInViewport();

  await button(page.locator('article > div', { hasText: 'penguins.csv' }), 'Run in the sandbox').click();
  await expect(output(page, 'p')).toHaveAttribute('data-status', 'correct');
  await expect(page.getByRole('region', { name: 'Files' })).toContainText('penguins.csv');
  expect(faults).toEqual([]);
});

test('a diagnostic and a hover link to their place in the manual', async ({ page }) => {
  await openScript(page, 'x = encrypt([1, 2])\ny = sum(x)\nz = nowhere\noutput y\n');
  await page.getByText('unknown-name').first().click();
  await page.getByRole('link', { name: 'In the manual' }).click();
  await expect(page.getByRole('heading', { name: 'unknown-name' })).toBeFocused();

  await page.goBack();
  await openTab(page, 'Script');
  await page.locator('.view-line').getByText('sum').hover();
  await page.locator('.monaco-hover:visible').getByText('In the manual').click();
  await expect(page.getByRole('row', { name: /^sum\(/ })).toBeFocused();
});

test('the manual opens with the tutorial, which hands out its data', async ({ page }) => {
  await page.goto('./#/manual');
  await expect(title(page)).toHaveText('Tutorial');
  const saving = page.waitForEvent('download');
  await button(page, 'penguins.csv').click();
  expect(readFileSync(await (await saving).path())).toEqual(readFileSync('public/data/penguins.csv'));
});

test('on a phone the contents take the place of the page, and nothing is wider than the screen', async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto('./#/manual/nowhere');
  await expect(page.getByText('The manual has no such page')).toBeVisible();
  await button(page, 'Contents').click();
  await page.getByRole('link', { name: 'The script language' }).click();
  await expect(title(page)).toBeInViewport();
  await expect(page.getByRole('navigation', { name: 'Contents' })).toBeHidden();
  expect(await page.getByRole('article').evaluate((node) => node.scrollWidth - node.clientWidth)).toBe(0);
  await expectAccessible(page);
});
