import type { Catalog } from '../../src/index.ts';
import { fileOf } from '../support/files.ts';

/** Every figure that a counter must not see has these digits, and so has each net price and total that comes of one. */
export const SECRET = /7391|73\.91/;

const dayIn = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
export const [LAST_WEEK, NEXT_MONTH] = [dayIn(-7), dayIn(30)];
export const SKUS = ['OLD', 'PUMP', 'HOSE', 'BELT', 'SEAL', 'TWIN', 'GONE', 'FUSE', '4006381333931', 'OE-77'];

/** Suppliers' prices in every place that can hold one. Only HOSE, BELT and FUSE show a price that is ours. */
export async function fillWithPrices(catalog: Catalog) {
  const acme = { source: 'acme', kind: 'supplier', force: true };
  const offer = { currency: 'EUR', brand: 'Acme' };
  await catalog.importRecords([{ sku: 'PUMP', price: '7391.01' }], { ...acme, asOf: dayIn(-20) });
  await catalog.importRecords(
    [
      { sku: 'OLD', status: 'discontinued', successor: 'PUMP' },
      { sku: 'PUMP', name: 'Water pump', price: '7391', ean: '4006381333931', oe: 'OE-77', lead_days: 3, ...offer },
      { sku: 'HOSE', name: 'Hose', price: '739100', discount: '73.91', oe: 'OE-77', ...offer },
      { sku: 'BELT', name: 'Belt', price: '7391.03', ...offer },
      { sku: 'TWIN', name: 'Oil filter', price: '7391.04', oe: 'OE-77', ...offer },
      { sku: 'GONE', name: 'Old valve', price: '7391.05', status: 'discontinued', attributes: { P2: '7391' } },
    ],
    { ...acme, asOf: dayIn(-5) },
  );
  const breaks = 'sku,name,Price from 1,Price from 10,X,Length\nSEAL,Seal,7391.06,7391.02,7391,120 mm\n';
  await catalog.import(fileOf(breaks), { ...acme, asOf: dayIn(-4), attributes: ['X', 'Length'] });
  await catalog.importRecords([{ sku: 'PUMP', price: '7391.07', price_from: dayIn(10) }], acme);
  await catalog.importRecords(
    [
      { sku: 'TWIN', name: 'Wheel bolt', brand: 'Bolt', price: '7391.08' },
      { sku: 'PUMP', price: '7391.09', currency: 'EUR' },
      { sku: 'BAD', price: '7391 or so' },
    ],
    { source: 'bolt', kind: 'supplier', rank: -1, force: true },
  );
  await catalog.importRecords(
    [
      { sku: 'HOSE', price: '25.5', currency: 'EUR', attributes: { 'Purchase price': '7391', Teeth: '24' } },
      // From the day after this price ends, the supplier's shows.
      { sku: 'BELT', price: '31.5', currency: 'EUR', price_until: dayIn(10) },
      { sku: 'FUSE', name: 'Fuse', price: '40', currency: 'EUR' },
    ],
    { source: 'erp', kind: 'own', rank: 5, force: true },
  );
  await catalog.correct('FUSE', { set: { price: '42.5', name: 'Blade fuse' }, why: 'It will be 7391.11' });
  await catalog.importRecords([{ sku: 'FUSE', price: '7391.11', currency: 'EUR' }], { source: 'erp', force: true });
  await catalog.correct('PUMP', { source: 'bolt', set: { price: '73.91' }, why: 'Agreed at 73.91' });
  await catalog.import(fileOf('7391\n"7391'), { source: 'broken' }).catch(() => {});
  await catalog.archive({ before: dayIn(-1) });
}
