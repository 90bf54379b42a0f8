import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { bin } from '../../support/cli.ts';
import { serve } from '../../support/served.ts';
import { button, errorAt, expectSound, expectText, PHONE } from '../browser.ts';

export function testShell(open) {
  test('an empty catalog offers the sample; a long call is waited for, and a hung server is not', async () => {
    const { url, pid } = await serve();
    const page = await open(`${url}/no/such/page`, PHONE);
    const main = page.locator('main');
    await expectText(main, 'no such page');
    await page.getByRole('link', { name: 'Look up a part' }).click();
    await expectSound(page);

    await page.clock.install();
    const held = new Promise<{ continue(): Promise<void> }>((resolve) => page.route('**/api/sample', resolve));
    await button(page, 'Load the sample').click();
    const call = await held;
    for (let seconds = 0; seconds < 30; seconds += 5) {
      await Promise.all([page.waitForResponse('**/api/health'), page.clock.fastForward(5000)]);
    }
    await call.continue();
    await expectText(main, 'WP-1100 is replaced by WP-1300');
    expect(await page.locator('.arrow.upcoming text').allTextContents()).toEqual(
      expect.arrayContaining(['kit × 2', 'from 2030-03-01']),
    );

    await page.setViewportSize({ width: 320, height: 700 });
    await expectText(main, 'Still to come: WP-1300 → 2 × GK-12 from 2030-03-01 and WP-1300 → WP-1400 from 2030-03-01.');
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(320);

    process.kill(pid, 'SIGSTOP');
    onTestFinished(() => void process.kill(pid, 'SIGCONT'));
    await Promise.all([page.waitForRequest(/api\/show/), page.keyboard.type('wp1100\n')]);
    await page.clock.runFor(16_000);
    await expectText(page.getByRole('alert'), 'The server does not answer.');
    process.kill(pid, 'SIGCONT');
    await button(page, 'Try again').click();
    await expectText(main, 'wp1100 leads to 1 part');
  });

  test('a new token is asked for without losing what was typed, and one that may only read gets no button to write', async () => {
    const first = await serve({ env: { PARTLINE_TOKEN: 'old' } });
    await first.post('/api/sample', undefined, { authorization: 'Bearer old' });
    const page = await open(`${first.url}/part?sku=AF-118&correct=price`);
    const token = page.getByLabel('Token');
    async function signIn(text) {
      await token.fill(text);
      await token.press('Enter');
    }
    await signIn('wrong');
    await expectText(errorAt(token), 'not a token');
    await expectSound(page);
    await signIn('old');
    await page.getByLabel('Price', { exact: true }).fill('11');
    await page.getByLabel('Reason').fill('offer');

    await first.stop();
    const env = {
      PARTLINE_TOKEN: 'new',
      PARTLINE_READ_TOKEN: 'reader',
      PARTLINE_STORE: first.workspace.path('partline.db'),
    };
    const second = first.workspace.start(
      process.execPath,
      [bin, 'serve', '--port', new URL(first.url).port, '--json'],
      env,
    );
    onTestFinished(async () => {
      second.child.kill();
      await second.ended;
    });
    await once(second.child.stdout, 'data');
    await page.keyboard.press('Enter');
    await expectText(page.locator('main'), 'The token has changed');
    await signIn('new');
    await expectText(page.getByRole('region', { name: 'Corrections' }), 'Price 11.00 EUR · offer');

    await button(page, 'Sign out').click();
    await signIn('reader');
    await page.locator('.home').waitFor();
    expect(await page.getByRole('link', { name: 'Import' }).count()).toBe(0);
    await page.goto(`${first.url}/part?sku=AF-118&correct=price`);
    await expectText(page.locator('main'), 'Corrected by hand');
    expect(await page.locator('main button').count()).toBe(0);
    await page.getByRole('link', { name: 'Problems' }).click();
    await expectText(page.locator('main'), 'IG-80 is discontinued');
    expect(await page.locator('main').innerText()).not.toContain('Name a replacement');
  });
}
