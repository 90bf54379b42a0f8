/** Faults that users of other importers report, and that no one part of Partline answers for. */
import { expect, test } from 'vitest';
import { fileOf } from '../support/files.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';

forEachStore((store) => {
  test('every call ends on a chain that runs into a loop, and the loop is named', async () => {
    const catalog = await store.open();
    await catalog.import(fileOf('sku,successor\nK1,K2\nK2,K3\nK3,K2\n'));
    expect((await catalog.resolve('K1')).loops).toEqual([['K2', 'K3']]);
    expect(JSON.stringify(await catalog.show('K1'))).toContain('[["K2","K3"]]');
    expect(await collect(catalog.problems())).toMatchObject([{ kind: 'loop', sku: 'K2', related: ['K3'] }]);
    expect(await collect(catalog.listAll())).toHaveLength(3);
    expect((await collect(catalog.export())).map(({ current }) => current)).toEqual(Array(3).fill(['K2', 'K3']));
  });

  test("one supplier's full feed, sent twice, drops neither its own parts nor another's", async () => {
    const catalog = await store.open();
    await catalog.import(fileOf('sku,name\nY1,Hose\n'), { source: 'y', full: true, asOf: '2020-01-01' });
    const send = (asOf) => catalog.import(fileOf('sku,name\nX1,Pump\n'), { source: 'x', full: true, asOf });
    await send('2020-01-02');
    const before = await collect(catalog.export());
    expect(before.map(({ sku, status }) => `${sku} ${status}`)).toEqual(['X1 active', 'Y1 active']);
    await send('2020-01-03');
    expect(await collect(catalog.export())).toEqual(before);
  });
});
