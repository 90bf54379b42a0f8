import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { manyRows, onServedStores, serve } from '../support/served.ts';
import { expectText, inChromium } from './browser.ts';

const fileOf = (text: string) => ({ name: 'parts.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });
const button = (page, name) => page.getByRole('button', { name });
const answerOn = (page) => page.getByRole('region', { name: 'Answer' });

async function downloadBy(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await download.path(), 'utf8');
}

inChromium((open) => {
  onServedStores((store) => {
    test('a feed is uploaded and corrected, an old number looked up, the graph followed, and a pick list made', async () => {
      const { url, get } = await serve({ env: { PARTLINE_STORE: await store.url() } });
      const page = await open(`${url}/import`);
      const feed =
        'Part;Name;Lager;Qty;Kürzel\nA;Old pump;Lyon;3;B\nB;Pump;;;D\nD;New pump;Berlin;12;\nX;Hose;Lyon;many;\n';
      await page.locator('input[type=file]').setInputFiles(fileOf(feed));
      await expectText(page.getByRole('region', { name: 'Report' }), 'Dry run');
      expect(await page.getByLabel('Read Kürzel as').inputValue()).toBe('attribute');
      await page.getByLabel('Read Kürzel as').selectOption('successor');
      await expectText(page.getByRole('region', { name: 'Report' }), 'A is replaced by B');
      expect((await get('/api/feeds')).json.feeds).toEqual([]);

      await button(page, 'Import 3 rows').click();
      await expectText(page.locator('main'), 'Imported as feed 1');
      await page.reload();
      expect(await downloadBy(page, 'Download the rejects')).toContain('X;Hose;Lyon;many');

      await page.keyboard.press('/');
      await page.keyboard.type('a\n');
      await expectText(answerOn(page), 'A is replaced by D 12 in Berlin');
      await page.getByLabel('Quantity').fill('20');
      await expectText(page.getByRole('table', { name: 'Pick list' }), 'Take 3 A Lyon Take 12 D Berlin Order 5 D');
      await page.reload();
      await expectText(page.getByRole('table', { name: 'Pick list' }), 'Order 5 D');

      await page
        .locator('.graph')
        .getByRole('link', { name: /^B, Pump/ })
        .click();
      await expectText(answerOn(page), 'B is replaced by D');
      await page
        .locator('.graph')
        .getByRole('link', { name: /^D, New pump, current/ })
        .press('Enter');
      await expectText(answerOn(page), 'D is current');
      await page.goBack();
      await expectText(answerOn(page), 'B is replaced by D');
    });
  });

  test('a failed import shows its cause until it is dismissed', async () => {
    const { url, post } = await serve();
    await post('/api/imports?wait&source=acme', 'sku,price\nB,"2\n');
    const page = await open(`${url}/feeds`);
    await expectText(page.locator('.notice'), 'Feed 1 failed. It came from acme. upload:2: A quote');
    await button(page, 'Dismiss').click();
    await page.locator('.notice').waitFor({ state: 'detached' });
    await expectText(page.getByRole('table'), 'delta failed');
  });

  test('a column that the import asks about can be named', async () => {
    const page = await open(`${(await serve()).url}/import`);
    await page.locator('input[type=file]').setInputFiles(fileOf('SKU,Part Number,Name\nA,B,Pump\n'));
    await expectText(page.getByRole('alert'), 'Part Number');
    await page.getByLabel('Column', { exact: true }).fill('Part Number');
    await button(page, 'Read it so').click();
    await expectText(page.getByRole('table', { name: 'Changes' }), 'B created');
  });

  test("a product's text stays text in every view", async () => {
    const { url, get, post } = await serve();
    const name = '<img src=x onerror=alert(1)>';
    const record = { sku: '<b>1', name, category: name, stock: { [name]: 1 }, successor: 'constructor' };
    await post(`/api/imports?wait&source=${encodeURIComponent(name)}`, JSON.stringify(record));
    expect((await get('/')).headers['content-security-policy']).toContain("default-src 'self'");

    const page = await open(url);
    async function expectAsText(locator) {
      await expectText(locator, name);
      expect(await page.locator('main img, main b').count()).toBe(0);
    }
    await page.getByRole('combobox').fill('<img');
    await expectAsText(page.getByRole('listbox'));
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await expectAsText(answerOn(page));
    expect(await page.locator('.graph a').count()).toBe(2);
    for (const view of ['Browse', 'Feeds']) {
      await page.getByRole('link', { name: view }).click();
      await expectAsText(page.getByRole('table', { name: view === 'Browse' ? 'Products' : view }));
    }
  });

  test('a report says what outranks its rows and why it is held, and an undone feed no longer counts', async () => {
    const { url, post } = await serve();
    const pageOf = async (query, feed) => `${url}/import?job=${(await post(`/api/imports?${query}`, feed)).json.id}`;
    await post('/api/imports?wait&full&source=acme&asOf=2020-01-02', manyRows(30));
    const page = await open(await pageOf('asOf=2020-01-01', 'sku,name\nP1,Old name\n'));
    await expectText(page.locator('main'), 'The newer feed 1, from source acme as of 2020-01-02, outranks 1 row.');

    await page.goto(await pageOf('full&source=acme', manyRows(3)));
    await expectText(page.locator('main'), 'Held as feed 3: nothing has changed');
    await expectText(page.locator('main'), "It would drop 27 of the source's 30 products");

    await post('/api/feeds/3/undo');
    await page.goto(url);
    await expectText(page.locator('main'), 'From 2 feeds, the newest as of 2020-01-02.');
    expect(await page.locator('main').innerText()).not.toContain('not finished');
  });

  test('a held feed is finished with the token that may write, and a lost server is said to be', async () => {
    const { url, post, stop } = await serve({ env: { PARTLINE_TOKEN: 'writer', PARTLINE_READ_TOKEN: 'reader' } });
    for (const rows of [30, 3]) {
      await post('/api/imports?wait&full&source=acme', manyRows(rows), { authorization: 'Bearer writer' });
    }
    async function signIn(token) {
      const page = await open(`${url}/feeds`);
      await page.getByLabel('Token').fill(token);
      await page.keyboard.press('Enter');
      return page;
    }
    await expectText((await signIn('wrong')).getByRole('alert'), 'not a token');
    const reader = await signIn('reader');
    await expectText(reader.locator('main'), 'Feed 2 is held. It came from acme. It has changed nothing.');
    await expectText(reader.locator('main'), "It would drop 27 of the source's 30 products, such as P");
    expect(await button(reader, 'Finish').count()).toBe(0);

    const writer = await signIn('writer');
    writer.on('dialog', (dialog) => dialog.accept());
    await button(writer, 'Finish feed 2').click();
    await expectText(writer.getByRole('table'), 'finished 3 0 0 0 0 27');

    await stop();
    await writer.getByRole('link', { name: 'Problems' }).click();
    await expectText(writer.getByRole('alert'), 'cannot be reached');
  });
});
