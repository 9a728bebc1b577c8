import { expect, type Page, test } from '@playwright/test';
import { openScript, openTab } from './helpers.ts';

async function scriptIn(page: Page) {
  await openTab(page, 'Script');
  await page.getByRole('checkbox', { name: 'Plain text' }).check();
  return page.getByRole('textbox', { name: 'Script' });
}

test('the editor indents, completes, folds and finds a function', async ({ page }) => {
  await openScript(page, 'x = encrypt([1, 2, 3])\n');
  await openTab(page, 'Script');
  await page.locator('.view-lines').click();
  await page.keyboard.press('Control+End');
  await page.keyboard.type('def twice(value):\nreturn 2 * val');
  await expect(page.getByRole('listbox', { name: 'Suggest' })).toContainText('parameter');
  await page.keyboard.press('Tab');
  await page.keyboard.type('\nfor i in range(2):\n');
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('Tab');
  await page.keyboard.type('x = twi');
  await expect(page.getByRole('listbox', { name: 'Suggest' })).toContainText('twice(value)');
  await page.keyboard.press('Tab');
  await page.keyboard.type('x)\n');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('output x, sum(x)');

  await page.locator('.view-line').filter({ hasText: 'x = twice' }).getByText('twice').click();
  await page.keyboard.press('F12');
  await page.keyboard.press('Control+Shift+BracketLeft');
  await expect(page.locator('.view-line').filter({ hasText: 'return' })).toHaveCount(0);

  const field = await scriptIn(page);
  const typed =
    'def twice(value):\n    return 2 * value\nfor i in range(2):\n    x = twice(x)\noutput x, sum(x)';
  await expect(field).toHaveValue(`x = encrypt([1, 2, 3])\n${typed}`);
  await field.press('Control+End');
  await field.pressSequentially('\ndef f(a):\nreturn a\n# out');
  await expect(field).toHaveValue(/\ndef f\(a\):\n {4}return a\n# out$/);
  await openTab(page, 'Steps');
});
