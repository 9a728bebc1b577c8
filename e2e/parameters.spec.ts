import { expect, test } from '@playwright/test';
import { openScript, output, ran } from './helpers.ts';
import { button, choose, stored } from './setup-helpers.ts';

test('the form edits the script, names a broken rule, and fixes it', async ({ page }) => {
  const script = async () => (await stored(page)).scripts.find((text) => text.includes('# mine'));
  const form = page.getByRole('region', { name: 'Parameters' });
  const field = (name: string) => form.getByLabel(name, { exact: true });
  await openScript(page, 'x = encrypt([1, 2, 3])  # mine\ny = x * x\noutput y\n');
  await ran(page);
  await expect(field('Degree').locator('option:checked')).toHaveText('Auto · 4096');

  await button(form, 'Pin').click();
  await expect(field('Degree')).toHaveValue('4096');
  await choose(page, /^Coefficient modulus/, "SEAL's default");
  await expect(form).toContainText('109 of 109 bits');
  await field('Plain modulus').fill('20');
  await field('Plain modulus').press('Enter');
  await ran(page);
  await field('Plain modulus given as').selectOption('value');
  await expect.poll(script).toContain('plain_modulus: 1032193\n');

  await field('Bits of prime 1').fill('64');
  await field('Bits of prime 1').press('Enter');
  await expect(page.getByText('A prime has 2 to 60 bits in SEAL, not 64.')).toBeVisible();
  await field('Bits of prime 1').fill('50');
  await field('Bits of prime 1').press('Enter');
  await expect.poll(script).toContain('coeff_modulus: [50, 36, 37]\n');
  await expect(form).toContainText('123 of 109 bits');
  await form.locator('[data-tone=danger]').getByRole('button').first().click();
  await expect(form.locator('[data-tone=danger]')).toHaveCount(0);
  await expect(page.locator('body')).not.toBeFocused();
  await ran(page);
  await expect(output(page, 'y')).toHaveAttribute('data-status', 'correct');

  const before = await script();
  await field('Scheme').selectOption('ckks');
  await expect(field('Scale')).toBeVisible();
  await ran(page);
  await expect(output(page, 'y')).toHaveAttribute('data-status', 'correct');
  expect(await script()).not.toContain('plain_modulus');
  await field('Scheme').selectOption('bfv');
  await expect.poll(script).toBe(before);
});
