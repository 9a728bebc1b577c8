import { defineConfig } from '@playwright/test';
import { chromiumLaunchOptions } from './scripts/lib/browsers.ts';

const port = process.env.RINGSIDE_PORT ?? '4719';

// Under a sub-path, an address that starts with a slash fails here and not on someone's host.
const base = '/some/sub-path';
const baseURL = `http://127.0.0.1:${port}${base}/`;

export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  outputDir: process.env.RINGSIDE_RESULTS ?? 'test-results',
  forbidOnly: Boolean(process.env.CI),
  workers: Number(process.env.RINGSIDE_WORKERS ?? 1),
  // The retry only tells a flaky test from a broken one: both fail the run.
  retries: 1,
  failOnFlakyTests: true,
  reporter: 'list',
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL,
    viewport: { width: 1366, height: 768 },
    // Filling the offline cache in every fresh profile costs seconds; the offline tests allow it again.
    serviceWorkers: 'block',
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    launchOptions: chromiumLaunchOptions(),
  },
  webServer: {
    command: `node e2e/testing/serve.ts ${base} ${port}`,
    url: baseURL,
  },
});
