import { readFileSync } from 'node:fs';
import { expect, type Locator, type Page, test } from '@playwright/test';
import { writeNpz } from '../formats/numpy/write.ts';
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
import { button, dialog } from './setup-helpers.ts';

const FIXTURES = 'formats/onnx/fixtures';

async function drop(page: Page, name: string, bytes: Uint8Array) {
  const dataTransfer = await page.evaluateHandle(
    ([file, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(content)], file));
      return transfer;
    },
    [name, [...bytes]] as const,
  );
  await page.locator('body').dispatchEvent('drop', { dataTransfer });
}

function dropFile(page: Page, folder: string, name: string) {
  return drop(page, name, readFileSync(`${folder}/${name}`));
}

/** `x` and `y` are shares of its width and height. */
async function pointAt(map: Locator, x: number, y: number) {
  const { width, height } = (await map.boundingBox())!;
  await map.hover({ position: { x: x * width, y: y * height } });
}

test('a dropped model asks for its weights and samples, runs, and unfolds into layers', async ({ page }) => {
  await openSandbox(page);
  await dropFile(page, FIXTURES, 'max-pool.onnx');
  await expect(dialog(page)).toContainText(/MaxPool .*average/i);
  await expect(button(dialog(page), 'Choose sample data')).toBeHidden();

  await dropFile(page, FIXTURES, 'pictures-dynamo.onnx');
  await expect(button(dialog(page), 'Choose the weights')).toBeVisible();
  await dropFile(page, FIXTURES, 'pictures-dynamo.onnx.data');
  await expect(button(dialog(page), 'Choose sample data')).toBeVisible();
  const values = Array.from({ length: 3 * 36 }, (_, at) => ((at * 37) % 100) / 100);
  await drop(page, 'flat.npz', writeNpz([{ name: 'x', shape: [3, 36], values }]));
  await expect(dialog(page)).toContainText('reshape(array("flat.npz", "x"), [-1, 1, 6, 6])');

  await dropFile(page, 'public/data', 'penguins.onnx');
  await expect(dialog(page)).toContainText('the model takes rows of the shape [4]');
  await dropFile(page, 'public/data', 'penguins.csv');
  await expect(dialog(page).getByRole('checkbox', { name: 'year' })).not.toBeChecked();
  await expectAccessible(page);
  await button(dialog(page), 'Run on penguins.csv').click();

  const result = output(page, 'y');
  await expect(result).toHaveAttribute('data-status', 'correct');
  await expect(result).toContainText('342 of 342 rows got the cleartext model’s label');
  await expect(result).toContainText(/Of all rows, 15\d got \w+, 12\d got \w+ and 6\d got/);
  await expect(result).toContainText(/request[\d.]+ [kM]Bkeys, sent oncenonereply[\d.]+ kB/);
  await expect(stepRow(page, 'y')).toContainText('encrypted, and finished by the client');
  await page.getByRole('button', { name: /layers? in y/ }).click();
  const layers = page.locator('[data-part=layer]');
  await expect(layers).toHaveText([
    /Scaler/,
    /ms.*342×3 · 1 level · CKKS error \d/,
    /Normalizer.*on the client/,
    /ZipMap/,
  ]);
  await layers.nth(1).locator('[data-main]').click();
  await expect(page.getByTestId('reading')).toHaveText(/^LinearClassifier\[0, 0\] = [\d.]+ lies in slot 0/);
  await expectAccessible(page);
});

test('a table is added whole, and shows in its shape', async ({ page }) => {
  await openScript(page, 'k = 2\n');
  await drop(page, 'pay.csv', Buffer.from('name,age,pay\na,30,100\nb,40,250\n'));
  await button(dialog(page), 'Add the 2 columns of numbers as one table').click();
  await page.keyboard.press('Escape');
  await button(page, 'Show pay as an output').click();
  await expect(decrypted(page, 'pay')).toHaveText(['30', '100', '40', '250']);
  await expect(output(page, 'pay').getByRole('row', { name: '1 40 250' })).toBeVisible();
  await output(page, 'pay').getByRole('radio', { name: 'Heat map' }).check();
  await pointAt(page.getByRole('slider', { name: 'pay as a heat map' }), 0.75, 0.75);
  await expect(page.getByTestId('reading')).toHaveText('pay[1, 1] = 250, expected 250');
});

test('totals go by the names of their groups, with no digit cut off on a phone', async ({ page }) => {
  await openScript(page, 'k = 2\n');
  await drop(page, 'pay.csv', Buffer.from('team,pay\nSales,-0.123456789\nDesign,0.25\nSales,-0.5\n'));
  await button(dialog(page), 'Text: team').click();
  await expect(dialog(page)).toContainText('far cheaper if the server may see this column');
  await button(dialog(page), 'Add it in the clear').click();
  await button(dialog(page), 'Add pay').click();
  await page.keyboard.press('Escape');
  const field = page.getByRole('textbox', { name: 'Type a step' });
  await field.fill('output total = group_sum(pay, team, 2)');
  await field.press('Control+Enter');
  await expect(output(page, 'total').getByRole('rowheader')).toHaveText(['Design', 'Sales']);
  await page.setViewportSize({ width: 390, height: 844 });
  await page.getByRole('button', { name: /^See/ }).click();
  const overflows = await output(page, 'total')
    .locator('[role=cell], [role=table]')
    .evaluateAll((all) => all.map((one) => one.scrollWidth - one.clientWidth));
  expect(Math.max(...overflows)).toBeLessThanOrEqual(1);
});

test('the packing links elements and slots both ways, and the calls move the slots', async ({ page }) => {
  await openScript(
    page,
    'A = encrypt([[1, 2], [3, 4]])\nB = encrypt([[5, 6], [7, 8]])\nC = A @ B\noutput C\n',
  );
  await ran(page);
  await stepRow(page, 'A').locator('[data-main]').click();
  const reading = page.getByTestId('reading');
  const elements = page.getByRole('slider', { name: 'The elements of A' });
  const slots = page.getByRole('slider', { name: 'The slots of A' });
  await expect(page.getByRole('list', { name: 'What the slots are used for' })).toHaveText(
    /4 elements \d+ copies [\d,]+ of padding/,
  );
  await pointAt(elements, 0.25, 0.75);
  await expect(reading).toHaveText(/^A\[1, 0\] = 3 lies in slot \d+, with (a copy|copies) in/);
  await slots.press('Home');
  await expect(reading).toHaveText(/^A\[0, 0\] = 1 lies in slot 0/);
  await expect(elements).toHaveAttribute('aria-valuenow', '0');
  await expectAccessible(page);

  await stepRow(page, 'C').locator('[data-main]').click();
  await page.getByRole('slider', { name: 'The slots of C' }).press('End');
  await expect(reading).toContainText('is padding');
  await page.getByRole('radio', { name: 'Step through' }).check();
  await expect(reading).toHaveText(/: A\[0, 0\]·B\[0, 0\] = 5$/);
  await button(page, 'Play').click();
  await expect(page.getByText(/Every value moves \d+ slots? to the left/)).toBeVisible();
  await page.getByRole('slider', { name: 'Call' }).press('End');
  await expect(reading).toHaveText('slot 0 of C: A[0, 0]·B[0, 0] + A[0, 1]·B[1, 0] = 19');
  await expectAccessible(page);
});

test('a loop unfolds into rounds that can be inspected, and the result says what is revealed', async ({
  page,
}) => {
  await openScript(
    page,
    'w = encrypt([[1, 2], [3, 4]])\nfor i in range(3):\n    w = 2 * w.T\nshare = reveal(w) / 16\noutput share\n',
  );
  await ran(page);
  await expect(output(page, 'share')).toContainText('by the client, which sees w (4 values)');
  await page.getByRole('button', { name: /^3 rounds in/ }).click();
  await page.locator('[data-part=round] [data-main]').nth(1).click();
  await openTab(page, 'Inspect');
  await page.getByRole('radio', { name: 'Values' }).check();
  await expect(page.getByRole('region', { name: 'Array w' }).getByRole('cell')).toHaveText([
    /^4/,
    /^8/,
    /^12/,
    /^16/,
  ]);
});
