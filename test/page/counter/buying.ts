import { expect, test } from 'vitest';
import { serve } from '../../support/served.ts';
import { answerOn, button, expectSound, expectText, link, POLLING, table } from '../browser.ts';

const NARROW = { viewport: { width: 320, height: 700 } };
const region = (page, name) => page.getByRole('region', { name, exact: true });

export function testBuying(open, server) {
  const part = (query, options?) => open(`${server.url}/part?sku=${query}`, options);
  async function correct(body) {
    const headers = { 'content-type': 'application/json' };
    const sent = { method: 'POST', headers, body: JSON.stringify({ why: 'by phone', ...body }) };
    expect((await fetch(`${server.url}/api/corrections`, sent)).status).toBe(200);
  }

  test("a sold-out replacement's equivalent shows, first among 130, and an OE number reads as found", async () => {
    const page = await part('DISC');
    await expectText(answerOn(page), 'An equivalent is in stock: DISC-229 (14 in Lyon).');
    await expectText(page.locator('.caution'), 'There are more than are listed.');
    await expectText(table(page, 'Equivalents').locator('tbody tr').first(), '14 in Lyon instead of DISC-100: OE');

    await page.keyboard.type('7Z0698151\n');
    await expectText(page.locator('h1'), '7Z0698151 leads to 2 parts');
    expect(await link(page, 'BK-320').count()).toBe(1);
  });

  test('a folded kit says how many parts are not drawn, and two spellings of a warehouse are one', async () => {
    const page = await part('SET&warehouse=leipzig', NARROW);
    await expect
      .poll(() => page.locator('.fold').allTextContents(), POLLING)
      .toContainEqual(expect.stringMatching(/more/));
    const hidden = 10 - (await page.locator('.graph a[href*=SET-]').count());
    expect(await page.locator('.fold').allTextContents()).toContain(`+ ${hidden} more`);
    expect(await page.getByLabel('Warehouse').locator('option').allInnerTexts()).toEqual(['Any', 'Leipzig']);
  });

  test('a scan in the quantity, and typing right after a choice, each begin a new lookup', async () => {
    const page = await part('WP-1300');
    for (const [scan, answer] of [
      ['2000000001180', 'matched as the EAN of AF-118'],
      ['OF-250', 'OF-250 is current'],
    ]) {
      await page.getByLabel('Quantity').fill('5');
      await page.keyboard.type(`${scan}\n`);
      await expectText(answerOn(page), answer);
      await page.goBack();
      await expectText(page.locator('.total'), 'Total for 5 × WP-1300');
    }

    // The matches never come, so Enter is still waiting when the next number is typed.
    await page.route(/api\/search\?/, () => {});
    await page.getByLabel('Part number or name').fill('WP-11');
    await page.keyboard.press('ArrowDown');
    await page.keyboard.type('\nAF-118\n');
    await expectText(answerOn(page), 'AF-118 is current');
  });

  test('each currency has a chart of its own, and a past day is told, kept by links, and not corrected', async () => {
    const feed = (source, day, rows) =>
      server.post(`/api/imports?wait&source=${source}&asOf=${day}`, `sku,price,currency,successor\n${rows}\n`);
    await feed('de', '2024-02-01', 'CAM,10,EUR,CAM-B\nCAM-B,20,EUR,');
    await feed('pl', '2024-01-01', 'CAM,45,PLN,');
    await feed('de', '2024-02-08', 'CAM,12,EUR,CAM-C\nCAM-B,21,EUR,\nCAM-C,30,EUR,');
    const page = await part('CAM&correct=price', NARROW);
    const prices = region(page, 'Price over time');
    await expectText(prices.locator('h3'), 'Net price of one piece, in EUR Net price of one piece, in PLN');
    await expectText(prices.getByRole('listitem'), 'de: 12.00 EUR pl: 45.00 PLN');
    const heights = await prices.locator('[role=img] .line path').first().getAttribute('d');
    const [before, after] = [...heights.matchAll(/ ([\d.]+)H/g)].map(([, y]) => Number(y));
    expect(after).toBeLessThan(before);
    await prices.getByText('As a table').click();
    await expectText(table(page, 'Prices'), '2024-02-08');
    await expectSound(page);

    await page.getByLabel('As on').fill('2024-02-03');
    await expectText(page.getByRole('status'), "This is what showed on 2024-02-03. Stock is today's.");
    await expectText(prices.getByRole('listitem'), 'de: 10.00 EUR, then 12.00 EUR from 2024-02-08');
    expect(await button(page, /Correct|Save|Release/).count()).toBe(0);
    await answerOn(page).getByRole('link', { name: 'CAM-B' }).first().click();
    await expectText(answerOn(page), 'CAM-B is current None in stock 20.00 EUR');
    await link(page, 'Back to today').click();
    await expectText(answerOn(page), 'CAM-B is current None in stock 21.00 EUR');
  });

  test('a kit is corrected row by row, and keeps its quantities', async () => {
    const page = await part('TH-082', NARROW);
    await button(answerOn(page), 'Correct…').click();
    await button(page, 'Add a successor').click();
    const added = page.getByRole('group', { name: 'Successor 3' });
    await added.getByLabel('Replaced by').fill('GK-12');
    await added.getByLabel('Pieces').fill('3');
    await expectSound(page);
    await page.getByLabel('Reason').fill('with gaskets');
    await page.keyboard.press('Enter');
    await expectText(answerOn(page), 'TH-082 is replaced by 3 × GK-12, 2 × OR-54 and TH-090');
  });

  test('Release says what will show, and refuses what a colleague has corrected since', async () => {
    await correct({ sku: 'LP-1', set: { successor: 'AF-118' } });
    const page = await open(`${server.url}/corrections`);
    const dialog = page.getByRole('dialog');
    await button(page, 'Release the successor of LP-1').click();
    await expectText(dialog, 'This will show: successors AF-118 → LP-2. That makes a loop');
    await expectSound(page);

    await correct({ sku: 'LP-1', set: { successor: 'OF-250' } });
    await button(page, 'Release 1 correction').click();
    await expectText(dialog.getByRole('alert'), 'has since been corrected again, to OF-250');
    await button(page, 'Cancel').click();
    await expectText(page.locator('main'), 'LP-1 successor OF-250');
    await button(page, 'Release the successor of LP-1').click();
    await button(page, 'Release 1 correction').click();
    await expectText(page.locator('.notice.warn:focus'), 'LP-1 is released');
  });

  test("history says who corrected, a refused save says why, and a counter sees no source's price", async () => {
    const { url, post } = await serve({ env: { PARTLINE_TOKEN: 'first' } });
    const admin = { authorization: 'Bearer first' };
    await post('/api/sample', undefined, admin);
    async function signIn(name, role) {
      const { token } = (await post('/api/tokens', { name, role }, admin)).json;
      const page = await open(`${url}/part?sku=OF-250&quantity=5000&history=true`);
      await page.getByLabel('Token').fill(token);
      await page.keyboard.press('Enter');
      return { page, token };
    }
    const [{ page }, counter] = [await signIn('bea', 'buyer'), await signIn('cy', 'counter')];
    await expectText(table(page, 'Offers'), 'announced from 20');
    async function agree(price) {
      await button(page, 'Correct the offer of factory').click();
      await page.getByLabel('Price', { exact: true }).fill(price);
      await page.getByLabel('Reason').fill('agreed');
      await page.keyboard.press('Enter');
    }
    await agree('3.90');
    await expectText(table(page, 'History').locator('tbody tr').first(), 'correction: agreed bea 20');
    await page.evaluate((token) => sessionStorage.setItem('partline-token', token), counter.token);
    await agree('3.80');
    await expectText(page.getByRole('form', { name: 'Correction' }).getByRole('alert'), 'counter');

    await expectText(table(counter.page, 'Where to order OF-250'), 'From Quantity Their stock Lead time');
    await expectText(table(counter.page, "Suppliers' stock"), 'OF-250 wholesaler 1,200 2 days');
    await table(counter.page, 'History').waitFor();
    expect(await counter.page.locator('main').innerText()).not.toMatch(/4\.95|4\.20|no price|over time|Correct…/i);
  });
}
