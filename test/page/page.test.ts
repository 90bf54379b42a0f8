import { expect, test } from 'vitest';
import { onServedStores, serve } from '../support/served.ts';
import { answerOn, button, downloaded, expectText, fileOf, inChromium, table } from './browser.ts';

inChromium((open) => {
  onServedStores((store) => {
    test('a feed is uploaded and corrected, an old number looked up, the graph followed, and a pick list made', async () => {
      const { url, get, post } = await serve({ env: { PARTLINE_STORE: await store.url() } });
      const page = await open(`${url}/import`);
      const feed =
        'Part;Name;Lager;Qty;Kürzel\nA;Old pump;Lyon;3;B\nB;Pump;;;D\nD;New pump;Berlin;12;\nX;Hose;Lyon;many;\n';
      await page.locator('input[type=file]').setInputFiles(fileOf(feed));
      await page.getByLabel('Source', { exact: true }).fill('erp');
      await page.getByLabel(/^Delta/).check();
      await page.getByText('Change a column').click();
      expect(await page.getByLabel('Read Kürzel as').inputValue()).toBe('attribute');
      await page.getByLabel('Read Kürzel as').selectOption('successor');
      await expectText(page.getByRole('region', { name: 'Report' }), 'A is replaced by B');
      expect((await get('/api/feeds')).json.feeds).toEqual([]);

      await button(page, 'Import').click();
      await expectText(page.locator('main'), 'Feed 1 finished');
      await page.reload();
      expect(await downloaded(button(page, 'Download the rejects'))).toContain('X;Hose;Lyon;many');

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

      await post('/api/imports?wait&source=nord&kind=supplier&kind=default=own', 'sku,price,qty\nD,9,500\n');
      await page.goto(`${url}/part?sku=D&quantity=14`);
      await expectText(table(page, 'Our stock'), 'D Berlin 12');
      await expectText(table(page, "Suppliers' stock"), 'D nord 500');
      await button(page, 'Correct the offer of nord').click();
      await page.getByLabel('Price', { exact: true }).fill('8.50');
      await page.getByLabel('Reason').fill('agreed');
      await page.keyboard.press('Enter');
      await expectText(table(page, 'Where to order D'), 'nord 2 8.50 17.00 500');
      await expectText(page.getByRole('region', { name: 'Price over time' }), 'nord: 8.50');
    });
  });

  test("an import asks whose stock it is, and the plan then prices the supplier's offer", async () => {
    const { url, get, post } = await serve();
    await post('/api/imports?wait&source=erp', 'sku,warehouse,qty\nA,Berlin,5\n');
    const page = await open(`${url}/import`);
    const feed = 'sku,price,currency,qty,min_order,lead_days\nA,0.10,EUR,500,7,3\n';
    await page.locator('input[type=file]').setInputFiles(fileOf(feed));
    await page.getByLabel('Source', { exact: true }).fill('nord');
    await page.getByLabel(/^Delta/).check();
    await page.getByLabel('erp is our own, nord is a supplier').check();
    await page.getByRole('button', { name: 'Import', exact: true }).click();
    await expectText(page.locator('main'), 'finished');

    await post('/api/corrections', { sku: 'A', source: 'nord', set: { lead_days: '2' }, why: 'agreed' });
    await page.goto(`${url}/part?sku=A&quantity=8`);
    await expectText(table(page, 'Pick list'), 'Take 5 A Berlin Order 3 A');
    await expectText(table(page, 'Where to order A'), 'nord 7 0.10 EUR 0.70 EUR 500 2 days');
    await button(page, 'Release the lead_days of A in the offer of nord').click();
    await button(page, 'Release 1 correction').click();
    await expectText(table(page, 'Offers'), 'nord 0.10 EUR 500 minimum order 7, lead time 3 days');

    await page.goto(`${url}/sources`);
    const nord = page.getByRole('region', { name: 'nord' });
    expect(await nord.getByLabel('Own or supplier').inputValue()).toBe('supplier');
    await nord.getByLabel('Own or supplier').selectOption('own');
    await button(nord, 'Save').click();
    await expectText(nord, 'Saved. That changed 1 product.');
    expect((await get('/api/resolve?sku=A')).json.availableUnits).toBe(505);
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
});
