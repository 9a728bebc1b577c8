import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page, test } from '@playwright/test';
import { disagreements } from '../codegen/testing/answers.ts';
import {
  nodeRunner,
  projectOf,
  removeFolders,
  succeeded,
  temporaryFolder,
  writeProject,
} from '../codegen/testing/projects.ts';
import { type SampleScript, sampleNamed } from '../codegen/testing/samples.ts';

const servers: ChildProcess[] = [];

test.afterAll(() => {
  for (const server of servers) server.kill();
  removeFolders();
});

/** Gives the address that a server prints. */
async function start(folder: string, ...items: string[]) {
  const server = spawn(process.execPath, items, { cwd: folder, env: { ...process.env, PORT: '0' } });
  servers.push(server);
  const [line] = await once(server.stdout, 'data');
  return /http\S+/.exec(String(line))![0];
}

/** Opens the page through the project's own server. */
async function open(page: Page, folder: string) {
  await page.goto(await start(folder, 'serve.js'));
}

function exported({ script, files }: SampleScript, split = false) {
  return writeProject(projectOf(script, { target: 'html', split, includeSecretKey: true }, files));
}

async function expectAnswers(page: Page, { answers }: SampleScript) {
  await expect(page.locator('#outputs')).not.toBeEmpty({ timeout: 60_000 });
  await expect(page.getByRole('status')).toHaveText('Done.');
  const printed = await page.locator('#outputs').innerText();
  for (const each of answers) expect(disagreements(printed, each)).toEqual([]);
}

for (const name of ['calls-bfv', 'calls-bgv', 'calls-ckks', 'real-formulas', 'awkward-names']) {
  test(`the exported page runs ${name}`, async ({ page }) => {
    const sample = await sampleNamed(name);
    await open(page, exported(sample));
    await expectAnswers(page, sample);
  });
}

test('the exported page takes other inputs, and refuses those out of range', async ({ page }) => {
  await open(
    page,
    writeProject(projectOf('x = encrypt([1, 2], range: [0, 9])\ny = x*x\noutput y', { target: 'html' })),
  );
  await expect(page.locator('#outputs')).toHaveText('y = [1, 4]');

  await page.getByLabel('Inputs').fill('{"x": [9, 3]}');
  await page.getByRole('button').click();
  await expect(page.locator('#outputs')).toHaveText('y = [81, 9]');

  await page.getByLabel('Inputs').fill('{"x": [10, 3]}');
  await page.getByRole('button').click();
  await expect(page.getByRole('status')).toHaveText(
    'Error: x[0] is 10, and must be an integer in the range [0, 9]',
  );
  await expect(page.locator('#outputs')).toBeEmpty();
});

test('the exported page is a client that keeps its keys, and that a server answers', async ({ page }) => {
  const sample = await sampleNamed('integer-formulas');
  const [folder, exchange] = [exported(sample, true), temporaryFolder()];
  await open(page, join(folder, 'client'));
  await page.getByRole('button', { name: 'Encrypt' }).click();
  await expect(page.getByRole('status')).toHaveText('Done.', { timeout: 60_000 });
  for (const link of await page.getByRole('link').all()) {
    const [download] = await Promise.all([page.waitForEvent('download'), link.click()]);
    await download.saveAs(join(exchange, download.suggestedFilename()));
  }
  expect(readdirSync(exchange).join()).not.toContain('secret');

  succeeded(nodeRunner(join(folder, 'server'))(exchange));
  await page.reload();
  await expect(page.getByRole('status')).toHaveText('Ready.');
  const reply = readdirSync(exchange).filter((name) => /^(reply|output-)/.test(name));
  await page.getByLabel('reply.txt').setInputFiles(reply.map((name) => join(exchange, name)));
  await expectAnswers(page, sample);

  await page
    .getByLabel('address')
    .fill(await start(join(folder, 'server'), 'main.js', 'serve', '--port', '0'));
  await page.getByRole('button', { name: 'Ask' }).click();
  await expectAnswers(page, sample);
});
