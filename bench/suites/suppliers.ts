import assert from 'node:assert/strict';
import { openCatalog } from 'partline';
import { type Part, skuOf } from '../feeds/part.ts';
import { priceOf, SUPPLIERS, suppliersOf, writeNight } from '../feeds/suppliers.ts';
import { importNight, rankSources } from '../jobs/catalog.ts';
import { counted, figure } from '../report/figure.ts';
import type { Rig } from '../rig.ts';
import { SQL_STORES, type Suite } from '../suite.ts';

const PRODUCTS = 200_000;
const CHECKED = 1000;

export const suite: Suite = {
  title: 'Several suppliers',
  stores: SQL_STORES,

  async measure(rig) {
    const parts = Array.from({ length: rig.scaled(PRODUCTS) }, (_, part) => part);
    const measured = await rig.medians(() =>
      rig.inEmptyStore(async (url) => {
        const first = await night(rig, url, parts, 0, -1);
        const equal = await night(rig, url, parts, 1, -1);
        const ranking = (await rankSources({ url, sources: SUPPLIERS })).seconds;
        const ranked = await night(rig, url, parts, 2, 0);
        const written = { equalWritten: equal.written, rankedWritten: ranked.written };
        return {
          rows: first.rows,
          first: first.seconds,
          equal: equal.seconds,
          ranking,
          ranked: ranked.seconds,
          ...written,
        };
      }),
    );
    return [
      figure(`Six feeds, for ${counted(parts.length)} products`, measured.rows, 'rows'),
      figure('The first night', measured.first, 's'),
      figure('A night with equal ranks', measured.equal, 's'),
      figure('… items written', measured.equalWritten, ''),
      figure('Ranking the five suppliers', measured.ranking, 's'),
      figure('A night with those ranks', measured.ranked, 's'),
      figure('… items written', measured.rankedWritten, ''),
    ];
  },
};

/** `winner` is the place, among a part's suppliers, of the one whose price must show. */
async function night(rig: Rig, url: string, parts: Part[], day: number, winner: number) {
  const files = writeNight(parts, day, () => rig.newFile());
  const { result, seconds } = await importNight({ url, files, day });
  assert.deepEqual(
    result.map(({ rows, rejected, held }) => ({ rows, rejected, held })),
    files.map(({ rows }) => ({ rows, rejected: 0, held: false })),
  );
  const catalog = await openCatalog(url);
  for (const part of parts.slice(0, CHECKED)) {
    const { product } = await catalog.resolve(skuOf(part));
    const prices = suppliersOf(part).map((supplier) => Number(priceOf(part, supplier, day)));
    assert.equal(Number(product?.price), prices.at(winner));
    assert.deepEqual(product?.offers.flatMap(({ price }) => (price ? Number(price) : [])).sort(), prices.sort());
  }
  await catalog.close();
  const sum = (count: 'rows' | 'written'): number => result.reduce((total, report) => total + report[count], 0);
  return { seconds, rows: sum('rows'), written: sum('written') };
}
