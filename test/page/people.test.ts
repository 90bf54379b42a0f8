import { expect, test } from 'vitest';
import { serve } from '../support/served.ts';
import { button, errorAt, expectSound, expectText, inChromium, link, table } from './browser.ts';

inChromium((open) => {
  test('tokens are turned on, made and revoked, and each role sees only what it may use', async () => {
    const { url, post } = await serve();
    await post('/api/imports?wait&source=erp', 'sku,price\nA,1\n');
    const page = await open(`${url}/tokens`, { viewport: { width: 320, height: 700 } });
    async function make(name) {
      await page.getByLabel(/^(Your name|Name)$/).fill(name);
      await page.keyboard.press('Enter');
      return page
        .getByRole('region', { name: `The token of ${name}` })
        .locator('code')
        .innerText();
    }
    await expectText(page.locator('main'), 'The first token ends that for good');
    await make('ada');
    await expectText(page.locator('header'), 'Signed in as ada, admin');
    await expectText(page.locator('main'), 'you need it to sign in again');
    const token = await make('cy / desk');
    await expectText(table(page, 'Tokens'), 'by ada');
    await page.getByLabel('Name', { exact: true }).fill('ADA');
    await page.keyboard.press('Enter');
    await expectText(errorAt(page.getByLabel('Name', { exact: true })), 'ada has a token');
    await expectSound(page);
    await page.reload();
    await expectText(table(page, 'Tokens'), 'ada (you)');
    expect(await page.content()).not.toContain(token);

    const counter = await open(`${url}/problems`);
    await counter.getByLabel('Token').fill(token);
    await counter.keyboard.press('Enter');
    await expectText(counter.locator('main'), 'This page is not for a counter');
    await expectText(counter.locator('header'), 'Signed in as cy / desk, counter');
    expect(await counter.getByRole('navigation').getByRole('link').allInnerTexts()).toEqual(['Browse', 'Order list']);

    await button(page, 'Revoke the token of cy / desk').click();
    await button(page, 'Revoke it').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await link(counter, 'Browse').click();
    await counter.getByLabel('Token').waitFor();

    await button(page, 'Revoke the token of ada').click();
    await expectText(page.getByRole('dialog'), 'No other admin');
    await page.setViewportSize({ width: 1280, height: 700 });
    await expectSound(page);
    await button(page, 'Revoke it').click();
    await expectText(page.locator('main'), 'This catalog needs a token');
  });

  test('a forbidden request is told of once, also where its view shows no errors', async () => {
    const { url } = await serve();
    const page = await open(`${url}/tokens`);
    // A proxy that passes on a name which the server does not know makes it refuse.
    await page.route(/api\/(search|tokens)/, async (route) => {
      if (route.request().url().endsWith('tokens') && route.request().method() === 'GET') return route.continue();
      const headers = { ...route.request().headers(), host: 'proxy.invalid' };
      await route.fulfill({ response: await route.fetch({ headers }) });
    });
    await page.getByRole('combobox').fill('pump');
    await expectText(page.getByRole('alert'), 'does not answer to this host name');
    await page.getByLabel('Your name').fill('ada');
    await page.keyboard.press('Enter');
    await expectText(errorAt(page.getByLabel('Your name')), 'does not answer to this host name');
    await expect.poll(() => page.getByRole('alert').count()).toBe(1);
  });
});
