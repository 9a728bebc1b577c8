import { execFileSync } from 'node:child_process';
import { expect, type Page, test } from '@playwright/test';
import { chromiumLaunchOptions } from '../scripts/lib/browsers.ts';
import { decrypted, openSandbox, openTab, output, runBar, stepRow, typeStep } from './helpers.ts';
import { addFiles, button, confirmDownload, dialog, fileOf, stored } from './setup-helpers.ts';
import { watchFaults } from './testing/tour.ts';

// Ten equal rounds, so that memory is always read in the same state.
const ROUNDS = Number(process.env.RINGSIDE_SOAK_ROUNDS ?? 10);
const EDITS_A_ROUND = Number(process.env.RINGSIDE_SOAK_EDITS ?? 200);
const MOST_GROWTH = 1.5;

const settings = (scheme: string, degree: number) =>
  `scheme: ${scheme}\ndegree: ${degree}\ncoeff_modulus: default\n${scheme === 'ckks' ? 'scale: 2^40' : 'plain_modulus: 20 bits'}\n`;
const HOME = settings('bfv', 4096);
const script = (n: number, head = HOME) =>
  `${head}\n# A long day\nx = encrypt([${n}, 2, 3])\nw = encrypt(column("w.csv", "w"))\ny = relinearize(multiply(x, w))\noutput y\n`;

/** Some the compiler refuses. A sum that cancels out is left to SEAL, which leaks stack when it throws. */
const FAILING = [
  'bad = add(x, mod_switch_to_next(w))',
  'bad = rotate_rows(square(x), 1)',
  'bad = sub(add(x, w), add(w, x))',
  'bad = sub(add(add(x, w), y), add(x, add(w, y)))',
];

const MODEL_FILES = ['digits.onnx', 'digits.npz', 'penguins.onnx', 'penguin-sizes.csv'];
const network = (picture: number) => `precision: 0.05
pictures = array("digits.npz") / 255
x = encrypt(pictures[${picture}:${picture + 1}], range: [0, 1], samples: pictures)
output label = argmax(reveal(model("digits.onnx", x)), axis: 1)
`;
const classifier = (factor: number) => `sizes = table("penguin-sizes.csv")
x = encrypt(sizes * ${factor}, samples: sizes)
output label = argmax(model("penguins.onnx", x), axis: 1)
`;

const { executablePath, args } = chromiumLaunchOptions();
test.use({ launchOptions: { executablePath, args: [...args, '--js-flags=--expose-gc'] } });

const done = { edits: 0, failingSteps: 0, parameterChanges: 0, workersEnded: 0, modelRuns: 0, drawings: 0 };

async function write(page: Page, text: string) {
  await page.locator('[role=tabpanel] .monaco-editor').first().getByRole('textbox').focus();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.insertText(text);
}

/** Presses Run where the page waits for it. Polls on every frame: the pauses of `expect` would add up. */
async function reach(page: Page, wanted: string) {
  const status = await page.waitForFunction(
    (statuses) => statuses.find((one) => document.querySelector(`[data-testid=run-bar][data-status=${one}]`)),
    [wanted, 'waiting'],
    { timeout: 180_000 },
  );
  if ((await status.jsonValue()) === 'waiting') {
    await button(page, 'Run it').click();
    await reach(page, wanted);
  }
  await status.dispose();
}

async function expectProduct(page: Page, n: number) {
  await expect(output(page, 'y')).toHaveAttribute('data-status', 'correct');
  const values = await decrypted(page, 'y').allTextContents();
  expect(values.map((value) => Math.round(Number(value)))).toEqual([n * 10, 40, 90]);
}

/** Each edit runs to its end. Every other one brings a step that fails. */
async function editInEditor(page: Page, count: number) {
  for (let edit = 0; edit < count; edit += 2) {
    await openTab(page, ['Inspect', 'Plots', 'Code', 'Result'][(edit / 2) % 4]);
    await write(page, `${script(done.edits)}${FAILING[done.failingSteps % FAILING.length]}\n`);
    await reach(page, 'done');
    await expect(runBar(page)).toContainText('1 error');
    done.failingSteps += 1;
    await openTab(page, 'Result');
    await write(page, script(done.edits + 1));
    await reach(page, 'done');
    await expectProduct(page, done.edits + 1);
    done.edits += 2;
  }
}

async function editInList(page: Page, count: number) {
  const n = done.edits - 1;
  await openTab(page, 'Steps');
  for (let edit = 0; edit < count; edit += 2) {
    await typeStep(page, FAILING[done.failingSteps % FAILING.length]);
    await reach(page, 'done');
    await expect(stepRow(page, 'bad')).toBeVisible();
    await expect(runBar(page)).toContainText('1 error');
    done.failingSteps += 1;
    await button(page, 'Undo').click();
    await reach(page, 'done');
    await expectProduct(page, n);
    done.edits += 2;
  }
  await openTab(page, 'Script');
}

/** Once by Stop, and once by a crash. */
async function endWorkers(page: Page, head: string) {
  const long = `${script(1, head)}z = y\n${'z = rotate_rows(z, 1)\n'.repeat(12)}output z\n`;
  for (const ending of ['stopped', 'crashed']) {
    await write(page, `${long}# ${ending}\n`);
    await reach(page, 'running');
    await expect(runBar(page)).toContainText(/Making keys|Running/);
    if (ending === 'stopped') await button(page, 'Stop').click();
    else await page.evaluate('crashEngine()');
    await reach(page, ending);
    done.workersEnded += 1;
  }
}

/** From outside, because a worker that is inside SEAL answers to nothing. */
function offerCrash() {
  window.Worker = class extends Worker {
    constructor(url: string | URL, options?: WorkerOptions) {
      super(url, options);
      const crashEngine = () => {
        this.terminate();
        this.dispatchEvent(new ErrorEvent('error', { message: 'a crash, on purpose' }));
      };
      if (options?.name === 'engine') Object.assign(window, { crashEngine });
    }
  };
}

async function changeParameters(page: Page) {
  const largest = settings('bfv', 32768);
  for (const head of [
    settings('bgv', 8192),
    settings('ckks', 16384),
    largest,
    settings('bfv', 16384),
    HOME,
  ]) {
    if (head === largest) await endWorkers(page, head);
    await write(page, script(7, head));
    await reach(page, 'done');
    await expectProduct(page, 7);
    done.parameterChanges += 1;
  }
}

/** A convolutional network on new pictures, a batch, and a batch that leaves the range of its samples. */
async function runModels(page: Page, round: number) {
  for (const text of [network(round), network(round + 20), classifier(1 + round / 1000)]) {
    await write(page, text);
    await reach(page, 'done');
    await expect(output(page, 'label')).toHaveAttribute('data-status', 'correct');
    for (const tab of ['Inspect', 'Plots', 'Code', 'Result']) await openTab(page, tab);
    done.modelRuns += 1;
  }
  await write(page, classifier(10));
  await reach(page, 'done');
  await expect(runBar(page)).toContainText('error');
  done.modelRuns += 1;
}

async function drawDigits(page: Page) {
  await button(page, 'Examples').click();
  await page.getByRole('menuitem', { name: 'Draw a digit' }).click();
  for (const digit of '0123456789') {
    await button(page, digit).click();
    await expect(page.getByTestId('digit')).toHaveText(digit);
    done.drawings += 1;
  }
  await page.getByRole('link', { name: 'Sandbox' }).click();
}

/** Resident memory of the page's process holds its workers and their WebAssembly too. */
async function memory(page: Page) {
  const browser = await page.context().browser()!.newBrowserCDPSession();
  const devtools = await page.context().newCDPSession(page);
  // Chromium hands freed memory back over a few seconds.
  for (let pass = 0; pass < 3; pass += 1) {
    await Promise.all([page, ...page.workers()].map((place) => place.evaluate('gc()')));
    await page.waitForTimeout(2000);
  }
  const { processInfo } = await browser.send('SystemInfo.getProcessInfo');
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const sizes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' })
    .trim()
    .split(/\s+/);
  const { usedSize } = await devtools.send('Runtime.getHeapUsage');
  const { nodes } = await devtools.send('Memory.getDOMCounters');
  await Promise.all([browser.detach(), devtools.detach()]);
  const residentMB = Math.round((Math.max(...sizes.map(Number)) * 1024) / 1e6);
  return { residentMB, heapMB: Math.round(usedSize / 1e6), nodes, workers: page.workers().length };
}

async function secretKey(page: Page) {
  await button(page, 'Download secret key').click();
  return (await confirmDownload(page)).buffer;
}

test('a long day', async ({ page }) => {
  const faults = await watchFaults(page);
  await page.addInitScript(offerCrash);
  await openSandbox(page);
  await openTab(page, 'Script');
  await write(page, HOME);
  await addFiles(page, fileOf('w.csv', 'w\n10\n20\n30\n'));
  await button(page, 'Add w').click();
  await page.keyboard.press('Escape');
  for (const name of MODEL_FILES) {
    const chooser = page.waitForEvent('filechooser');
    await button(page, 'Add files').click();
    await (await chooser).setFiles(`${import.meta.dirname}/../public/data/${name}`);
    await button(dialog(page), 'Attach only').click();
    await page.keyboard.press('Escape');
  }
  await reach(page, 'done');
  const key = await secretKey(page);

  const readings = [];
  for (let round = 1; round <= ROUNDS; round += 1) {
    await editInEditor(page, EDITS_A_ROUND / 2);
    await editInList(page, EDITS_A_ROUND / 2);
    await runModels(page, round);
    await drawDigits(page);
    await changeParameters(page);
    readings.push(await memory(page));
    console.log(`Round ${round}:`, JSON.stringify({ ...done, ...readings.at(-1) }));
  }

  await page.reload();
  await reach(page, 'done');
  await expectProduct(page, 7);
  expect((await stored(page)).scripts).toContain(script(7));
  expect((await secretKey(page)).equals(key)).toBe(true);
  expect(faults).toEqual([]);

  const growth = readings.at(-1).residentMB / readings[0].residentMB;
  console.log(`Memory ended at ${growth.toFixed(2)} times that after the first round.`);
  expect(growth).toBeLessThanOrEqual(MOST_GROWTH);
  // The heap varies far less, so it shows a slow leak that resident memory hides.
  expect(readings.at(-1).heapMB / readings[0].heapMB).toBeLessThanOrEqual(MOST_GROWTH);
});
