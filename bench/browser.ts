import { mkdtempSync, rmSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { build, type InlineConfig } from 'vite';
import { serveSite } from '../cli/serve/server.ts';
import { seal } from '../scripts/build/seal.ts';
import { chromiumLaunchOptions } from '../scripts/lib/browsers.ts';

/** A production build, in a folder that goes when the process ends. */
export async function buildInto(config: InlineConfig): Promise<string> {
  const outDir = mkdtempSync(join(tmpdir(), 'ringside-bench-'));
  process.on('exit', () => rmSync(outDir, { recursive: true, force: true }));
  await build({ ...config, logLevel: 'error', build: { ...config.build, outDir, emptyOutDir: true } });
  return outDir;
}

export function buildHarness(): Promise<string> {
  const rolldownOptions = { external: ['module'] };
  return buildInto({
    root: join(import.meta.dirname, 'harness'),
    configFile: false,
    plugins: [seal()],
    worker: { format: 'es', plugins: () => [seal()], rolldownOptions },
    build: { rolldownOptions },
  });
}

/** Serves a build on loopback as `ringside serve` does, to a fresh Chromium. The page has not opened it yet. */
export async function withPage<T>(
  folder: string,
  work: (page: Page, url: string, server: Server) => Promise<T>,
): Promise<T> {
  const server = await serveSite(folder, '127.0.0.1', 0);
  try {
    const browser = await chromium.launch(chromiumLaunchOptions());
    try {
      const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
      page.setDefaultTimeout(60_000);
      return await work(page, `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, server);
    } finally {
      await browser.close();
    }
  } finally {
    server.close();
  }
}
