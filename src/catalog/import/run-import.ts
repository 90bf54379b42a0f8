import type { FeedInput } from '../../feeds/feed.ts';
import { openFeed } from '../../feeds/open-feed.ts';
import { RejectsFile } from '../../feeds/own/rejects-file.ts';
import { throwIfAborted } from '../../model/errors.ts';
import type { StoreHandle } from '../../stores/handle.ts';
import type { ImportServices, Services } from '../services.ts';
import type { ImportOptions, ImportReport } from '../types.ts';
import { describeFeed } from './describe-feed.ts';
import { importFeed } from './import-feed.ts';
import { rehearse } from './rehearsal.ts';
import { parseShard } from './shard.ts';

/** Opens what an import needs, in an order in which a feed that cannot be used fails before the store is created. */
export async function runImport(
  handle: StoreHandle,
  services: Services,
  input: FeedInput,
  options: ImportOptions,
): Promise<ImportReport> {
  throwIfAborted(options.signal);
  const shard = parseShard(options.shard);
  const feed = await openFeed(input, options);
  let rejects: RejectsFile | null = null;
  try {
    const description = describeFeed(feed, options);
    rejects = options.rejects === undefined ? null : await RejectsFile.open(options.rejects, feed, input);
    const job = { feed, description, shard, rejects };
    const work = (on: ImportServices): Promise<ImportReport> => importFeed(on, job, options);
    if (options.dryRun) return await rehearse(services, await handle.exists(), work);
    await handle.forWriting();
    return await work(services);
  } finally {
    await Promise.all([feed.close(), rejects?.close()]);
  }
}
