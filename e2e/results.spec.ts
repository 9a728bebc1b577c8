import { readFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import {
  decrypted,
  expectAccessible,
  openSandbox,
  openScript,
  openTab,
  output,
  ran,
  stepRow,
} from './helpers.ts';

const TOO_DEEP = `scheme: bfv
degree: 4096
coeff_modulus: [36, 36, 37]
plain_modulus: 20 bits

x = encrypt([2, 3, 4])
x2 = relinearize(square(x))
x4 = square(x2)
y = add(x4, x)
output y
`;

test('the page opens on an example that has run, and its results download', async ({ page }) => {
  await openSandbox(page);
  await expect(decrypted(page, 'costs')).toHaveText(['36', '45', '28', '60']);
  await expect(decrypted(page, 'total')).toHaveText(['174']);
  await expectAccessible(page);
  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download the results as CSV' }).click();
  expect(await readFile(await (await saving).path(), 'utf8')).toContain('total,0,174,174,correct');
});

test('a spent budget is marked at its step, plotted, fixed in one click and undone in one', async ({
  page,
}) => {
  await openScript(page, TOO_DEEP);
  await expect(output(page, 'y')).toHaveAttribute('data-status', 'wrong');
  await expect(output(page, 'y')).toContainText('It went wrong at line 8');
  await expect(stepRow(page, 'x2')).toHaveAttribute('data-state', 'ok');
  await expect(stepRow(page, 'x4')).toHaveAttribute('data-state', 'wrong');
  await expect(stepRow(page, 'y')).toHaveAttribute('data-state', 'affected');
  const plot = page.getByRole('slider', { name: 'The budget along the steps' });
  await expect(plot).toHaveAttribute('aria-valuetext', 'x4 (square): 0 bits');
  await plot.press('ArrowLeft');
  await expect(stepRow(page, 'x2').locator('[data-main]')).toHaveAttribute('aria-current', 'true');
  await page.getByRole('button', { name: 'About noise-exhausted' }).click();
  await expectAccessible(page);

  await stepRow(page, 'x4').locator('[data-fix]').first().click();
  await expect(decrypted(page, 'y')).toHaveText(['18', '84', '260']);
  await expect(output(page, 'y')).toHaveAttribute('data-status', 'correct');

  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(output(page, 'y')).toHaveAttribute('data-status', 'wrong');
  await expect(page.getByRole('button', { name: 'Undo' })).toBeDisabled();
});

test('the inspector holds 32768 slots as two rows, and reads them as text', async ({ page }) => {
  await openScript(
    page,
    'scheme: bfv\ndegree: 32768\ncoeff_modulus: [50, 50]\nplain_modulus: 65537\n\nx = encrypt(text("Hi!"))\ny = rotate_columns(x)\noutput x\n',
  );
  await ran(page);
  await expect(output(page, 'x')).toContainText('Hi!');
  await stepRow(page, 'y').locator('[data-main]').click();
  await expect(page.getByRole('region', { name: 'Value y' })).toContainText(/parts2size524 kB/);
  const slots = page.getByRole('region', { name: 'Slots' });
  await slots.getByRole('radio', { name: 'Table' }).check();
  await expect(slots.locator('[data-slot="16384"]')).toHaveText('72');
  await expect(slots.locator('[data-slot="0"]')).toHaveText('0');
  await slots.getByRole('textbox', { name: 'Go to slot' }).fill('16386');
  await expect(slots.getByRole('row', { name: '16386 33 33' })).toBeInViewport();
  expect(await slots.getByRole('row').count()).toBeLessThan(40);
  await expect(page.getByRole('region', { name: 'What the ciphertext looks like' })).toBeVisible();
  await expectAccessible(page);
});

test('an approximation is plotted against its function, with the two errors apart', async ({ page }) => {
  await openScript(page, 'precision: 0.01\n\nx = encrypt(linspace(-1, 1, 50))\ny = sigmoid(x)\noutput y\n');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(output(page, 'y')).toContainText(/from polynomials[\d.e-]+from CKKS[\d.e-]+/);
  await output(page, 'y').getByRole('radio', { name: 'Plot' }).check();
  await expect(output(page, 'y').getByRole('img', { name: /^The error of y/ })).toBeVisible();
  await openTab(page, 'Plots');
  await expect(page.locator('[data-plot=approximation]')).toContainText(
    /degree\d+depth\d+polynomial’s error.+CKKS’s error in y/,
  );
  await expect(page.getByRole('slider')).toHaveCount(3);
  await expect(page.getByRole('table', { name: 'Where the bytes go' })).toContainText('public key');
  await expectAccessible(page);
});

test('a small value beside a large one shows its own digits, and is marked where it misses the aim', async ({
  page,
}) => {
  await openScript(page, 'y = encrypt([1000.0, 2])^3\noutput y');
  await ran(page);
  await expect(decrypted(page, 'y').nth(1)).toHaveText(/^(8\.000|7\.999)/);
  await expect(stepRow(page, 'y')).toContainText('1000000000, 8');
  await openScript(
    page,
    'degree: 8192\ncoeff_modulus: [60, 60]\nscale: 2^10\nz = encrypt([900000.0, 0.0002])\noutput z',
  );
  await expect(output(page, 'z')).toContainText('1 of 2 values differs by more than the aim');
  await expect(output(page, 'z').getByRole('img', { name: 'differs from' })).toHaveCount(1);
});
