import assert from 'node:assert/strict';
import { editionOf, NIGHTLY } from '../feeds/editions.ts';
import type { Feed } from '../feeds/feed.ts';
import { ordinaryRange } from '../feeds/range.ts';
import type { Measured } from '../job.ts';
import { undoFeed } from '../jobs/catalog.ts';
import { importWithRelease, migrate } from '../jobs/migration.ts';
import { measureImport } from '../measure.ts';
import { type Figure, figure, peakMemory } from '../report/figure.ts';
import { SQL_STORES, type Suite } from '../suite.ts';
import { verifyCatalog } from '../verify.ts';

const ROWS = 1_000_000;
const NO_RELEASE = 'skipped: no `--release`';

export const suite: Suite = {
  title: 'Memory',
  stores: SQL_STORES,
  optionsOf: ({ release }) => (release ? ['--release <checkout>'] : []),

  async measure(rig) {
    const { release } = rig;
    const range = ordinaryRange(rig.scaled(ROWS));
    const feed = rig.feed({ range, full: true });
    const { content, outcome } = editionOf(range, NIGHTLY, 1);

    const { first, night, undo } = await rig.inEmptyStore(async (url) => {
      const first = await measureImport(url, feed);
      const night = await measureImport(url, rig.feed(content), { day: 1, outcome });
      const undo = await undoFeed({ url, feed: night.result.feed });
      const { removed, updated } = undo.result;
      assert.deepEqual({ removed, updated }, { removed: 0, ...outcome });
      await verifyCatalog(url, feed);
      return { first, night, undo };
    });
    const chain = await rig.inEmptyStore((url) => measureImport(url, rig.feed({ range, full: true, links: 'chain' })));
    const migration = release ? await rig.inEmptyStore((url) => measureMigration(release, url, feed)) : null;

    const withTime = (label: string, measured: Measured<unknown> | null): Figure[] => [
      peakMemory(label, measured?.peakMegabytes ?? NO_RELEASE),
      figure('… time', measured?.seconds ?? '', 's'),
    ];
    return [
      figure('Each feed', feed.parts.length, 'rows'),
      peakMemory('First import, `successor` column', first.peakMegabytes),
      ...withTime('First import, whole `chain` on every row', chain),
      ...withTime('The next night: 1% changed, reordered', night),
      ...withTime('Undo of that night', undo),
      ...withTime('Migration from format 1', migration),
    ];
  },
};

async function measureMigration(release: string, url: string, feed: Feed): Promise<Measured<unknown>> {
  await importWithRelease({ release, url, file: feed.file });
  const measured = await migrate({ url });
  await verifyCatalog(url, feed);
  return measured;
}
