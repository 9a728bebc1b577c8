import { expect, type Page } from '@playwright/test';
import { decrypted, openTab, output, ran, typeStep } from '../helpers.ts';
import { addFiles, button, confirmDownload, dialog, fileOf } from '../setup-helpers.ts';

/** Collects what a page should never do: throw, log an error, or run into its policy. */
export async function watchFaults(page: Page): Promise<string[]> {
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(String(error)));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  await page.addInitScript(() =>
    addEventListener('securitypolicyviolation', (event) =>
      console.error(`${event.effectiveDirective} refused ${event.blockedURI} in ${event.sourceFile}`),
    ),
  );
  return faults;
}

async function sandbox(page: Page) {
  await typeStep(page, 'mine = encrypt([731, 419])');
  await typeStep(page, 'doubled = mine + mine');
  await expect(decrypted(page, 'doubled')).toHaveText(['1462', '838']);

  await openTab(page, 'Script');
  await expect(page.locator('.view-lines')).toContainText('doubled');
  await openTab(page, 'Steps');
  for (const tab of ['Inspect', 'Plots', 'Code']) await openTab(page, tab);
  await expect(page.getByRole('tabpanel', { name: 'Code' }).locator('.view-lines')).toContainText('seal');
  await openTab(page, 'Result');
}

async function files(page: Page) {
  await button(page, 'Download secret key').click();
  await addFiles(page, await confirmDownload(page), fileOf('pay.csv', 'name,pay\nAda,5273\n'));
  await button(dialog(page), 'Use as secret key').click();
  await expect(dialog(page)).toContainText('5273');
  await page.keyboard.press('Escape');
  await ran(page);

  await button(page, 'Save').click();
  await confirmDownload(page, 'Save');
  await button(page, 'Share').click();
  await expect(dialog(page).getByLabel('Link', { exact: true })).toHaveValue(/#share=/);
  await page.keyboard.press('Escape');
}

async function parties(page: Page) {
  await page.getByRole('link', { name: 'Two parties' }).click();
  for (const name of ['Encrypt and send', 'Compute and reply', 'Decrypt']) await button(page, name).click();
  await expect(page.getByRole('list', { name: 'Results', exact: true })).toContainText('1462, 838');
}

async function course(page: Page) {
  await page.getByRole('link', { name: 'Lessons' }).click();
  await button(page, 'Start the course').click();
  await expect(output(page, 'cost')).toHaveAttribute('data-status', 'correct');

  await button(page, 'Examples').click();
  await page.getByRole('menuitem', { name: /salar/i }).click();
  await expect(page.getByRole('region', { name: 'Files' })).toContainText('.csv');
  await ran(page);
}

async function digit(page: Page) {
  await button(page, 'Examples').click();
  await page.getByRole('menuitem', { name: 'Draw a digit' }).click();
  await button(page, '8').click();
  await expect(page.getByTestId('digit')).toHaveText('8');
}

async function benchmark(page: Page) {
  await page.getByRole('link', { name: 'Benchmark' }).click();
  await button(page, 'Measure').click();
  await expect(page.getByRole('table', { name: 'Timings' })).toBeVisible();
  await button(page, 'Stop measuring').click();
}

async function manual(page: Page) {
  await page.getByRole('link', { name: 'Manual', exact: true }).click();
  await page.getByRole('searchbox').fill('finishing on the client');
  await page.keyboard.press('Enter');
  await button(page, 'Run in the sandbox').last().click();
  await expect(output(page, 'average')).toHaveAttribute('data-status', 'correct');
}

/** From the opening example through every view, so that each lazy part and each kind of worker is loaded. */
export async function tour(page: Page): Promise<void> {
  await ran(page);
  for (const part of [sandbox, files, parties, course, digit, manual, benchmark]) await part(page);
}
