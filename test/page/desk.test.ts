// `npm test` has the main flows of the page, in page.test.ts and import.test.ts.
// @module-tag slow
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { manyRows, serve } from '../support/served.ts';
import { downloaded, expectSound, expectText, inChromium, PHONE, POLLING, sharedServer } from './browser.ts';

const button = (within, name) => within.getByRole('button', { name, exact: true });

async function confirm(page, name, expected) {
  await button(page, name).first().click();
  await expectText(page.getByRole('dialog'), expected);
  return () => page.locator('dialog .danger').click();
}

inChromium((open) => {
  const server = sharedServer({ de: 'sku,price\nR1,10\nR2,20\nR3,30\n', pl: 'sku,price\nR1,55\nR9,1\n' });
  const sendJson = (method, path, body) =>
    fetch(server.url + path, { method, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) });

  test('a held feed says what it would drop, and is discarded, or finished and undone', async () => {
    for (const rows of [30, 3]) await server.post('/api/imports?wait&full&source=acme', manyRows(rows));
    const page = await open(`${server.url}/feeds`);
    const main = page.locator('main');
    await expectSound(page);
    await page.getByRole('link', { name: /^Open feed/ }).click();
    await expectText(page.getByRole('table', { name: 'Changes' }), 'P10 status active → discontinued');
    await expectSound(page);
    await (await confirm(page, 'Discard…', 'None of its 3 rows will go in.'))();
    await expectText(main, 'It was held and then discarded');

    await server.post('/api/imports?wait&full&source=acme', manyRows(4));
    await page.goto(`${server.url}/feeds`);
    await page.getByRole('link', { name: /^Open feed/ }).click();
    await (await confirm(page, 'Finish…', "It would drop 26 of the source's 30 products"))();
    await expectText(main, 'What it changed');
    const undo = await confirm(page, 'Undo…', '0 products would be removed, and 26 updated');
    await expectSound(page);
    await undo();
    await expectText(main, 'It went in and was taken out again');

    await page.goto(`${server.url}/feeds?source=acme`);
    await expect.poll(() => page.locator('tbody .badge').allInnerTexts()).toEqual(['undone', 'discarded', 'finished']);
    expect(await page.locator('tbody tr').first().innerText()).toMatch(/UTC\s+let in .*UTC\s+undone .*UTC/);
    for (const width of [320, 740, 820, 900]) {
      await page.setViewportSize({ width, height: 800 });
      const overflowing = () =>
        page
          .locator('td')
          .evaluateAll((cells) => cells.filter((cell) => cell.scrollWidth > cell.clientWidth + 1).length);
      await expect.poll(overflowing).toBe(0);
      await page
        .getByRole('link', { name: /^feed \d/ })
        .first()
        .click({ trial: true });
    }
  });

  test('an import that is cancelled while it writes leads to its feed, whose finish shows a bar', async () => {
    const { url, post, get, workspace } = await serve();
    const database = new DatabaseSync(workspace.path('partline.db'), { timeout: 10_000 });
    onTestFinished(() => database.close());
    // Writing a product never ends, so the import cannot be over before the click.
    database.exec(`CREATE TRIGGER endless BEFORE INSERT ON partline_products BEGIN
      SELECT (WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n); END`);
    const { json, headers } = await post('/api/imports?source=hasty', manyRows(30));
    const page = await open(`${url}/import?job=${json.id}`);
    await expect.poll(async () => (await get(headers.location)).json.feed, POLLING).toBe(1);
    await button(page, 'Cancel').click();
    await expectText(page.locator('main'), 'cancelled half way. Finish it, or undo what is in. At least 0 of 30 rows');

    database.exec('DROP TRIGGER endless; BEGIN IMMEDIATE');
    await (await confirm(page, 'Finish…', 'Up to 30 of its 30 rows'))();
    await page.getByRole('dialog').getByRole('progressbar', { name: 'Finishing' }).waitFor();
    database.exec('ROLLBACK');
    await expectText(page.locator('main'), 'Feed 1 finished');
  });

  test('a feed that comes while the list is open appears, shows its progress, and is finished', async () => {
    const page = await open(`${server.url}/feeds?source=slow`, PHONE);
    await expectText(page.locator('main'), 'No feeds yet');
    await server.post('/api/imports?wait&source=slow&prefix=H-&shard=1/2', manyRows(40));
    await page.getByRole('link', { name: /^feed \d/ }).click();
    await expectText(page.locator('main'), 'of 40 rows are in.');
    expect(await page.getByRole('progressbar').evaluate(({ position }) => position > 0 && position < 1)).toBe(true);
    await (await confirm(page, 'Finish…', 'rows are still to go in.'))();
    await expectText(page.locator('.counts').first(), 'created 40');
    await page.getByRole('link', { name: 'Next page' }).click();
    await expectText(page.locator('.pager'), '51–80 of 80');
    await page.getByLabel('Only this part or field').fill('h-p39');
    await page.keyboard.press('Enter');
    await expectText(page.locator('main'), 'What it changed: 2 values');
    expect((await downloaded(button(page, 'Download the changes'))).trim().split('\r\n')).toEqual([
      'part,field,from,to',
      'H-P39,name,,Part 39',
      'H-P39,status,,active',
    ]);
  });

  test('a failed import shows its cause until it is dismissed', async () => {
    await fetch(`${server.url}/api/imports?wait&source=broken`, { method: 'POST', body: 'Foo,Bar\nA,B\n' });
    const page = await open(`${server.url}/feeds`);
    await page.getByRole('listitem').filter({ hasText: 'import of broken failed' }).getByRole('link').click();
    await expectText(page.locator('.notice'), 'name the column under “Columns”.');
    await button(page, 'Dismiss').click();
    await button(page, 'Dismiss').waitFor({ state: 'detached' });
  });

  test('a source is ranked, found overdue, made to forget its options, and removed', async () => {
    await server.post('/api/imports?wait&source=late&asOf=2020-01-01&map=sku=Ref&save', 'Ref,price\nL1,1\n');
    const page = await open(`${server.url}/sources`);
    const [de, late] = ['de', 'late'].map((name) => page.getByRole('region', { name, exact: true }));
    await de.getByLabel('Rank').fill('1');
    await de.getByLabel('Its files are').selectOption('full');
    await late.getByLabel('Unit').selectOption('weeks');
    await late.getByLabel('Expected every').fill('1');
    await page.keyboard.press('Enter');
    await expectText(late, 'It is expected every 1 week, but its newest feed is dated 2020-01-01.');
    await late.locator('summary').click();
    await expectText(late, 'Part number column “Ref”');
    await expectSound(page);
    await button(de, 'Save').click();
    await expectText(de, 'Saved. That changed 1 product.');
    const { sources } = await (await fetch(`${server.url}/api/sources`)).json();
    expect(sources.find(({ source }) => source === 'de')).toMatchObject({ sends: 'full', rank: 1, expectEvery: null });

    await (await confirm(page, 'Forget them…', 'They are for 1 header.'))();
    await late.locator('summary').waitFor({ state: 'detached' });
    await button(late, 'Remove…').click();
    await expectText(page.getByRole('dialog'), '1 product would be removed');
    await button(page, 'Remove it for good').click();
    await late.waitFor({ state: 'detached' });
  });

  test('corrections that a supplier has overtaken come first, and are released', async () => {
    for (const sku of ['R2', 'R3'])
      await sendJson('POST', '/api/corrections', { sku, set: { price: '25' }, why: 'agreed by phone' });
    await server.post('/api/imports?wait&source=de', 'sku,price\nR3,22\n');
    const page = await open(`${server.url}/corrections`);
    await expectText(page.locator('main li').first(), 'de has changed its word from 30.00 to 22.00');
    await expectSound(page);
    await (await confirm(page, 'Release the price of R3', 'This will show: price 25.00 → 22.00'))();
    await page.getByRole('link', { name: 'R3' }).waitFor({ state: 'detached' });
    await expectText(page.locator('main'), 'de still says 20.00');
  });

  test('a report outlasts a restart, and a token that only reads sees no button', async () => {
    const first = await serve();
    const { headers } = await first.post('/api/imports?wait&source=acme&save', 'sku,price\nA,1\nB,dear\n');
    await first.post('/api/corrections', { sku: 'A', set: { price: '2' }, why: 'agreed' });
    await first.stop();
    const tokens = { PARTLINE_TOKEN: 'writer', PARTLINE_READ_TOKEN: 'reader' };
    const { url } = await serve({ env: { PARTLINE_STORE: first.workspace.path('partline.db'), ...tokens } });
    async function signIn(path, token) {
      const page = await open(url + path);
      await page.getByLabel('Token').fill(token);
      await page.keyboard.press('Enter');
      return page;
    }
    const writer = await signIn(`/import?job=${headers.location.split('/').at(-1)}`, 'writer');
    await writer.getByRole('link', { name: 'See the feeds' }).click();
    await writer.getByRole('link', { name: 'feed 1', exact: true }).click();
    await expectText(writer.getByRole('table', { name: 'Rejected rows' }), '"dear"');

    const reader = await signIn('/feed?feed=1', 'reader');
    for (const [text, next] of [
      ['rejected 1', 'Sources'],
      ['Rank 0', 'Corrections'],
      ['acme still says 1', 'Feeds'],
    ]) {
      await expectText(reader.locator('main'), text);
      expect(await reader.locator('main :is(button, input):not(.paged *)').count()).toBe(0);
      await reader.getByRole('link', { name: next, exact: true }).click();
    }
  });
});
