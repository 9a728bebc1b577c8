import { expect, type Locator, type Page, test } from '@playwright/test';
import { expectAccessible, output, ran, runBar } from './helpers.ts';

const TEACHERS_LESSON = `\uFEFF# Marks <b>of</b> 4B

<script>document.title = 'ran'</script>
<img src="/outside/html.png" onerror="document.title = 'ran'">

![a chart](/outside/markdown.png) and [a trap](javascript:document.title='ran')

~~~file marks.csv
mark
7
9
~~~

~~~he
marks = encrypt(column("marks.csv", "mark")) # <i>secret</i>
output marks
~~~

~~~expect
marks = [7, 8]
~~~

## Heavy

~~~he
degree: 32768
coeff_modulus: default
x = encrypt(linspace(1, 1000, 1000))
y = sum(x)
output y
~~~
`.replaceAll('\n', '\r\n');

function lessonPage(page: Page, title: string): Locator {
  return page.getByRole('article', { name: title });
}

function button(page: Page, name: string): Locator {
  return page.getByRole('button', { name, exact: true });
}

async function openFile(page: Page, text: string): Promise<void> {
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Open a lesson file').click();
  await (await chooser).setFiles({ name: 'marks.md', mimeType: 'text/markdown', buffer: Buffer.from(text) });
}

async function chooseFromMenu(page: Page, name: string): Promise<void> {
  await button(page, 'More for this lesson').click();
  await page.getByRole('menuitem', { name }).click();
}

test('a lesson from start to end, remembered after a reload', async ({ page }) => {
  await page.goto('./#/lessons');
  await button(page, 'Start the course').click();
  await expect(lessonPage(page, 'A server that cannot look')).toContainText('cost = [60, 0, 60]');
  await expect(output(page, 'cost')).toHaveAttribute('data-status', 'correct');

  await page.keyboard.press('Tab');
  await expect(page.getByRole('tooltip')).toContainText('add and multiply the hidden numbers');

  await button(page, 'Next').click();
  await expect(page.getByRole('tab', { name: 'Inspect' })).toHaveAttribute('aria-selected', 'true');
  await button(page, 'Next').click();
  await expect(lessonPage(page, 'There is no "if"')).toContainText('price = [20, 30, 30, 20]');
  await button(page, 'Next').click();

  const exercise = page.getByRole('group', { name: 'Exercise' });
  await button(page, 'Check my answer').click();
  await expect(exercise).toContainText('Not yet. bill is [26, 12, 33, 19], and should be [21, 12, 33, 14].');

  await page.getByRole('checkbox', { name: 'Plain text' }).check();
  const editor = page.getByRole('textbox', { name: 'Script', exact: true });
  await editor.fill((await editor.inputValue()).replace('items * 7 + 5', 'encrypt([21, 12, 33, 14])'));
  await expect(exercise).toContainText('bill = [21, 12, 33, 14]');
  await button(page, 'Check my answer').click();
  await expect(exercise).toContainText('It works on the given numbers, but not with items = [');

  // The attempt is still there after a look back.
  await button(page, 'Back').click();
  await expect(output(page, 'price')).toBeVisible();
  await button(page, 'Next').click();
  await expect(exercise).toContainText('bill = [21, 12, 33, 14]');

  for (const name of ['Show hint 1 of 2', 'Show hint 2 of 2', 'Show the solution', 'Put it in the sandbox'])
    await button(page, name).click();
  await button(page, 'Check my answer').click();
  await expect(exercise).toContainText('Solved.');
  await ran(page);
  await expectAccessible(page);

  await button(page, 'All lessons').click();
  await page.reload();
  await expect(page.getByRole('link', { name: 'Finished: Computing on what you cannot read' })).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Continue').click();
  await expect(lessonPage(page, 'Anyone can encrypt')).toBeVisible();
});

test("a teacher's lesson stays inert, is tested, and travels in a link", async ({
  page,
  browser,
  baseURL,
}) => {
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto('./#/lessons');

  await openFile(page, '# Marks\n\n```he\nx = 1');
  await expect(
    page.getByText('marks.md cannot be opened as a lesson. Line 3: this block has no closing'),
  ).toBeVisible();

  await openFile(page, TEACHERS_LESSON.slice(0, TEACHERS_LESSON.indexOf('## Heavy')));
  await chooseFromMenu(page, 'Test this lesson');
  await expect(page.getByRole('dialog')).toContainText(
    'Line 20: "marks = [7, 8]" does not hold. marks is [7, 9]',
  );
  await button(page, 'Close').click();

  await button(page, 'All lessons').click();
  await openFile(page, TEACHERS_LESSON.replaceAll('/outside/', `${new URL(page.url()).origin}/outside/`));
  const text = lessonPage(page, 'Introduction');
  await expect(page.getByRole('heading', { name: 'Marks <b>of</b> 4B' })).toBeVisible();
  await expect(text).toContainText("<script>document.title = 'ran'</script>");
  await expect(text).toContainText('Picture not loaded: a chart');
  await expect(text).toContainText('marks = [7, 9]');
  await expect(text.locator('img, script, a, i')).toHaveCount(0);
  await expect(page).not.toHaveTitle('ran');
  expect(requests.filter((url) => url.includes('/outside/'))).toEqual([]);

  await chooseFromMenu(page, 'Link to this lesson');
  const link = await page.getByRole('dialog').getByRole('textbox').inputValue();
  await using profile = await browser.newContext({ baseURL });
  const pupil = await profile.newPage();
  await pupil.goto(link);
  await expect(lessonPage(pupil, 'Introduction')).toContainText('marks = [7, 9]');
  await button(pupil, 'Next').click();
  await expect(runBar(pupil)).toHaveAttribute('data-status', 'waiting');

  await pupil.goto(link.slice(0, -40));
  await expect(pupil.getByText('The link is cut short')).toBeVisible();
  await expect(pupil.getByRole('link', { name: 'Marks <b>of</b> 4B' })).toBeVisible();
});

test('presenter mode has large type and steps by keyboard, also without storage', async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Forbidden.', 'SecurityError');
      },
    }),
  );
  await page.goto('./#/lessons/keys/3');
  const first = lessonPage(page, 'The wrong key');
  const typeSize = (): Promise<number> =>
    page.getByRole('article').evaluate((element) => parseFloat(getComputedStyle(element).fontSize));
  await expect(output(page, 'savings')).toBeVisible();
  const usual = await typeSize();

  await button(page, 'Present').click();
  await expect.poll(typeSize).toBeGreaterThan(1.3 * usual);
  await expect(async () => {
    if (await first.isVisible()) await page.keyboard.press('ArrowRight');
    await expect(lessonPage(page, 'The right key')).toBeVisible({ timeout: 200 });
  }).toPass({ intervals: [0] });
  await expect(page.getByRole('article')).toContainText('savings = [1200, 450, 80]');
  await expectAccessible(page);

  await page.keyboard.press('PageUp');
  await expect(first).toBeVisible();
  await page.keyboard.press('Escape');
  await expect.poll(typeSize).toBe(usual);

  await button(page, 'All lessons').click();
  await expect(page.getByText('progress lasts only until you leave')).toBeVisible();
});

test('a lesson brings its model, and its exercise is checked on matrices', async ({ page }) => {
  await page.goto('./#/lessons/models/5');
  const exercise = page.getByRole('group', { name: 'Exercise' });
  await expect(exercise).toContainText('chances = [[0.99');
  await button(page, 'Check my answer').click();
  await expect(exercise).toContainText('Not yet. chances is [0.99');
  for (const name of ['Show hint 1 of 2', 'Show hint 2 of 2', 'Show the solution', 'Put it in the sandbox'])
    await button(page, name).click();
  await button(page, 'Check my answer').click();
  await expect(exercise).toContainText('Solved.');
});

test('an example opens with its data and runs, in one click', async ({ page }) => {
  await page.goto('./');
  await button(page, 'Examples').click();
  await page.getByRole('menuitem', { name: 'Salary statistics' }).click();
  await expect(output(page, 'average')).toHaveAttribute('data-status', 'correct');
});
