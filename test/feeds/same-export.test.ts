import { writeFile } from 'node:fs/promises';
import { expect, onTestFinished, test } from 'vitest';
import { openCatalog } from '../../src/index.ts';
import { fileOf, scratchPath } from '../support/files.ts';
import { collect } from '../support/snapshot.ts';
import { SAVED_WAYS } from './saved-ways.ts';

async function exportOf(file) {
  const catalog = await openCatalog(scratchPath('catalog.db'));
  onTestFinished(() => catalog.close());
  await catalog.import(file);
  return collect(catalog.export());
}

test('the plain feed has the right values', async () => {
  expect(await exportOf(fileOf(SAVED_WAYS.commas))).toMatchObject([
    { sku: '0042', name: 'Kühler, groß', price: '1234.5', stock: { Köln: 4 }, current: ['0043'] },
    { sku: '0043', name: '12" pipe; für Öl', price: '0.125', stock: { Köln: 1200 } },
    { sku: 'M8/20', name: 'Schraube\nverzinkt', price: '3', stock: { Berlin: 2.5 }, attributes: { Colour: 'weiß' } },
  ]);
});

test.each(Object.keys(SAVED_WAYS))('saved with %s, it gives the same export from a file and a stream', async (way) => {
  const path = scratchPath('feed');
  await writeFile(path, SAVED_WAYS[way]);
  const expected = await exportOf(fileOf(SAVED_WAYS.commas));
  expect(await exportOf(path)).toEqual(expected);
  expect(await exportOf(fileOf(SAVED_WAYS[way]))).toEqual(expected);
});
