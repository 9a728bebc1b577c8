import { expect, type Page, test } from '@playwright/test';
import { decrypted, expectAccessible, openScript, openTab, ran, stepRow } from './helpers.ts';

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

const BLOCKS = `scheme: bfv
x = encrypt([1, 2, 3])
def step(w):
    doubled = 2 * w
    return doubled + x

w = x
for i in range(3):
    w = step(w)
table = x[:, None] * w
found = lookup([10, 20, 30, 40], x[1])
share = reveal(w) / reveal(sum(w))
output w, table, found, share
`;

test('a loop is one row, whose rounds can be inspected', async ({ page }) => {
  await openScript(page, BLOCKS);
  await ran(page);
  await expect(decrypted(page, 'w')).toHaveText(['15', '30', '45']);
  await expect(stepRow(page, 'table')).toContainText('3×3');
  await expect(stepRow(page, 'share')).toContainText('the client');

  await page.getByRole('button', { name: '3 rounds in the loop at line 8' }).click();
  const rounds = page.locator('[data-part=round]');
  await expect(rounds).toContainText(['w = 3, 6, 9', 'w = 7, 14, 21', 'w = 15, 30, 45']);
  await rounds.nth(1).locator('[data-main]').click();
  await expect(page.locator('[data-column=decrypted]').first()).toHaveText('7');
  for (const key of ['ArrowRight', 'ArrowDown', 'ArrowRight', 'ArrowDown']) await page.keyboard.press(key);
  await expect(page.locator('[data-main][aria-current=true]')).toContainText('doubled = 2 * w');
  await expect(page.locator('[data-column=decrypted]').first()).toHaveText('6');
  await expectAccessible(page);

  const choose = async (row: string, action: string) => {
    await stepRow(page, row)
      .getByRole('button', { name: /^Actions/ })
      .click();
    await page.getByRole('menuitem', { name: action }).click();
  };
  await choose('found', 'Show how lookup is written');
  await expect(page.getByRole('dialog')).toContainText('def lookup(values, i):');
  await page.keyboard.press('Escape');

  await choose('w', 'Run up to here');
  await expect(stepRow(page, 'loop')).toHaveAttribute('data-state', 'not-run');
  await choose('loop', 'Switch off');
  await openTab(page, 'Result');
  await expect(decrypted(page, 'w')).toHaveText(['1', '2', '3']);
  await page.getByRole('button', { name: /^Undo/ }).click();
  await expect(decrypted(page, 'w')).toHaveText(['15', '30', '45']);
});
