import type { Feed } from '../feeds/feed.ts';
import { ordinaryRange } from '../feeds/range.ts';
import { importFile } from '../jobs/catalog.ts';
import { counted, figure, ratio } from '../report/figure.ts';
import type { Suite } from '../suite.ts';
import { verifyCatalog, verifyReports } from '../verify.ts';

export const suite: Suite = {
  title: 'Shards',
  stores: ['postgres'],

  async measure(rig) {
    const feed = rig.feed({ range: ordinaryRange(rig.scaled(200_000)) });
    const rateOf = (shards: number): Promise<number> => rig.inEmptyStore((url) => importInShards(url, feed, shards));
    const { one, two, four } = await rig.medians(async () => ({
      one: await rateOf(1),
      two: await rateOf(2),
      four: await rateOf(4),
    }));
    return [
      figure(`First import of ${counted(feed.parts.length)} rows, 1 process`, one, 'rows/s'),
      figure('2 shards at once', two, 'rows/s'),
      ratio('against 1 process', two / one),
      figure('4 shards at once', four, 'rows/s'),
      ratio('against 1 process', four / one),
    ];
  },
};

/** Rows a second, from the first shard's start to the last one's end. */
async function importInShards(url: string, feed: Feed, count: number): Promise<number> {
  const shards = await Promise.all(
    Array.from({ length: count }, (_, at) => importFile({ url, file: feed.file, day: 0, shard: `${at + 1}/${count}` })),
  );
  const reports = shards.map(({ result }) => result);
  verifyReports(reports, feed, { created: feed.parts.length });
  await verifyCatalog(url, feed);
  const start = Math.min(...shards.map(({ startedAt }) => startedAt));
  const end = Math.max(...shards.map(({ startedAt, seconds }) => startedAt + seconds));
  return feed.parts.length / (end - start);
}
