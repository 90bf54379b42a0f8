import { utimesSync } from 'node:fs';
import iconv from 'iconv-lite';
import { expect, onTestFinished, test } from 'vitest';
import { article, bmecat, details, price, prices, tag } from '../feeds/bmecat-files.ts';
import { savedWorkbook, writtenWorkbook } from '../feeds/workbooks.ts';
import { Workspace } from '../support/cli.ts';
import { downloaded, errorAt, expectSound, expectText, fileOf, inChromium, PHONE, sharedServer } from './browser.ts';

const choose = (page, ...files) => page.locator('input[type=file]').last().setInputFiles(files);
const region = (page, name) => page.getByRole('region', { name, exact: true });
const button = (page, name) => page.getByRole('button', { name, exact: true });
const field = (page, name) => page.getByLabel(name, { exact: true });

async function importIt(page) {
  await button(page, 'Import').click();
  await page.waitForURL(/\/feed\?feed=/);
}

inChromium((open) => {
  const server = sharedServer({});
  const resolved = async (sku) => (await fetch(`${server.url}/api/resolve?sku=${sku}`)).json();

  test('columns and words are chosen by their values, and remembered for the source', async () => {
    const list = (cost) =>
      `Zeichen;Preis;Preis;Nachfolger;Kürzel;Status;Menge\nK1;19,00;${cost};K2;K3;Z9;reichlich\nK2;8,00;5,00;;;aktiv;4\n`;
    const page = await open(`${server.url}/import`);
    await choose(page, fileOf(list('12,00')));
    await expectText(region(page, 'Columns'), 'Zeichen K1 K2');
    await expectText(region(page, 'Columns'), 'Preis (2) 12,00 5,00');
    await field(page, 'Read Zeichen as').selectOption('sku');
    await expectText(region(page, 'Questions'), 'Preis (2): 12,00, 5,00');
    await expectSound(page);
    await field(page, 'Read Preis (2) as').selectOption('price');
    await field(page, 'Status “Z9” means').or(field(page, 'Stock quantity “reichlich” means')).waitFor();
    await expectText(region(page, 'Report'), "under “The supplier's own words”.");
    await field(page, 'Read Kürzel as').selectOption('successor');
    await field(page, 'Status “Z9” means').selectOption('discontinued');
    await field(page, 'Stock quantity “reichlich” means').fill('50');
    await page.getByText('How cells are read').click();
    await field(page, 'Prefix for numbers').fill('N-');

    // The click is what leaves the field.
    await field(page, 'Source').fill('nord');
    await importIt(page);
    expect((await resolved('N-K1')).product).toMatchObject({
      price: '12',
      status: 'discontinued',
      stock: { default: 50 },
      offers: [{ source: 'nord' }],
    });
    await expectText(page.getByRole('table', { name: 'Changes' }), 'N-K2, N-K3');

    await page.getByRole('link', { name: 'Import' }).click();
    await choose(page, fileOf(list('13,00')));
    await expectText(region(page, 'Feed'), 'These columns are known from nord.');
    await button(page, 'nord').click();
    await expectText(region(page, 'Report'), 'N-K1 updated price 12 → 13');
    expect(await field(page, 'Prefix for numbers').inputValue()).toBe('N-');
    await expectSound(page);
    await field(page, 'Prefix for numbers').fill('');
    await page.keyboard.press('Enter');
    await expectText(region(page, 'Report'), 'Change K1 created');
  });

  test('all questions come at once with their proposals selected, and one click answers and imports', async () => {
    const list = (prefix, count) => [
      ['sku', 'name', 'price'],
      ...Array.from({ length: count }, (_, n) => [`${prefix}${n}`, `Pump ${n}`, n % 2 ? n : 0]),
    ];
    const page = await open(`${server.url}/import`, PHONE);
    await choose(page, fileOf(writtenWorkbook('xlsx', { Parts: list('Q', 40), '<i>Old': list('R', 6) }), 'list.xlsx'));
    const radio = (name) => page.getByRole('radio', { name });
    await expectText(region(page, 'Questions'), '2 questions');
    expect(await radio('Parts: 40 rows of sku, name, price').isChecked()).toBe(true);
    await expectText(region(page, 'Report'), 'list.xlsx has 40 rows: 20 with a price, 0 with stock, 0 with a link.');
    await expectText(page.getByRole('table', { name: 'Products from list.xlsx' }), 'Q1 Pump 1 1.00');
    await expectSound(page);

    await button(page, 'Try these answers').click();
    await expectText(region(page, 'Answers'), 'Worksheet Parts');
    await expectText(page.getByRole('status'), '40 rows from default');
    await button(page, 'Ask again').click();

    await radio('2 sheets (Parts, <i>Old): 46 rows').check();
    await page.getByRole('group').filter({ hasText: 'price 0 mean' }).getByRole('radio').last().check();
    // The click leaves the field, which starts a new dry run. What was selected must outlast it.
    await field(page, 'Source').fill('asked');
    await button(page, 'Answer and import').click();
    await page.waitForURL(/\/feed\?feed=/);
    expect((await resolved('R2')).product).toMatchObject({ price: '0', offers: [{ source: 'asked' }] });
  });

  test('a held feed shows what finishing it would answer', async () => {
    const workbook = savedWorkbook({ New: [['sku'], ['H1']], Old: [['sku'], ['H2']] });
    const response = await fetch(`${server.url}/api/imports?wait&source=held`, { method: 'POST', body: workbook });
    const page = await open(`${server.url}/feed?feed=${(await response.json()).feed}`);
    await expectText(page.locator('main'), 'Finishing it answers: New: 1 row of sku');
  });

  test('a rejects file, mended in German Excel, is read as its feed was', async () => {
    await server.post(
      '/api/imports?wait&source=sued&prefix=S-&map=sku=Ref&decimal=comma&full',
      'Ref,Name,Preis\nA1,Düse,"1,50"\nA2,Kühler,teuer\n',
    );
    const page = await open(`${server.url}/feeds?source=sued`, PHONE);
    await page.getByRole('link', { name: /^feed \d/ }).click();
    const rejects = await downloaded(button(page, 'Download the rejects'));
    await expectSound(page);
    const [, label] = /,(source=[^,]+),A2,/.exec(rejects);
    const saved = `partline_line;partline_cause;partline_feed;Ref;Name;Preis\r\n3;"Kein ""Preis""";${label};A2;Kühler;1.234\r\n;;;;;\r\n`;

    await page.getByRole('link', { name: 'Import', exact: true }).click();
    await choose(page, fileOf(iconv.encode(saved, 'windows-1252'), 'rejects.csv'));
    await expectText(region(page, 'Feed'), 'They are read as their feed was');
    await importIt(page);
    expect((await resolved('S-A2')).product).toMatchObject({
      name: 'Kühler',
      price: '1234',
      offers: [{ source: 'sued' }],
    });
    expect((await resolved('S-A1')).state).toBe('active');
  });

  test("two files are one feed, with the command line's notes, and a drop is asked about", async () => {
    const start = tag('VALID_START_DATE', '2099-01-01');
    const first = bmecat([article('B1', details('Belt') + prices(start, price('9')))]);
    const second = bmecat([article('B2', details('Hose'))]);
    const page = await open(`${server.url}/import`);
    await choose(page, fileOf(first, 'one.xml'), fileOf(second, 'two.xml'));
    await expectText(region(page, 'Report'), 'one.xml has 1 row: 1 with a price');
    await importIt(page);
    await expectText(page.locator('main'), 'Full feed of 2 rows from Acme');
    expect((await resolved('B1')).product).toMatchObject({
      price: null,
      offers: [{ announced: [{ price: '9', price_from: '2099-01-01' }] }],
    });

    await page.getByRole('link', { name: 'Import' }).click();
    await choose(page, fileOf(second.replace('2025-03-01', '2025-04-01'), 'two.xml'));
    await button(page, 'Import').click();
    await expectText(page.getByRole('dialog'), 'It drops 1 product that Acme/main no longer lists.');
  });

  test('an import is cancelled, changes nothing, and goes back to its dry run', async () => {
    const page = await open(`${server.url}/import`, PHONE);
    await choose(page, fileOf('sku,name\nC1,Cable\n'));
    await field(page, 'Source').fill('hasty');
    await page.keyboard.press('Enter');
    await expectText(page.getByRole('status'), '1 row from hasty');

    // Two imports that wait for a lock take both processes, so the page's cannot end first.
    const { DatabaseSync } = await import('@photostructure/sqlite');
    const rival = new DatabaseSync(server.store);
    onTestFinished(() => rival.close());
    rival.exec('BEGIN IMMEDIATE');
    for (const sku of ['C2', 'C3']) await fetch(`${server.url}/api/imports`, { method: 'POST', body: `sku\n${sku}\n` });
    await button(page, 'Import').click();
    await expectText(page.locator('main'), 'Importing: starting…');
    await expectSound(page);
    await button(page, 'Cancel').click();
    await expectText(page.getByRole('alert'), 'The import was cancelled.');
    rival.exec('ROLLBACK');

    await button(page, 'Back to the dry run').click();
    await expectText(region(page, 'Report'), 'from source hasty');
    expect((await resolved('C1')).state).toBe('unknown');
    await importIt(page);
    expect((await resolved('C1')).state).toBe('active');
  });

  test('an error stands beside its field, and a changed file is named and loses no choice', async () => {
    const workspace = new Workspace();
    onTestFinished(() => workspace.remove());
    const path = workspace.path(workspace.write('week.csv', 'sku,Price,Net Cost\nW1,9.00,"1,234"\n'));
    const page = await open(`${server.url}/import`, PHONE);
    await choose(page, path);
    await field(page, 'Read Net Cost as').selectOption('price');
    await expectText(region(page, 'Report'), 'name the decimal mark under “Decimal mark”.');
    await field(page, 'Decimal mark').selectOption('point');
    await field(page, 'Kind').selectOption('true');
    await expectText(errorAt(field(page, 'Source')), 'whose they are: fill in “Source”.');
    await expectSound(page);
    await field(page, 'Source').fill('weekly');
    await page.keyboard.press('Enter');
    await expectText(region(page, 'Report'), 'price 1234');

    workspace.write('week.csv', 'sku,Price,Net Cost\nW1,9.00,"2,345"\n');
    utimesSync(path, 1e9, 1e9);
    await button(page, 'Import').click();
    await expectText(region(page, 'Files'), 'The file week.csv has changed');
    await choose(page, path);
    await importIt(page);
    expect((await resolved('W1')).product).toMatchObject({ price: '2345', offers: [{ source: 'weekly' }] });
  });
});
