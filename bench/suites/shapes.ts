import type { Feed } from '../feeds/feed.ts';
import { oneChain, oneHub, ordinaryRange } from '../feeds/range.ts';
import { measureExport, measureImport } from '../measure.ts';
import { atMost, counted, figure, ratio } from '../report/figure.ts';
import type { Rig } from '../rig.ts';
import { SQL_STORES, type Suite } from '../suite.ts';

export const suite: Suite = {
  title: 'Awkward shapes',
  stores: SQL_STORES,

  async measure(rig) {
    const [rows, length, spokes] = [rig.scaled(100_000), rig.scaled(10_000), rig.scaled(50_000)];
    const ordinary = rig.feed({ range: ordinaryRange(rows) });
    const chain = rig.feed({ range: oneChain(length) });
    const hub = rig.feed({ range: oneHub(spokes) });

    const seconds = await rig.medians(async () => {
      const [ordinaryImport, ordinaryExport] = await importAndExport(rig, ordinary);
      const [chainImport, chainExport] = await importAndExport(rig, chain);
      const [hubImport, hubExport] = await importAndExport(rig, hub);
      return { ordinaryImport, ordinaryExport, chainImport, chainExport, hubImport, hubExport };
    });

    return (['Import', 'Export'] as const).flatMap((work) => [
      figure(`${work}, ${counted(rows)} ordinary rows`, seconds[`ordinary${work}`], 's'),
      figure(`${work}, a chain of ${counted(length)}`, seconds[`chain${work}`], 's'),
      ratio('against ordinary rows', seconds[`chain${work}`] / seconds[`ordinary${work}`], atMost(1)),
      figure(`${work}, ${counted(spokes)} parts pointing at one`, seconds[`hub${work}`], 's'),
      ratio('against ordinary rows', seconds[`hub${work}`] / seconds[`ordinary${work}`], atMost(1)),
    ]);
  },
};

function importAndExport(rig: Rig, feed: Feed): Promise<[importSeconds: number, exportSeconds: number]> {
  return rig.inEmptyStore(async (url) => [
    // The export verifies the answers: resolving a sample would walk the long chain for each of its parts.
    (await measureImport(url, feed, { resolve: false })).seconds,
    (await measureExport(url, feed)).seconds,
  ]);
}
