import { userInfo } from 'node:os';
import { expect, onTestFinished, test } from 'vitest';
import { setClock } from '../catalog/clock.ts';
import { Workspace } from '../support/cli.ts';
import { fileOf } from '../support/files.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';

const hour = (n: number) => `2025-03-03T0${n}:00:00.000Z`;
const ACME = { source: 'acme', asOf: '2025-03-01' };
const parts = (count: number) => Array.from({ length: count }, (_, n) => ({ sku: `P${n}`, name: `Part ${n}` }));

forEachStore((store) => {
  test('a feed records who imported it, who let it in and who undid it, each with the real time', async () => {
    const catalog = await store.open();
    setClock(hour(1));
    await catalog.importRecords(parts(100), { ...ACME, full: true });
    await catalog.importRecords(parts(1), { source: 'acme', asOf: '2025-03-02', full: true, by: 'anna' });
    setClock(hour(2));
    await catalog.finish(2, { by: 'ben' });
    setClock(hour(3));
    await catalog.undo(2, { by: 'cleo' });
    await catalog.undo(2, { by: 'dora' });
    await expect(catalog.import(fileOf(''), { by: 'emil' })).rejects.toThrow();
    expect(await catalog.feeds()).toMatchObject([
      { by: null, at: hour(1), letInAt: null, undoneAt: null },
      { by: 'anna', at: hour(1), letInBy: 'ben', letInAt: hour(2), undoneBy: 'cleo', undoneAt: hour(3) },
      { by: 'emil', at: hour(3), state: 'failed', undoneAt: null },
    ]);
  });

  test('the name is no part of what a feed is, or of what is saved with it', async () => {
    const catalog = await store.open();
    await catalog.import(fileOf('sku\nA\n'), { ...ACME, save: true, by: 'anna' });
    expect(await catalog.import(fileOf('sku\nA\n'), { ...ACME, by: 'ben' })).toMatchObject({ run: 'repeated' });
    const [{ savedOptions, pins }] = await catalog.sources();
    expect(JSON.stringify([savedOptions, pins, (await catalog.feed(1)).options])).not.toContain('anna');
    expect(await catalog.feeds()).toMatchObject([{ by: 'anna', letInBy: null }]);
  });

  test('corrections and changes of a source record who made them', async () => {
    const catalog = await store.open();
    setClock(hour(1));
    await catalog.importRecords(parts(1), { ...ACME, kind: 'supplier', by: 'anna' });
    expect(await catalog.sources()).toMatchObject([{ by: 'anna', at: hour(1) }]);
    setClock(hour(2));
    expect(await catalog.setSource('acme', { expectEvery: '1d', by: 'ben' })).toMatchObject({ by: 'ben', at: hour(2) });
    await catalog.correct('P0', { set: { name: 'Pump' }, why: 'Misspelt', by: 'cleo' });
    expect(await collect(catalog.corrections())).toMatchObject([{ by: 'cleo', at: hour(2) }]);
    setClock(hour(3));
    await catalog.removeSource('acme', { by: 'dora' });
    expect(await catalog.feeds()).toMatchObject([{ by: 'anna', undoneBy: 'dora', undoneAt: hour(3) }]);
    for (const by of [' ', 'a\nb', 'x'.repeat(101)])
      await expect(catalog.setSource('acme', { by })).rejects.toMatchObject({ code: 'INVALID_OPTION', option: 'by' });
  });
});

test("the command line records the system's user, and takes no other name", async () => {
  const here = new Workspace();
  onTestFinished(() => here.remove());
  const file = here.write('parts.csv', ['sku', 'A']);
  expect(await here.partline('import', file, '--by', 'anna')).toMatchObject({ status: 2 });
  await here.text('import', file);
  await here.text('undo', '1');
  const signed = ` +[\\d-]+ [\\d:]+ UTC by ${userInfo().username}`;
  expect(await here.text('feeds')).toMatch(new RegExp(`parts.csv${signed}${signed}\n`));
});
