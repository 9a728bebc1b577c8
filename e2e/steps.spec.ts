import { expect, type Page, test } from '@playwright/test';
import {
  decrypted,
  expectAccessible,
  openSandbox,
  openScript,
  output,
  ran,
  runBar,
  stepRow,
  typeStep,
} from './helpers.ts';

const rowNames = (page: Page) =>
  page.locator('[data-row]').evaluateAll((rows) => rows.map((row) => row.getAttribute('data-row')));

async function choose(page: Page, name: string, action: string) {
  await page.getByRole('button', { name: `Actions for ${name}` }).click();
  await page.getByRole('menuitem', { name: action }).click();
}

test('two new vectors are multiplied and read in at most 12 clicks', async ({ page }) => {
  await openScript(page, '');
  await expect(page.getByText('No steps yet')).toBeVisible();
  await page.evaluate(() => addEventListener('pointerdown', () => performance.mark('click'), true));
  const dialog = page.getByRole('dialog', { name: 'Add a step' });
  for (const numbers of ['1, 2, 3', '10 20\n30']) {
    await page.getByRole('button', { name: 'Add a step' }).click();
    await dialog.getByRole('option', { name: 'encrypt', exact: true }).click();
    await expect(dialog.getByRole('textbox', { name: 'Numbers' })).toBeFocused();
    await page.keyboard.type(numbers);
    await dialog.getByRole('button', { name: 'Add', exact: true }).click();
  }
  await page.getByRole('button', { name: 'Add a step' }).click();
  await dialog.getByRole('option', { name: 'multiply', exact: true }).click();
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Add', exact: true }).click();

  await expect(decrypted(page, 'product')).toHaveText(['10', '40', '90']);
  await expect(output(page, 'product')).toHaveAttribute('data-status', 'correct');
  expect(await page.evaluate(() => performance.getEntriesByName('click').length)).toBeLessThanOrEqual(12);
});

test('the cubic typed into an empty workspace is right, unfolds and expands', async ({ page }) => {
  await openScript(page, '');
  await typeStep(page, 'x = encrypt([0, 0.5, 1])');
  await typeStep(page, 'y = 3.14159*x^3 + 0.4*x + 1');
  const expectCubic = async () => {
    await ran(page);
    await page.getByRole('tab', { name: 'Result' }).click();
    await expect(output(page, 'y')).toHaveAttribute('data-status', 'correct');
    await expect(decrypted(page, 'y')).toHaveCount(3);
    const values = (await decrypted(page, 'y').allTextContents()).map(Number);
    expect(values).toEqual([1, 1.59269875, 4.54159].map((value) => expect.closeTo(value, 2)));
  };
  await expectCubic();
  await expect(output(page, 'y')).toContainText('trusted digits');

  await page.getByRole('button', { name: /calls in y/ }).click();
  await page.locator('[data-call=rescale_to_next]').first().click();
  await expect(page.getByRole('region', { name: /^Value / })).toContainText(/rescale_to_next.* · .*scale/);
  await page.getByRole('button', { name: 'Expand:' }).click();
  await expect(page.locator('[data-row]').filter({ hasText: 'relinearize(' }).first()).toBeVisible();
  await expectCubic();
});

test('steps are edited, renamed, moved, switched off and deleted, with undo', async ({ page }) => {
  await openScript(
    page,
    'degree: 4096\nplain_modulus: 20 bits\n\na = encrypt([1, 2])  # mine\nb = encrypt([10, 20])\nc = negate(b)\nd = add(a, c)\noutput d\n',
  );
  await expect(decrypted(page, 'd')).toHaveText(['-9', '-18']);
  const main = (name: string) => stepRow(page, name).locator('[data-main]');

  await test.step('by keyboard', async () => {
    await main('a').press('Enter');
    await page.getByRole('textbox', { name: 'Text of a' }).fill('encrypt([3, 4])');
    await page.keyboard.press('Enter');
    await expect(decrypted(page, 'd')).toHaveText(['-7', '-16']);
    await expect(main('a')).toBeFocused();

    await page.keyboard.press('F2');
    await page.getByRole('textbox', { name: 'New name for a' }).fill('b');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('alert')).toHaveText('Another step is called b.');
    await page.getByRole('textbox', { name: 'New name for a' }).fill('mine');
    await page.keyboard.press('Enter');
    await expect(stepRow(page, 'd')).toContainText('add(mine, c)');

    await page.keyboard.press('Alt+ArrowDown');
    await expect.poll(() => rowNames(page)).toEqual(['b', 'mine', 'c', 'd', 'output']);
    await page.keyboard.press('ArrowDown');
    await expect(main('c')).toBeFocused();
    await page.keyboard.press('Control+/');
    await expect(stepRow(page, 'c')).toContainText('b passes through');
    await expect(decrypted(page, 'd')).toHaveText(['13', '24']);
    await page.keyboard.press('Control+z');
    await expect(decrypted(page, 'd')).toHaveText(['-7', '-16']);
  });

  await test.step('by mouse', async () => {
    await stepRow(page, 'mine').locator('[data-grip]').dragTo(stepRow(page, 'c'));
    await expect.poll(() => rowNames(page)).toEqual(['b', 'c', 'mine', 'd', 'output']);

    await page.getByRole('button', { name: 'Edit d' }).click();
    await page.getByRole('option', { name: 'sub', exact: true }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
    await expect(stepRow(page, 'd')).toContainText('sub(mine, c)');
    await page.getByRole('tab', { name: 'Result' }).click();
    await expect(decrypted(page, 'd')).toHaveText(['13', '24']);

    await choose(page, 'c', 'Run up to here');
    await expect(runBar(page)).toContainText('Ran up to line 5');
    await expect(stepRow(page, 'd')).toHaveAttribute('data-state', 'not-run');

    await choose(page, 'b', 'Delete');
    await expect(stepRow(page, 'c')).toHaveAttribute('data-state', 'failed');
    await expect(stepRow(page, 'd')).toHaveAttribute('data-state', 'skipped');
    await expect(stepRow(page, 'mine')).toHaveAttribute('data-state', 'ok');
    await page.getByRole('button', { name: 'Undo' }).click();
    await expect(decrypted(page, 'd')).toHaveText(['13', '24']);
  });
});

test('a broken line marks its place, markup stays text, and a long script draws only what shows', async ({
  page,
}) => {
  const lines = Array.from({ length: 500 }, (_, index) => `v${index + 1} = negate(v${index})`);
  await openScript(
    page,
    `degree: 2048\n\n# <img src=x> above\nv0 = encrypt([7])\nbad = 1 +* 2\n${lines.join('\n')}\noutput v500\n`,
  );
  await expect(stepRow(page, 'bad')).toContainText('Line 5, column 10');
  await expect(stepRow(page, 'v0')).toContainText('<img src=x> above');
  await expect(decrypted(page, 'v500')).toHaveText(['7']);
  expect(await page.locator('[data-row]').count()).toBeLessThan(50);
  await stepRow(page, 'v0').locator('[data-main]').press('End');
  await page.keyboard.press('ArrowUp');
  await expect(stepRow(page, 'v500').locator('[data-main]')).toBeFocused();
  await expect(stepRow(page, 'v500')).toBeInViewport();
});

test('a phone shows one column at a time, and none is wider than the screen', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 760 });
  await openSandbox(page);
  for (const [pane, region] of [
    ['Set up', 'Set up'],
    ['Compute', 'Compute'],
    ['See', 'See'],
  ]) {
    await page.getByRole('navigation', { name: 'Columns' }).getByRole('button', { name: pane }).click();
    await expect(page.getByRole('region', { name: region, exact: true })).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  }
  await expect(decrypted(page, 'total')).toHaveText(['174']);
});

test('editing loses nothing, and says what happened', async ({ page }) => {
  await openScript(page, 'degree: 2048\nplain_modulus: 65537\n\nz = encrypt([1, 2])\nt = z + 5\noutput t\n');
  await ran(page);
  const main = (name: string) => stepRow(page, name).locator('[data-main]');

  await test.step('a step that is switched off', async () => {
    await main('t').click();
    await page.keyboard.press('Control+/');
    await expect(stepRow(page, 'output')).toContainText('t is switched off');
    await expect(page.getByText('t has no value')).toBeVisible();
    await ran(page);
    await page.getByRole('button', { name: 'Switch t on' }).press('Enter');
    await expect(main('output')).toBeFocused();
  });

  await test.step('the form', async () => {
    const dialog = page.getByRole('dialog', { name: 'Add a step' });
    await page.getByRole('button', { name: 'Add a step' }).click();
    await dialog.getByRole('textbox', { name: 'Numbers' }).fill('7, 8');
    await page.mouse.click(2, 2);
    for (const name of ['negate', 'encode']) await dialog.getByRole('option', { name, exact: true }).click();
    await expect(dialog).toContainText('encode([7, 8])');
    await page.keyboard.press('Escape');
  });

  await test.step('pasted lines, and the newest result', async () => {
    const names = Array.from({ length: 13 }, (_, index) => `v${index}`);
    const lines = names.map((name, index) => `${name} = z + ${index}  # one more`);
    await typeStep(page, `${lines.join('\n')}\noutput ${names.join(', ')}`);
    await ran(page);
    await expect(decrypted(page, 'v12')).toHaveText(['13', '14']);
    await expect(output(page, 'v12')).toBeInViewport();
  });

  await test.step('a held key', async () => {
    await main('v10').focus();
    await page.keyboard.down('Backspace');
    await expect(main('v11')).toBeFocused();
    await page.keyboard.down('Backspace');
    await page.keyboard.up('Backspace');
    await expect(stepRow(page, 'v10')).toHaveCount(0);
    await expect(stepRow(page, 'v11')).toHaveCount(1);
  });
});
