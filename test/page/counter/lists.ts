import { expect, test } from 'vitest';
import { button, downloaded, errorAt, expectSound, expectText, link, PHONE, POLLING } from '../browser.ts';

/** Opens a link that lies below the first screen, and goes back. */
async function expectWayBack(page, row) {
  await row.scrollIntoViewIfNeeded();
  const { y } = await row.boundingBox();
  expect(await page.evaluate('scrollY')).toBeGreaterThan(0);
  await row.click();
  await page.getByRole('region', { name: 'Answer', exact: true }).waitFor();
  await page.goBack();
  await row.and(page.locator(':focus')).waitFor();
  expect((await row.boundingBox()).y).toBeCloseTo(y, -1);
}

export function testLists(open, server) {
  async function paste(text, options?) {
    const page = await open(`${server.url}/order`, options);
    const list = page.getByLabel('Paste part numbers');
    // At once, as a paste comes: `fill` would type it line by line.
    await list.evaluate((box, value) => Object.assign(box, { value }).dispatchEvent(new Event('input')), text);
    await button(page, 'Resolve').click();
    return { page, list, lines: page.getByRole('table', { name: 'Order', exact: true }) };
  }

  test('Browse shows stock on a phone, pages both ways, and is returned to at the same row', async () => {
    const page = await open(`${server.url}/browse/?category=Filters&warehouse=Rotterdam`, PHONE);
    await expectText(page.getByRole('table'), 'Stock OF-250 Oil filter 240 in Rotterdam');
    await expectSound(page);
    await page.goto(`${server.url}/browse?category=washers&warehouse=Rotterdam`);
    await expectText(page.locator('main'), 'No product matches');
    await expectText(page.getByLabel('In stock at'), 'Any Rotterdam (0) Lyon (800)');
    await page.getByLabel('In stock at').selectOption('Lyon');
    await expectText(page.getByLabel('Category').locator(':checked'), 'Washers (800)');
    await link(page, 'Next page').click();
    await expectWayBack(page, link(page, 'W180'));

    // Rows that come late do not take the caret from a number that is being typed.
    await link(page, 'W180').click();
    await page.getByRole('region', { name: 'Answer', exact: true }).waitFor();
    const held = new Promise<{ continue(): Promise<void> }>((resolve) =>
      page.route('**/api/products?*', resolve, { times: 1 }),
    );
    await page.goBack();
    await page.getByRole('heading', { name: 'Browse' }).waitFor();
    await page.keyboard.type('W');
    await (await held).continue();
    await link(page, 'W180').waitFor();
    await page.keyboard.type('7');
    expect(await page.getByLabel('Part number or name').inputValue()).toBe('W7');
    await page.keyboard.press('Escape');

    await link(page, 'Previous page').click();
    await expectText(page.getByRole('table'), 'Stock W0 Washer 0');
    await page.goto(`${server.url}/browse?after=x`);
    await expectText(page.locator('main'), 'This list has no such page');

    // A link from elsewhere, to a page whose predecessors this tab has never seen.
    await page.goto(`${server.url}/browse?sort=name&offset=1100`);
    await expectText(page.locator('.pager'), '1,101–1,150');
    const first = Number(/Washer (\d+)/.exec(await page.getByRole('table').innerText())[1]);
    for (const back of [50, 100]) {
      await link(page, 'Previous page').click();
      await expectText(page.locator('tbody tr').first(), `Washer ${first - back} `);
    }
    await page.goto(`${server.url}/browse?offset=9000`);
    await expectText(page.locator('main'), 'This list has no such page');
  });

  test('no entry of stock breaks, and no cell of a stacked row prints over another', async () => {
    await server.post('/api/imports?wait&source=maker', 'sku,warehouse,quantity\nW1,Lyon,14\nW1,Port of Ghent,11\n');
    const page = await open(`${server.url}/browse?category=Washers`, { viewport: { width: 320, height: 700 } });
    await expectText(page.getByRole('table'), '14 in Lyon, 11 in Port of Ghent');
    const { height } = await page.getByText('11 in Port of Ghent').boundingBox();
    expect(height).toBeLessThan(30);
    await link(page, 'Problems').click();
    await page.locator('.problems').first().waitFor();
    // Views give such a width to a column that is to be narrow.
    const cell = page.locator('[data-stacked] td').first();
    await cell.evaluate(({ style }) => Object.assign(style, { width: '1%', whiteSpace: 'nowrap' }));
    await expectSound(page);
  });

  test('a problem says why it matters, and leads to its remedy', async () => {
    const page = await open(`${server.url}/problems`, PHONE);
    const main = page.locator('main');
    await expectText(main, 'a customer who asks for the part is offered nothing. IG-80 IG-80 is discontinued');
    await expectSound(page);
    await expectWayBack(page, link(page, 'IG-80'));

    await link(page, 'Join them').click();
    await page.getByLabel('Reason').fill('one part');
    await page.keyboard.press('Enter');
    await expectText(page.getByRole('status'), '0986494 is corrected: successors (none) → 0 986 494 (two-way)');
    await page.goBack();
    await expectText(main, 'IG-80 is discontinued');
    expect(await main.innerText()).not.toContain('punctuation');

    await server.post('/api/imports?wait&source=miele&force', 'sku,successor\nMS-1,W1\n');
    await page.reload();
    for (const [row, remedy, gone] of [
      ['sources disagree', 'MS-2, as maker says', 'Sources disagree'],
      ['IG-80', 'It has none', 'IG-80'],
    ]) {
      await button(page.getByRole('row', { name: row }), remedy).click();
      await button(page, 'Save the correction').click();
      await expect.poll(() => main.innerText(), POLLING).not.toContain(gone);
    }
    await expectText(main, 'MS-1 is replaced by MS-2');
  });

  test('of 700 lines the unknown one comes first, and its suggestion is taken in place', async () => {
    const rows = Array.from({ length: 700 }, (_, n) => (n === 600 ? 'WP-110O\t2' : `W${100 + n}\t1`));
    const { page, list, lines } = await paste(rows.join('\n'));
    await expectText(
      lines.locator('tbody tr').first(),
      '601 2 × WP-110O The catalog has no WP-110O. Did you mean WP-1100?',
    );
    await expectWayBack(page, link(page, 'W170').first());
    await button(page, 'Need attention 1').click();
    await expect.poll(() => lines.locator('tbody tr').count()).toBe(1);
    await button(page, 'Use WP-1100').click();
    await button(page, 'Need attention').waitFor({ state: 'detached' });
    expect(await list.inputValue()).toBe(rows.with(600, 'WP-1100\t2').join('\n'));
  });

  test('the download is of the list on screen, as its columns were chosen', async () => {
    const { page, list, lines } = await paste(
      'Part Number\tOn Hand\tOrder Qty\nAL-090\t2\t5\n7Z0698151\t1\t1\nThanks',
      PHONE,
    );
    await expectText(lines, '5 × AL-090 is current Take 3 × AL-090 in Rotterdam Order 2 × AL-090');
    await expectText(lines, 'The number may mean BK-310 or BK-320.');
    await expectText(page.getByRole('region', { name: 'Reading' }), 'the quantity from "Order Qty"');
    await expectSound(page);
    await page.getByLabel('Quantity column').selectOption({ label: 'On Hand: 2, 1' });
    await expectText(lines, 'Take 2 × AL-090');

    await list.evaluate((box) => {
      box.setRangeText('OF-220', box.value.indexOf('AL-090'), box.value.indexOf('\t2'));
      box.dispatchEvent(new Event('input'));
    });
    const csv = await downloaded(button(page, 'Download as CSV'));
    expect(csv).toMatch(/Part Number,On Hand,Order Qty,State.*\r?\nOF-220,2,5,discontinued,OF-250,.*,OF-220,2,/);
    expect(csv).not.toContain('AL-090');

    await button(page, 'Need attention').click();
    await list.fill('Part Number\tOn Hand\tOrder Qty\nAF-118\t7\t9\nZZ-9\t1\t1');
    await expectText(lines, 'Take 9 × AF-118');
  });

  test('what cannot be read is asked beside the field that settles it', async () => {
    const { page, list, lines } = await paste('AF-118\t3\t40');
    const quantity = page.getByLabel('Quantity column');
    await expectText(errorAt(quantity), 'Is the quantity in column 2 ("3") or in column 3 ("40")?');
    expect(await page.locator('main').innerText()).not.toMatch(/sku|`|--/);
    await quantity.selectOption({ label: 'Column 3: 40' });
    await expectText(errorAt(page.getByLabel('Number column')), 'Choose this column too');
    await page.getByLabel('Number column').selectOption({ label: 'Column 1: AF-118' });
    await expectText(lines, 'Take 40 × AF-118');

    await list.fill('1 AF-118\n2 BF-004\n3 AL-090');
    await expectText(errorAt(page.getByLabel('Read the lines')), 'with quantities or with positions?');
    await page.getByLabel('Read the lines').selectOption('Quantity, then number');
    await expectText(lines, 'Take 2 × BF-004');

    await list.fill('Part;Qty\nAF-118;1,000');
    await expectText(errorAt(page.getByLabel('Decimal mark')), 'two ways');
    await page.getByLabel('Decimal mark').selectOption('point');
    await expectText(lines, 'Order 956 × AF-118');

    await list.fill('Part,Qty\nAF-118,1\n"BF-004,2');
    await expectText(errorAt(list), 'Line 3: A quote');
  });
}
