import { readFileSync } from 'node:fs';
import { read, utils } from '@e965/xlsx';
import { expect, test } from 'vitest';
import { savedWorkbook } from '../feeds/workbooks.ts';
import { onServedStores, serve } from '../support/served.ts';
import { button, errorAt, expectSound, expectText, inChromium, link, PHONE, table } from './browser.ts';

const FEEDS = {
  'erp&kind=own': 'sku,name,warehouse,quantity\n00417,Seal,Berlin,2\nAF-118,Air filter,Berlin,9\n',
  'bolt&kind=supplier&rank=0': 'sku,price 1+,price 100+,currency,qty,lead_days\n00417,10,6,EUR,500,3\n',
  'zeta&kind=supplier&rank=0': 'sku,price,currency\n00417,8,EUR\n',
};

inChromium((open) => {
  onServedStores((store) => {
    test('a dropped workbook is answered, and its shortage is priced and downloaded for a supplier', async () => {
      const { url, post } = await serve({ env: { PARTLINE_STORE: await store.url() } });
      for (const [source, feed] of Object.entries(FEEDS)) await post(`/api/imports?wait&source=${source}`, feed);
      const page = await open(`${url}/order`, PHONE);
      const Order = [
        ['Part', 'Qty', 'Unit'],
        ['00417', 62, 'pcs'],
        ['AF-118', 1, 'BOX'],
        ['00417', 50, 'pcs'],
      ];
      const buffer = Buffer.from(savedWorkbook({ Terms: [['Net 30 days']], Order }));
      await page.getByLabel('Drop a workbook').setInputFiles({ name: 'order.xlsx', mimeType: '', buffer });
      await expectText(errorAt(page.getByLabel('Sheet')), 'Which sheet');
      await page.getByLabel('Sheet').selectOption('Order');
      const lines = page.getByRole('region', { name: 'Answers' });
      await expectText(lines, 'The part is also on line 4. Take 2 × 00417 in Berlin Order 60 × 00417');
      await expectText(lines, 'The unit is "BOX"');
      await expectText(
        table(page, 'Where to order 00417'),
        'bolt 110 6.00 EUR 660.00 EUR 500 3 days zeta 110 8.00 EUR 880.00 EUR',
      );
      await expectSound(page);

      await link(page, 'AF-118').first().click();
      await page.getByRole('region', { name: 'Answer', exact: true }).waitFor();
      await page.goBack();
      const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download for bolt').click()]);
      expect(download.suggestedFilename()).toBe('bolt-shortage.xlsx');
      const { Shortage } = read(readFileSync(await download.path())).Sheets;
      expect(utils.sheet_to_json(Shortage)).toMatchObject([{ Part: '00417', Quantity: 110, Total: 660 }]);
    });
  });
});
