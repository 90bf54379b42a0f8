import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../support/cli.ts';
import { answerOn, button, errorAt, expectSound, expectText, link, PHONE, POLLING, table } from '../browser.ts';
import { LONG, LONGEST } from './catalog.ts';

const realParts = join(root, '../shared/data/ldraw-parts.tsv');

export function testFinding(open, server) {
  const part = (query, options?) => open(`${server.url}/part?sku=${query}`, options);

  test('one number after another is typed or scanned, and each answer is new', async () => {
    const page = await open(server.url);
    await page.locator('.home').waitFor();
    await page.keyboard.type('sold\n');
    await expectText(answerOn(page), 'SOLD is current 9 in Lyon');
    await server.post('/api/imports?wait&source=maker', 'sku,warehouse,quantity\nSOLD,Lyon,2\n');
    await page.keyboard.press('Enter');
    await expectText(answerOn(page), 'SOLD is current 2 in Lyon');

    await page.keyboard.type('BK-300\n2000000001180\n');
    await expectText(answerOn(page), 'matched as the EAN of AF-118');
    await expectText(answerOn(page), 'Other numbers: EAN');
    await answerOn(page).getByRole('link').click();
    await page.keyboard.type('7Z0698151\n');
    await table(page, 'Candidates').getByRole('link', { name: 'BK-310' }).click();
    await expectText(table(page, 'Equivalents'), 'BK-320 Front brake kit, ceramic pads 139.00 EUR 5 in Rotterdam OE');

    await page.keyboard.type('WP-1');
    await expectText(page.getByRole('listbox'), 'WP-1100 discontinued → WP-1300 Water pump, cast impeller');
    await expectSound(page);
    await page.keyboard.type('300');
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await expectText(answerOn(page), 'WP-1300 is current');
  });

  test('800 matches have a count and pages', async () => {
    const page = await part('washer', { viewport: { width: 1024, height: 768 } });
    await expectText(page.locator('main h2'), '800 matches');
    // The menu would just fit beside the box, at the box's cost.
    expect((await page.getByRole('combobox').boundingBox()).width).toBeGreaterThan(200);
    for (const shown of ['51–100 of 800', '101–150 of 800']) {
      await link(page, 'Next page').click();
      await expectText(page.locator('.pager'), shown);
    }
    await link(page, 'Previous page').click();
    await expectText(table(page, 'Matches'), 'Stock to sell W50 Washer 50 51 in Lyon');
  });

  test("an old part leads with its replacement's stock and price, and its pick list agrees with the quantity", async () => {
    const page = await part('WP-1100');
    await expectText(answerOn(page), 'WP-1100 is replaced by WP-1300 40 in Rotterdam 74.50 EUR Water pump with gasket');
    const quantity = page.getByLabel('Quantity');
    await quantity.fill('70');
    await expectText(table(page, 'Pick list'), 'Order 8 WP-1300');
    await expectText(
      table(page, 'Where to order WP-1300'),
      'wholesaler 8 52.90 EUR 423.20 EUR 500 2 days factory 12 56.00 EUR',
    );
    await expectSound(page);
    await quantity.press('/');
    await page.keyboard.press('Enter');
    await quantity.fill('0');
    await expectText(errorAt(quantity), 'Give a whole number');
    await quantity.fill('5');
    await expectText(page.locator('.total'), 'Total for 5 × WP-1100: 5 to take');
    await page.goBack();
    await expectText(page.locator('.total'), 'Total for 70 × WP-1100: 62 to take, 8 to order');
    expect(await quantity.inputValue()).toBe('70');

    const days: (string | null)[] = [];
    page.on('request', (sent) => sent.url().includes('/show') && days.push(new URL(sent.url()).searchParams.get('at')));
    await page.getByLabel('As on').pressSequentially('03012030', { delay: 20 });
    await expectText(page.getByRole('status'), 'the links and prices of 2030-03-01');
    await expectText(answerOn(page), 'is replaced by 2 × GK-12 and WP-1400');
    expect(days).toEqual(['2030-03-01']);
    await page.goto(`${server.url}/part?sku=WP-1100&at=soon`);
    await expectText(errorAt(page.getByLabel('As on')), 'Give a whole date');
  });

  test('the alternative in stock comes first, and a part with a successor is not called current', async () => {
    const page = await part('ALT');
    await expectText(answerOn(page), 'ALT is replaced by ALT-9, ALT-0,');
    await expectText(answerOn(page), 'or 3 more ALT-9 4 in Lyon 19.00 Lamp 9 ALT-0 None in stock 10.00');
    await answerOn(page).getByRole('link', { name: 'Next page' }).click();
    await expectText(answerOn(page), 'ALT-8 None in stock 18.00');

    await page.keyboard.type('B\n');
    await expectText(
      page.locator('.answer.replaced'),
      'B is replaced by C (known only from links), but can still be ordered',
    );
    await expectText(answerOn(page), 'There is still stock of A.');
    expect(await page.locator('.member.current').count()).toBe(0);
  });

  test('on a phone a large family shows the way to its replacement, and no number is cut', async () => {
    const page = await part('CH-20', PHONE);
    async function expectDrawn(...texts) {
      const drawn = () => page.locator('.graph :is(.sku, .fold text)').allTextContents();
      await expect.poll(async () => (await drawn()).join(''), POLLING).toBe(texts.join(''));
      const isCut = (text) => text.getBBox().x + text.getBBox().width > text.ownerSVGElement.width.baseVal.value;
      for (const text of await page.locator('.graph .sku').all()) expect(await text.evaluate(isCut)).toBe(false);
      const { x, width } = await page.locator('.graph').boundingBox();
      expect(x + width).toBeLessThan(390);
    }
    await expectDrawn('20 older numbers', 'CH-20', '178 numbers between', 'CH-199');
    await expectSound(page);

    await page.keyboard.type('SP-7\n');
    await expectDrawn('SP-7', 'HUB', 'HUB-2', 'HUB-3');
    await expectText(page.getByRole('region', { name: 'Family' }), '199 more members');
    await link(page, 'Next page').click();
    await table(page, 'More members').getByRole('link', { name: 'SP-110' }).click();
    await expectText(answerOn(page), 'SP-110 is replaced by HUB-3');
    await page.goBack();
    await expectText(page.locator('a:focus'), 'SP-110');

    await page.keyboard.type(`${LONG[0]}\n`);
    await expectDrawn(...LONG, LONGEST);
    await expectSound(page);
  });

  test('a part shows its offers and history, and only values that differ as overruled', async () => {
    const page = await part('WP-1300');
    await expectText(
      table(page, 'Offers'),
      '76.00 EUR 40 in Rotterdam Correct… factory 56.00 EUR 1+ 56.00, 100+ 47.60',
    );
    await expectText(table(page, 'Which feed said what'), 'name Water pump with gasket wholesaler feed 5');
    expect(await page.locator('s').allInnerTexts()).toEqual(['76.00', '56.00', '52.90']);
    await page.locator('summary', { hasText: 'History' }).click();
    await expectText(table(page, 'History'), '76.00 → 74.50 correction: Special price for this season');
    await expectText(table(page, 'History'), '7600.00 → 76.00 undo of feed 8');
    expect(await link(page, 'feed 8').first().getAttribute('href')).toBe('/feed?feed=8');
    await button(page, 'Release the price of WP-1300').click();
    await expectSound(page);
  });

  test('a link, a price and a status are corrected with a reason, and released', async () => {
    const page = await part('FIX&quantity=3');
    const form = page.getByRole('form', { name: 'Correction' });
    const field = (label) => form.getByLabel(label, { exact: true });
    const save = () => button(page, 'Save the correction').click();
    await button(answerOn(page), 'Correct…').click();
    await page.keyboard.type('FIX\n');
    await expectText(errorAt(field('Reason')), 'Say why');
    await page.keyboard.type('by phone\n');
    await expectText(form.getByRole('alert'), 'FIX cannot replace itself');
    await expectSound(page);
    await field('Replaced by').fill('AF-118');
    await save();
    await expectText(answerOn(page), 'FIX is replaced by AF-118');
    await expectText(table(page, 'Pick list'), 'Take 2 AF-118');

    await button(answerOn(page), 'Correct…').click();
    await field('What').selectOption('price');
    await field('Price').fill('1,234');
    await field('Reason').fill('new list');
    await save();
    await expectText(errorAt(field('Decimal mark')), 'two ways');
    await field('Decimal mark').selectOption('point');
    await save();
    await expectText(page.getByRole('status'), 'FIX is corrected: price 3.00 → 1234.00');

    await button(answerOn(page), 'Correct…').click();
    await field('What').selectOption('status');
    await field('Status').selectOption('discontinued');
    await field('Reason').fill('recalled');
    await save();
    await expectText(page.getByRole('region', { name: 'Corrections' }), 'Status discontinued · recalled');

    await button(page, 'Release the successor of FIX').click();
    await expectText(page.getByRole('dialog'), 'No source says anything of it.');
    await button(page, 'Release 1 correction').click();
    await expectText(answerOn(page), 'FIX is discontinued and has no replacement');
    await expectText(page.locator('.notice:focus'), 'FIX is released');
  });

  test('a collision gets an answer once its brand is chosen', async () => {
    const page = await part('12345', PHONE);
    await expectText(answerOn(page), 'In bosch, 12345 is Bosch Oil filter. In miele, 12345 is Miele Drain pump.');
    await button(page, 'Say which is meant').click();
    await expectSound(page);
    await page.getByLabel('Brand', { exact: true }).selectOption('Bosch');
    await page.getByLabel('Reason').fill('we sell no pumps');
    await page.keyboard.press('Enter');
    await expectText(answerOn(page), '12345 is current None in stock 5.00 Oil filter');
  });
}

export function testRealParts(open, server) {
  test('the real parts list is searched and browsed on a phone', async ({ skip }) => {
    skip(!existsSync(realParts), 'the LDraw parts list is not part of this repository');
    await server.post('/api/imports?wait&source=maker', readFileSync(realParts, 'utf8'));
    const page = await open(`${server.url}/part?sku=brick`, PHONE);
    await expectText(page.locator('main h2'), 'over 1,000 matches');
    await page.keyboard.type('10\n');
    await expectText(answerOn(page), '10 is replaced by 10a');

    await link(page, 'Browse').click();
    await link(page, 'Next page').click();
    await expectText(page.locator('.pager'), '51–100');
    const right = (numbers) => Math.max(...numbers.map((one) => one.getBoundingClientRect().right));
    expect(await page.locator('td .sku').evaluateAll(right)).toBeLessThan(390);

    await link(page, 'Order list').click();
    await page.getByLabel('Paste part numbers').fill('2\t3001\n4\t3003');
    await expectText(errorAt(page.getByLabel('Number column')), 'Is the part number in column 1 ("2") or in column 2');
  });
}
