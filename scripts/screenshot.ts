/** Takes the README's screenshot from the build in dist/. */
import { join } from 'node:path';
import { withPage } from '../bench/browser.ts';
import { makeLink } from '../formats/archive/link.ts';
import { ROOT } from './lib/dependencies.js';

const text = `scheme: bfv
degree: 4096
coeff_modulus: [36, 36, 37]
plain_modulus: 20 bits

x = encrypt([2, 3, 4])
x2 = relinearize(square(x))
x4 = relinearize(square(x2))
y = x4 + 3*x + 1
output x2, y
`;

await withPage(join(ROOT, 'dist'), async (page, url) => {
  await page.goto(url + makeLink({ name: 'Powers', text, files: new Map() }).fragment);
  await page.getByRole('button', { name: 'Use degree 8192' }).first().waitFor();
  await page.getByRole('button', { name: 'Forget keys' }).waitFor();
  await page.waitForLoadState('networkidle');
  await page.screenshot({ path: join(ROOT, 'docs/screenshot.png'), animations: 'disabled' });
});
