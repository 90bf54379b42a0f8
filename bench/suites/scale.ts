import assert from 'node:assert/strict';
import type { Feed } from '../feeds/feed.ts';
import { ordinaryRange, type Range } from '../feeds/range.ts';
import { archiveCatalog, checkCatalog, importFile } from '../jobs/catalog.ts';
import { measureExport, measureFloor, measureImport } from '../measure.ts';
import { atMost, counted, type Figure, figure, peakMemory, ratio } from '../report/figure.ts';
import type { Rig } from '../rig.ts';
import { SQL_STORES, type Suite } from '../suite.ts';
import { verifyReports } from '../verify.ts';

const ROWS = { delta: 1000, tiny: 10_000, small: 100_000, large: 1_000_000 };
const ARCHIVED_SHARE = 0.1;

export const suite: Suite = {
  title: 'Growth',
  stores: SQL_STORES,

  async measure(rig) {
    const feedOf = (rows: number): Feed => rig.feed({ range: ordinaryRange(rig.scaled(rows)) });
    const [tinyFeed, smallFeed, largeFeed] = [feedOf(ROWS.tiny), feedOf(ROWS.small), feedOf(ROWS.large)];
    const sizeOf = ({ parts }: Feed): string => counted(parts.length);

    const small = await rig.medians(async () => {
      const floor = await rig.inEmptyStore((url) => measureFloor(url, smallFeed));
      return rig.inEmptyStore(async (url) => ({
        floor: floor.seconds,
        import: (await measureImport(url, smallFeed)).seconds,
        export: (await measureExport(url, smallFeed)).seconds,
        check: (await measureCheck(url, smallFeed)).seconds,
        archive: (await measureArchive(rig, url, smallFeed.range)).seconds,
      }));
    });

    // The large catalog takes too long to build for every run, so it is built once and serves every job.
    const floor = await rig.inEmptyStore((url) => measureFloor(url, largeFeed));
    const { delta, ...large } = await rig.inEmptyStore(async (url) => ({
      import: await measureImport(url, largeFeed),
      export: await measureExport(url, largeFeed),
      check: await measureCheck(url, largeFeed),
      delta: await rig.medians(async (run) => ({
        tiny: await rig.inEmptyStore(async (tinyUrl) => {
          await measureImport(tinyUrl, tinyFeed);
          return deltaSeconds(rig, tinyUrl, tinyFeed.range, run);
        }),
        large: await deltaSeconds(rig, url, largeFeed.range, run),
      })),
      archive: await measureArchive(rig, url, largeFeed.range),
    }));

    const times = (label: string, before: number, after: number): Figure[] => [
      figure(`${label}, ${sizeOf(smallFeed)} rows`, before, 's'),
      figure(`${label}, ${sizeOf(largeFeed)} rows`, after, 's'),
    ];
    const growthOf = (label: string, work: 'export' | 'check' | 'archive'): Figure[] => [
      ...times(label, small[work], large[work].seconds),
      ratio('growth', large[work].seconds / small[work], atMost(15)),
      peakMemory('… peak memory', large[work].peakMegabytes),
    ];
    const [floorGrowth, importGrowth] = [floor.seconds / small.floor, large.import.seconds / small.import];
    const deltaLabel = `Delta of ${counted(rig.scaled(ROWS.delta))} rows`;
    return [
      ...times('Floor', small.floor, floor.seconds),
      ratio('growth', floorGrowth),
      ...times('Import', small.import, large.import.seconds),
      ratio('growth', importGrowth),
      ratio("against the floor's growth", importGrowth / floorGrowth, atMost(1.5)),
      ...growthOf('Export', 'export'),
      ...growthOf('`check`', 'check'),
      ...growthOf('Archive', 'archive'),
      figure(`${deltaLabel} into ${sizeOf(tinyFeed)}`, delta.tiny * 1000, 'ms'),
      figure(`${deltaLabel} into ${sizeOf(largeFeed)}`, delta.large * 1000, 'ms'),
      ratio('growth', delta.large / delta.tiny, atMost(2)),
    ];
  },
};

async function measureCheck(url: string, { parts }: Feed): ReturnType<typeof checkCatalog> {
  const measured = await checkCatalog({ url });
  const { ok, damage, checked } = measured.result;
  assert.deepEqual({ ok, damage }, { ok: true, damage: [] });
  assert(checked >= parts.length, `Only ${checked} of ${parts.length} products were checked.`);
  return measured;
}

/** New prices and stock for products from all over the catalog, and for other ones in each run. */
async function deltaSeconds(rig: Rig, url: string, range: Range, run: number): Promise<number> {
  const rows = rig.scaled(ROWS.delta);
  const from = (run * rows) % (range.listed.length - rows);
  const feed = rig.feed({ range, parts: range.listed.slice(from, from + rows), revisionOf: () => run });
  return (await measureImport(url, feed, { day: run, outcome: { updated: rows } })).seconds;
}

async function measureArchive(rig: Rig, url: string, range: Range): ReturnType<typeof archiveCatalog> {
  const parts = range.listed.slice(-Math.ceil(range.listed.length * ARCHIVED_SHARE));
  const feed = rig.feed({ range, parts, retired: true });
  // Later than every delta.
  const day = 365;
  verifyReports([(await importFile({ url, file: feed.file, day })).result], feed, { updated: parts.length });
  const measured = await archiveCatalog({ url, beforeDay: day + 1 });
  assert.deepEqual({ archived: measured.result.archived }, { archived: parts.length });
  return measured;
}
