import { mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serveSite } from '../../cli/serve/server.ts';
import { seal } from '../../scripts/build/seal.ts';
import { chromiumLaunchOptions, findFirefox } from '../../scripts/lib/browsers.ts';
import { CASES, titleOf, transcript } from '../testing/transcript.ts';
import { chooseArithmetic } from './load.ts';

const outDir = mkdtempSync(join(tmpdir(), 'ringside-transcripts-'));
const stock = [];
let server;

beforeAll(async () => {
  const root = join(import.meta.dirname, '../testing');
  const rolldownOptions = { input: join(root, 'transcript-page.html'), external: ['module'] };
  await build({
    root,
    configFile: false,
    logLevel: 'error',
    plugins: [seal()],
    build: { outDir, rolldownOptions },
  });
  renameSync(join(outDir, 'transcript-page.html'), join(outDir, 'index.html'));
  server = await serveSite(outDir, '127.0.0.1', 0);
  for (const each of CASES) stock.push(await transcript('stock', each));
});

afterAll(() => {
  server?.close();
  rmSync(outDir, { recursive: true });
});

/** The best that an engine runs, and the fallback. */
const variants = (best) => new Set([best, 'integer']);

test('Node gives the bytes of stock node-seal at the larger degrees', async () => {
  for (const [index, each] of CASES.entries())
    for (const variant of each.degree > 1024 ? variants(chooseArithmetic(false)) : [])
      expect(await transcript(variant, each), `${variant} ${titleOf(each)}`).toEqual(stock[index]);
});

test.each([
  [
    'Chromium',
    () => ({ ...chromiumLaunchOptions(), args: [...chromiumLaunchOptions().args, '--no-sandbox'] }),
  ],
  ['Firefox', () => ({ browser: 'firefox', executablePath: findFirefox() })],
])('%s gives them too, at every degree and size of prime', async (name, options) => {
  const browser = await puppeteer.launch(options());
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await page.waitForFunction('globalThis.transcript');
    const best = await page.evaluate('bestArithmetic()');
    expect(best).toMatch(/fused|integer/);
    console.log(`${name} runs the ${String(best)} kernels.`);
    for (const [index, each] of CASES.entries())
      // The fallback is plain WebAssembly, which every engine computes alike, so the small cases do for it.
      for (const variant of each.degree > 1024 ? [best] : variants(best)) {
        const hashes = await page.evaluate(`transcript('${variant}', CASES[${index}])`);
        expect(hashes, `${variant} ${titleOf(each)}`).toEqual(stock[index]);
      }
  } finally {
    await browser.close();
  }
});
