import type { Feed } from '../feeds/feed.ts';
import { ordinaryRange } from '../feeds/range.ts';
import { importShard } from '../jobs/catalog.ts';
import { counted, figure, ratio } from '../report/figure.ts';
import type { Suite } from '../suite.ts';
import { verifyCatalog, verifyReports } from '../verify.ts';

export const suite: Suite = {
  title: 'Shards',
  stores: ['postgres'],

  async measure(rig) {
    const feed = rig.feed({ range: ordinaryRange(rig.scaled(200_000)) });
    const timesOf = (shards: number): Promise<Times> => rig.inEmptyStore((url) => importInShards(url, feed, shards));
    const { whole, staging, two, four } = await rig.medians(async () => ({
      ...(await timesOf(1)),
      two: (await timesOf(2)).whole,
      four: (await timesOf(4)).whole,
    }));
    const mostGainOf = (shards: number): number => whole / (staging + (whole - staging) / shards);
    return [
      figure(`First import of ${counted(feed.parts.length)} rows, 1 process`, whole, 's'),
      figure('… until it writes', staging, 's'),
      figure('2 shards at once', two, 's'),
      ratio('speed against 1 process', whole / two),
      figure('4 shards at once', four, 's'),
      ratio('speed against 1 process', whole / four),
      ratio('**bound** for 2 shards with cores to spare', mostGainOf(2)),
      ratio('for 4', mostGainOf(4)),
    ];
  },
};

/** In seconds. */
type Times = Record<'whole' | 'staging', number>;

/** From the first shard's start to the last one's end. */
async function importInShards(url: string, feed: Feed, count: number): Promise<Times> {
  const shards = await Promise.all(
    Array.from({ length: count }, (_, at) => importShard({ url, file: feed.file, shard: `${at + 1}/${count}` })),
  );
  const reports = shards.map(({ result }) => result.report);
  verifyReports(reports, feed, { created: feed.parts.length });
  await verifyCatalog(url, feed);
  const start = Math.min(...shards.map(({ startedAt }) => startedAt));
  const end = Math.max(...shards.map(({ startedAt, seconds }) => startedAt + seconds));
  return { whole: end - start, staging: Math.min(...shards.map(({ result }) => result.secondsToStage)) };
}
