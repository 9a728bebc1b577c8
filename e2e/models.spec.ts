import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { makeLink } from '../formats/archive/link.ts';
import { writeNpy } from '../formats/numpy/write.ts';
import { expectAccessible, openSandbox, openScript, output, ran } from './helpers.ts';
import { addFiles, button, dialog, fileOf } from './setup-helpers.ts';

const fixture = (name: string) => fileOf(name, readFileSync(`formats/onnx/fixtures/${name}`));

test('a model that is dropped with its weights and data lists its layers, and runs', async ({ page }) => {
  const { x } = JSON.parse(String(fixture('expected.json').buffer))['pictures-dynamo'];
  const pictures = fileOf('pictures.npy', writeNpy({ shape: [3, 1, 6, 6], values: x.flat(3) }));
  await openSandbox(page);
  await addFiles(page, fixture('pictures-dynamo.onnx'), fixture('pictures-dynamo.onnx.data'), pictures);
  await expect(dialog(page).getByRole('row', { name: /LogSoftmax/ })).toContainText('[1, 16]on the client');
  await expectAccessible(page);
  await button(dialog(page), 'Run on pictures.npy').click();
  await expect(output(page, 'y')).toBeVisible();
  await ran(page);
  await expect(output(page, 'y')).toContainText(/correct/i);
});

test('a script whose model is not attached says so', async ({ page }) => {
  await openScript(page, 'y = model("net.onnx", encrypt([[1.5, 2]]))\noutput y');
  await expect(page.getByText('There is no file "net.onnx"').first()).toBeVisible();
});

test('no worker fetches the reader until a model comes, and two parties can run one', async ({
  page,
  context,
}) => {
  const bodies: Promise<string>[] = [];
  context.on('response', (response) => response.url().endsWith('.js') && bodies.push(response.text()));
  const hasReader = async () =>
    (await Promise.all(bodies)).some((text) => text.includes('has sparse weights'));
  const exchange = async (formula: string, ...names: string[]) => {
    const text = `precision: 0.05\nsizes = table("penguin-sizes.csv")\nx = encrypt(sizes[:2], range: [0, 7000], samples: sizes)\noutput y = ${formula}`;
    const files = new Map(names.map((name) => [name, readFileSync(`public/data/${name}`)]));
    await page.goto(`./${makeLink({ name: 'Test', text, files }, names).fragment}`);
    await expect(page.getByText(formula).first()).toBeVisible();
    await ran(page);
    await page.getByRole('link', { name: 'Two parties' }).click();
    for (const step of ['Encrypt and send', 'Compute and reply', 'Decrypt']) await button(page, step).click();
    await expect(
      page
        .getByRole('main')
        .getByText(/^correct$/i)
        .filter({ visible: true }),
    ).toBeVisible();
  };
  await exchange('x + 1', 'penguin-sizes.csv');
  expect(await hasReader()).toBe(false);
  await exchange('model("penguins.onnx", x)', 'penguin-sizes.csv', 'penguins.onnx');
  expect(await hasReader()).toBe(true);
});
