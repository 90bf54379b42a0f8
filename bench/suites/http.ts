import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openAsBlob } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import type { ImportReport } from 'partline';
import { expectedAnswers } from '../feeds/expected.ts';
import type { Feed } from '../feeds/feed.ts';
import { skuOf } from '../feeds/part.ts';
import { ordinaryRange } from '../feeds/range.ts';
import { CONNECTIONS, loadServer } from '../jobs/load.ts';
import { measureImport } from '../measure.ts';
import { atMost, counted, figure, ratio, under } from '../report/figure.ts';
import type { Rig } from '../rig.ts';
import { sum } from '../statistics.ts';
import { SQL_STORES, type Suite } from '../suite.ts';
import { verifyReports } from '../verify.ts';

const BARE_SERVER = fileURLToPath(new URL('../bare/hono.js', import.meta.url));
const SECONDS = { quiet: 5, busy: 30 };

type Asks = Parameters<typeof loadServer>[0]['asks'];

export const suite: Suite = {
  title: 'HTTP',
  stores: SQL_STORES,

  async measure(rig) {
    const feed = rig.feed({ range: ordinaryRange(rig.scaled(200_000)) });
    const asks: Asks = feed.parts
      .slice(0, 20_000)
      .map((part) => [skuOf(part), `"current":${JSON.stringify(expectedAnswers(feed, part).current)}`]);
    const { bare, quiet, busy, p99, failed, importRate } = await rig.inEmptyStore(async (store) => {
      await measureImport(store, feed);
      return withServer(['dist/cli/main.js', 'serve', '--port', '0', '--json', '--store', store], (url) =>
        measureServer(rig, url, feed, asks),
      );
    });
    return [
      figure(`A bare Hono route, ${CONNECTIONS} connections`, bare, 'requests/s'),
      figure(`\`resolve\` among ${counted(feed.parts.length)} products`, quiet, 'requests/s'),
      ratio('against the bare route', quiet / bare),
      figure(`The same during imports of ${counted(feed.parts.length)} rows`, busy, 'requests/s'),
      ratio('against the bare route', busy / bare),
      figure('… 99th percentile', p99, 'ms', under(50)),
      figure('… failed or wrong', failed, 'requests', atMost(0)),
      figure('… the imports meanwhile', importRate, 'rows/s'),
    ];
  },
};

async function measureServer(
  rig: Rig,
  url: string,
  feed: Feed,
  asks: Asks,
): Promise<Record<'bare' | 'quiet' | 'busy' | 'p99' | 'failed' | 'importRate', number>> {
  const rateOf = async (at: string, some: Asks): Promise<number> => {
    const { result, seconds } = await loadServer({ url: at, asks: some, seconds: rig.scaled(SECONDS.quiet) });
    assert.equal(result.failed, 0);
    return result.requests / seconds;
  };
  const answer = await (await fetch(`${url}/api/resolve?sku=${asks[0]?.[0]}`)).text();
  let revision = 0;
  let failed = 0;
  const medians = await rig.medians(async () => {
    const bare = await withServer([BARE_SERVER, answer], (at) => rateOf(at, asks.slice(0, 1)));
    const quiet = await rateOf(url, asks);

    const importSeconds: number[] = [];
    const spells: Awaited<ReturnType<typeof loadServer>>[] = [];
    // An import writes only in its last phase, so the load lasts until one has ended.
    async function keepLoading(): Promise<void> {
      do spells.push(await loadServer({ url, asks, seconds: rig.scaled(SECONDS.busy) }));
      while (importSeconds.length === 0);
    }
    let isLoaded = true;
    const load = keepLoading().finally(() => {
      isLoaded = false;
    });
    // One import may end before the load does.
    while (isLoaded) {
      revision++;
      importSeconds.push(await importOver(url, rig.feed({ range: feed.range, revisionOf: () => revision })));
    }
    await load;
    failed += sum(spells.map(({ result }) => result.failed));
    return {
      bare,
      quiet,
      busy: sum(spells.map(({ result }) => result.requests)) / sum(spells.map(({ seconds }) => seconds)),
      p99: Math.max(...spells.map(({ result }) => result.p99)),
      importRate: feed.parts.length / (importSeconds[0] as number),
    };
  });
  return { ...medians, failed };
}

/** New prices and stock for every product. Gives the seconds that it took. */
async function importOver(url: string, feed: Feed): Promise<number> {
  const startedAt = performance.now();
  const request = { method: 'POST', body: await openAsBlob(feed.file) };
  const response = await fetch(`${url}/api/imports?wait=true&source=supplier`, request);
  verifyReports([(await response.json()) as ImportReport], feed, { updated: feed.parts.length });
  return (performance.now() - startedAt) / 1000;
}

async function withServer<T>(args: string[], work: (url: string) => Promise<T>): Promise<T> {
  const server = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'], env: {} });
  const [ended, stop] = [once(server, 'exit'), (): boolean => server.kill()];
  process.on('exit', stop);
  try {
    const [line] = await Promise.race([once(createInterface(server.stdout), 'line'), ended]);
    return await work(JSON.parse(line).url);
  } finally {
    process.off('exit', stop);
    stop();
    await ended;
  }
}
