// What a user sees, or does, with SQL of their own.
import { expect, test } from 'vitest';
import { delta, importFeeds } from '../../support/dated-feed.ts';
import { collect } from '../../support/snapshot.ts';
import { forEachStore, type TestStore } from '../../support/stores.ts';

const DAMAGE = [
  "UPDATE partline_products SET category_key = 'wrong' WHERE sku_key = 'a'",
  "DELETE FROM partline_links WHERE sku_key = 'b'",
  "UPDATE partline_stock SET quantity = 0 WHERE sku_key = 'c'",
  "INSERT INTO partline_stock VALUES ('ghost', 'lyon', 'Lyon', 1)",
  // As many tags are added as are lost.
  "DELETE FROM partline_tags WHERE tag LIKE '#d!%'",
  "INSERT INTO partline_tags VALUES ('#stray!0\nf')",
];

function defineTests(store: TestStore) {
  async function catalogWithSql() {
    const url = await store.url();
    return { catalog: await store.open(url), sql: (text: string) => store.kind.query(url, text) };
  }

  test("a shop's own tables are left alone", async () => {
    const { catalog, sql } = await catalogWithSql();
    // A file that holds only other tables is refused, as more likely a mistyped path.
    if (!store.kind.software) await importFeeds(catalog, [delta(1, [{ sku: 'A' }])]);
    const tables = ['products', 'stock', 'links'];
    for (const table of tables) {
      await sql(`CREATE TABLE ${table} (sku VARCHAR(10), name VARCHAR(10))`);
      await sql(`INSERT INTO ${table} VALUES ('A', 'Ours')`);
    }
    await importFeeds(catalog, [delta(2, [{ sku: 'A', name: 'Pump', quantity: 1, successor: 'B' }])]);
    expect(await catalog.check({ repair: true })).toMatchObject({ ok: true, damaged: 0 });
    expect(await collect(catalog.export())).toMatchObject([{ name: 'Pump' }]);
    for (const table of tables) expect(await sql(`SELECT * FROM ${table}`)).toEqual([['A', 'Ours']]);
  });

  test('check finds damage done by hand, and mends it only when asked', async () => {
    const { catalog, sql } = await catalogWithSql();
    const records = [...'ABCD'].map((sku) => ({ sku, category: 'Pumps', stock: { Lyon: 2 }, successor: 'E' }));
    await importFeeds(catalog, [delta(1, records)]);
    const dump = () =>
      Promise.all(['products', 'stock', 'links', 'tags'].map((t) => sql(`SELECT * FROM partline_${t} ORDER BY 1`)));
    const sound = await dump();
    for (const statement of DAMAGE) await sql(statement);
    const damaged = await dump();

    const report = await catalog.check();
    expect(report).toMatchObject({ ok: false, damaged: 6, repaired: 0 });
    expect(report.damage.map(({ sku }) => sku.toLowerCase()).sort()).toEqual(['a', 'b', 'c', 'd', 'f', 'ghost']);
    expect(await dump()).toEqual(damaged);
    expect(await catalog.check({ repair: true })).toMatchObject({ ok: true, repaired: 6 });
    expect(await dump()).toEqual(sound);
  });

  test('facts that cannot be read are reported, and never taken for absent', async () => {
    const { catalog, sql } = await catalogWithSql();
    await importFeeds(catalog, [delta(1, [{ sku: 'A' }])]);
    await sql("UPDATE partline_products SET facts = '[[' WHERE sku_key = 'a'");
    expect(await catalog.check({ repair: true })).toMatchObject({ ok: false, damaged: 1, repaired: 0 });
    await expect(catalog.resolve('A')).rejects.toMatchObject({ code: 'STORE_DAMAGED' });
  });
}

forEachStore(defineTests, (kind) => kind.query);
