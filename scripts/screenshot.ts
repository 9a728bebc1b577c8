/** Takes the README's screenshot from the build in dist/: its own script, run. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { withPage } from '../bench/browser.ts';
import { referencedFiles } from '../compiler/references.ts';
import { makeLink } from '../formats/archive/link.ts';
import { ROOT } from './lib/dependencies.js';

const text = /^```he\n(.*?)^```$/ms.exec(readFileSync(join(ROOT, 'README.md'), 'utf8'))?.[1] ?? '';
const files = new Map(
  referencedFiles(text).map((name) => [name, readFileSync(join(ROOT, 'public/data', name))]),
);

await withPage(join(ROOT, 'dist'), async (page, url) => {
  // With no offline copy, no notice of it covers the page.
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, 'serviceWorker'));
  await page.goto(url + makeLink({ name: 'Penguins', text, files }, [...files.keys()]).fragment);
  await page.getByRole('button', { name: /layers? in p/ }).click();
  await page.keyboard.press('Control+Enter');
  await page.locator('[data-testid=run-bar][data-status=done]').waitFor();
  await page.getByRole('button', { name: 'Forget keys' }).waitFor();
  await page.mouse.move(0, 0);
  await page.waitForLoadState('networkidle');
  await page.screenshot({ path: join(ROOT, 'docs/screenshot.png'), animations: 'disabled' });
});
