import { readFileSync } from 'node:fs';
import { expect, type Page, test } from '@playwright/test';
import { unzipSync } from 'fflate';
import { describeFile } from '../formats/seal/describe.ts';
import { readParameters } from '../formats/seal/read.ts';
import { expectAccessible, openScript, ran } from './helpers.ts';
import { confirmDownload, dialog, lockWith } from './setup-helpers.ts';

const SALARIES = [52_341, 61_877, 48_903];
const SCRIPT = `degree: 4096
coeff_modulus: default
plain_modulus: 22 bits

# Ada earns ${SALARIES[1]}
pay = [${SALARIES.join(', ')}]
salaries = encrypt(pay, range: [0, 100000])
raised = salaries + 1000
output raised
`;

function press(page: Page, name: string) {
  return page.getByRole('button', { name, exact: true }).click();
}

function values(page: Page, list: string) {
  return page.getByRole('list', { name: list, exact: true }).locator('[data-part=values]');
}

async function send(page: Page) {
  await openScript(page, SCRIPT);
  await ran(page);
  await page.getByRole('link', { name: 'Two parties' }).click();
  await press(page, 'Encrypt and send');
  await expect(page.getByRole('region', { name: 'Request' })).toContainText(
    /inputs\/salaries\.seal\s*\d+ kB/,
  );
}

async function save(page: Page, kind: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, `Save ${kind}`)]);
  return readFileSync(await download.path());
}

async function open(page: Page, kind: string, buffer: Buffer) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, `Open a ${kind}`)]);
  await chooser.setFiles({ name: `${kind}.zip`, mimeType: 'application/zip', buffer });
}

/** Keeps all that the page sends to the evaluator's worker: text as text, and bytes by their length. */
function watchEvaluator() {
  const sent: string[] = [];
  Object.assign(window, { sent });
  const describe = (_: string, value: unknown) => {
    if (value instanceof Uint8Array) return `<${value.length} bytes>`;
    return value instanceof Map ? [...value] : typeof value === 'bigint' ? String(value) : value;
  };
  window.Worker = class extends Worker {
    constructor(url: string | URL, options?: WorkerOptions) {
      super(url, options);
      const post = this.postMessage.bind(this);
      if (options?.name !== 'evaluator') return;
      this.postMessage = (message, transfer) => {
        sent.push(JSON.stringify(message.argumentList, describe));
        post(message, transfer as Transferable[]);
      };
    }
  };
}

test('on one page, the evaluator is sent only the request, and cannot read it', async ({ page }) => {
  await page.addInitScript(watchEvaluator);
  await send(page);
  await press(page, 'Try to decrypt');
  const guess = values(page, "Decrypted with the evaluator's own key");
  await expect(guess).toHaveText(/^-?\d+, -?\d+, -?\d+$/);
  await expect(guess).not.toHaveText(SALARIES.join(', '));
  await press(page, 'Compute and reply');
  await press(page, 'Decrypt');
  await expect(values(page, 'Results')).toHaveText('53341, 62877, 49903');
  await expect(page.getByRole('list', { name: 'Results' })).toContainText(/correct\s*Exact/);
  await expect(page.getByText('gives away your secret key')).toBeVisible();

  const sent: string = await page.evaluate(() => Reflect.get(window, 'sent').join('\n'));
  const messages = [await save(page, 'request'), await save(page, 'reply')];
  expect(new Set(sent.match(/<\d+ bytes>/g))).toEqual(
    new Set(messages.map(({ length }) => `<${length} bytes>`)),
  );
  for (const salary of SALARIES) expect(sent).not.toMatch(new RegExp(`\\b${salary}\\b`));
  await expectAccessible(page);
});

test('two laptops trade files, and the partner writes the computation', async ({ page: owner, browser }) => {
  await send(owner);
  const request = await save(owner, 'request');
  await press(owner, 'Back up the keys');
  await dialog(owner).getByLabel('Passphrase', { exact: true }).fill('some words');
  await dialog(owner).getByLabel('Once more').fill('some');
  await expect(dialog(owner)).toContainText('The two passphrases differ');
  await lockWith(owner, 'some words');
  const backup = await confirmDownload(owner, 'Save');
  expect(Object.keys(unzipSync(backup.buffer)).join()).toContain('secrets.locked');
  await expect(owner.getByText('Has the secret key')).toHaveCount(2);
  const zip = unzipSync(request);
  const parts = Object.entries(zip);
  const parameters = readParameters('parameters.seal', zip['parameters.seal']);
  const kinds = parts
    .filter(([path]) => path.endsWith('.seal'))
    .flatMap(([path, bytes]) => describeFile(path, bytes, parameters).objects);
  expect(kinds.map(({ kind }) => kind).toSorted()).toEqual(['ciphertext', 'parameters', 'public', 'relin']);
  const others = parts.filter(([path]) => !path.endsWith('.seal'));
  expect(others.map(([path]) => path).toSorted()).toEqual(['ringside.json', 'script.he']);
  for (const [, bytes] of others)
    for (const salary of SALARIES)
      expect(Buffer.from(bytes).toString()).not.toMatch(new RegExp(`\\b${salary}\\b`));

  const profile = await browser.newContext();
  const partner = await profile.newPage();
  await partner.goto('./#/parties');
  await open(partner, 'request', request.subarray(0, 5000));
  await expect(partner.getByRole('alert')).toContainText('request.zip');
  await open(partner, 'request', request);
  await expect(values(partner, 'Encrypted inputs')).toHaveText('3 values, from 0 to 100000');
  const computation = partner.getByRole('textbox', { name: 'Computation' });
  expect(await computation.evaluate((box) => box.scrollTop), 'it opens below the settings').toBeGreaterThan(
    50,
  );
  await computation.fill('doubled = 2 * salaries\noutput doubled');
  await partner.reload();
  await expect(partner.getByText('No secret key', { exact: true })).toHaveCount(3);
  await press(partner, 'Compute and reply');
  const reply = await save(partner, 'reply');
  await press(partner, 'Decrypt');
  await expect(partner.getByRole('alert')).toContainText('made for other keys');
  await profile.close();

  // The reply may come long after the owner closed the page.
  await owner.reload();
  await open(owner, 'reply', reply);
  await press(owner, 'Decrypt');
  await expect(values(owner, 'Results')).toHaveText('104682, 123754, 97806');
  await expect(owner.getByRole('list', { name: 'Results' })).toContainText('unchecked');
});
