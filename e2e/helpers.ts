import AxeBuilder from '@axe-core/playwright';
import { expect, type Locator, type Page } from '@playwright/test';
import { makeLink } from '../formats/archive/link.ts';

/** The bar under the steps. Its `data-status` is the `RunStatus`. */
export function runBar(page: Page): Locator {
  return page.getByTestId('run-bar');
}

/** Waits until the present script has run to its end. */
export async function ran(page: Page): Promise<void> {
  await expect(runBar(page)).toHaveAttribute('data-status', /done|waiting/);
  // On a busy machine, even a small script may be estimated as too slow to start unasked.
  if ((await runBar(page).getAttribute('data-status')) === 'waiting')
    await runBar(page).getByRole('button').click();
  await expect(runBar(page)).toHaveAttribute('data-status', 'done');
}

/** Opens the page, and waits for its first result. */
export async function openSandbox(page: Page): Promise<void> {
  await page.goto('./');
  await ran(page);
}

/** Opens a script as a new workspace, through a link. It runs by itself only if it is light. */
export async function openScript(page: Page, text: string): Promise<void> {
  await page.goto(`./${makeLink({ name: 'Test', text, files: new Map() }).fragment}`);
  await expect(runBar(page)).not.toHaveAttribute('data-status', 'compiling');
}

/** The row of a name in the list of steps. Its `data-state` is the `RowState`. */
export function stepRow(page: Page, name: string): Locator {
  return page.locator(`[data-row="${name}"]`);
}

/** Types a line under the list of steps. */
export async function typeStep(page: Page, line: string): Promise<void> {
  const field = page.getByRole('textbox', { name: 'Type a step' });
  await field.fill(line);
  await field.press('Enter');
}

/** An output's card in the Result tab. Its `data-status` is the `OutputStatus`. */
export function output(page: Page, name: string): Locator {
  return page.getByRole('region', { name: `Output ${name}`, exact: true });
}

/** The cells of decrypted values that the output's card shows. */
export function decrypted(page: Page, name: string): Locator {
  return output(page, name).locator('[data-column=decrypted]');
}

export async function openTab(page: Page, name: string): Promise<void> {
  await page.getByRole('tab', { name }).click();
}

/** Fails on any serious or critical finding of axe, in either theme. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    // Only contrast depends on the theme, and axe is slow.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
    const { violations } = await (colorScheme === 'dark' ? axe.withRules('color-contrast') : axe).analyze();
    const grave = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(
      grave.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${colorScheme} ${id}: ${node.html} ${node.failureSummary}`),
      ),
    ).toEqual([]);
  }
}
