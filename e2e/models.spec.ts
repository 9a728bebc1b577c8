import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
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

test('a script whose model is not attached says so, and fetches no operators', async ({ page, context }) => {
  const bodies: Promise<string>[] = [];
  context.on('response', (response) => response.url().endsWith('.js') && bodies.push(response.text()));
  await openScript(page, 'y = model("net.onnx", encrypt([[1.5, 2]]))\noutput y');
  await expect(page.getByText('There is no file "net.onnx"').first()).toBeVisible();
  const scripts = await Promise.all(bodies);
  expect(scripts.some((text) => text.includes('There is no file'))).toBe(true);
  expect(scripts.some((text) => text.includes('has a post_transform'))).toBe(false);
});
