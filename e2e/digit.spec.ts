import { expect, type Page, test } from '@playwright/test';
import { WRITTEN_DIGITS } from '../course/digit/hands.ts';
import { expectAccessible, openSandbox, output } from './helpers.ts';
import { button } from './setup-helpers.ts';
import { watchFaults } from './testing/tour.ts';

const pad = (page: Page) => page.getByRole('application', { name: 'Drawing pad' });
const panel = (page: Page, name: string) => page.getByRole('region', { name });
const expectRead = (page: Page, digit: number) =>
  expect(page.getByRole('main').getByRole('status')).toHaveText(`The network reads it as ${digit}.`);

async function strokesOf(page: Page, digit: number) {
  const { x, y, width, height } = await pad(page).boundingBox();
  return WRITTEN_DIGITS[digit].map((stroke) =>
    stroke.map(([across, down]) => ({ x: x + (width * across) / 100, y: y + (height * down) / 100 })),
  );
}

test('a digit drawn by mouse or keyboard is read under encryption', async ({ page }) => {
  const faults = await watchFaults(page);
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await openSandbox(page);
  expect(requests.filter((url) => /digit/i.test(url))).toEqual([]);
  await button(page, 'Examples').click();
  await page.getByRole('menuitem', { name: 'Draw a digit' }).click();

  for (const [first, ...rest] of await strokesOf(page, 4)) {
    await page.mouse.move(first.x, first.y);
    await page.mouse.down();
    for (const { x, y } of rest) await page.mouse.move(x, y);
    await page.mouse.up();
  }
  await expectRead(page, 4);
  await expect(panel(page, 'You decrypt')).toContainText('the same scores in the clear');
  await expect(panel(page, 'What each stage took')).toContainText(/Encrypt.*ms.*Convolution.*Decrypt/);
  const coefficients = panel(page, 'The server gets').locator('code');
  const before = await coefficients.textContent();
  await expectAccessible(page);

  await button(page, 'Clear').click();
  await expect(page.getByTestId('digit')).toBeHidden();
  await page.keyboard.press('Shift+Tab');
  await expect(pad(page)).toBeFocused();
  for (const key of ['Space', ...Array(8).fill('ArrowDown'), 'Space']) await page.keyboard.press(key);
  await expectRead(page, 1);
  await expect(coefficients).not.toHaveText(before);

  await button(page, 'Open in the sandbox').click();
  await expect(output(page, 'digit')).toHaveAttribute('data-status', 'correct');
  expect(faults).toEqual([]);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

  test('a finger draws, and does not scroll', async ({ page, context }) => {
    await page.goto('./#/digit');
    const devtools = await context.newCDPSession(page);
    const [stroke] = await strokesOf(page, 7);
    for (const [index, point] of stroke.entries())
      await devtools.send('Input.dispatchTouchEvent', {
        type: index ? 'touchMove' : 'touchStart',
        touchPoints: [point],
      });
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await expectRead(page, 7);
    await expect(page.getByRole('main').getByRole('status')).toBeInViewport();
  });
});
