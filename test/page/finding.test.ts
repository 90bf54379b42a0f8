import { expect, test } from 'vitest';
import { EAN, NUMBERED_PARTS } from '../support/numbered-parts.ts';
import { manyRows, serve } from '../support/served.ts';
import { expectText, inChromium } from './browser.ts';

inChromium((open) => {
  test('a part is found by a word, an EAN and an OE number', async () => {
    const { url, post } = await serve();
    await post('/api/imports?wait', NUMBERED_PARTS);
    const page = await open(url);
    const main = page.locator('main');
    await page.getByRole('combobox').fill('old pump');
    await expectText(page.getByRole('listbox'), 'WP-1 → WP-2 Old water pump');
    await page.keyboard.press('Enter');
    await expectText(page.getByRole('table', { name: 'Matches' }), 'WP-1 Old water pump active WP-2 4 in Lyon');

    await page.goto(`${url}/part?sku=${EAN}`);
    await expectText(main, 'matched as the EAN of WP-1');
    await expectText(main, 'Other numbers: EAN');

    await page.goto(`${url}/part?sku=06A121011`);
    await page.getByRole('table', { name: 'Candidates' }).getByRole('link', { name: 'WP-2' }).click();
    await expectText(page.getByRole('table', { name: 'Equivalents' }), 'XP-9 Pump for water active 9.00 6 in Graz OE');

    await page.goto(`${url}/order`);
    await page.getByLabel('Paste part numbers').fill('06A121011\t2');
    await page.getByRole('button', { name: 'Resolve' }).click();
    await expectText(page.getByRole('table'), 'The number may mean WP-2 or XP-9.');
  });

  test('many matches have a next page', async () => {
    const { url, post } = await serve();
    await post('/api/imports?wait', manyRows(53));
    const page = await open(`${url}/part?sku=part`);
    const next = page.getByRole('link', { name: 'Next page' });
    await next.click();
    await expect.poll(() => page.locator('tbody tr').count(), { timeout: 30_000 }).toBe(3);
    expect(await next.count()).toBe(0);
  });
});
