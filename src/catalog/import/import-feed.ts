/** An import: stage the feed, rehearse it for the guard, register it, and apply it. Only the last two write. */
import type { FeedInput } from '../../feeds/feed.ts';
import { openFeed } from '../../feeds/open-feed.ts';
import { pathsOf, RejectsFile } from '../../feeds/own/rejects-file.ts';
import { throwIfAborted } from '../../model/errors.ts';
import type { ImportOptions, ImportReport } from '../../model/schemas/index.ts';
import type { StoreHandle } from '../../stores/handle.ts';
import { isRecorded, recordFailure } from '../journal/failures.ts';
import { Headers } from '../journal/headers.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { Scratch } from '../runs/scratch.ts';
import { type Services, withNothingStored } from '../services.ts';
import { mistypedAs, saveOptions } from '../sources/settings.ts';
import { expireIfDue } from '../tasks/expiry.ts';
import { parseShard } from '../tasks/shard.ts';
import { startMeter } from '../usage.ts';
import { readAmongCatalogs, restateOthers } from './bmecat-feeds.ts';
import { describeFeed, type FeedDescription, type OpenedFeed, previewOf } from './describe-feed.ts';
import { awaitFirstShard } from './first-shard.ts';
import { dryRun } from './judge-feed.ts';
import { missingUpdates } from './missing-updates.ts';
import { readFeed } from './read-feed.ts';
import { Rejections } from './rejections.ts';
import { applyFeed, takeIn } from './take-in.ts';

/** A feed that cannot be used, or that breaks off, fails before the store is even created. */
export async function importFeed(
  handle: StoreHandle,
  shared: Services,
  input: FeedInput,
  options: ImportOptions,
): Promise<ImportReport> {
  const attempt = new Import(handle, { ...shared, headers: new Headers(shared.store) }, options);
  try {
    return await attempt.run(input);
  } catch (error) {
    const record = async (): Promise<unknown> =>
      (await handle.exists()) && recordFailure(shared.journal, input, attempt.heading, error);
    // The caller is to hear of the first failure, also where it cannot be recorded.
    if (!attempt.isRegistered && isRecorded(error, options)) await record().catch(() => {});
    throw error;
  }
}

class Import {
  /** As far as it is known, for the line that a failure leaves. */
  heading: Pick<ImportOptions, 'source' | 'asOf' | 'full'>;
  /** From then on, the feed's own line says what became of it. */
  isRegistered = false;
  readonly #handle: StoreHandle;
  readonly #services: Services;
  readonly #options: ImportOptions;

  constructor(handle: StoreHandle, services: Services, options: ImportOptions) {
    this.heading = options;
    this.#handle = handle;
    this.#services = services;
    this.#options = options;
  }

  async run(input: FeedInput): Promise<ImportReport> {
    const options = this.#options;
    throwIfAborted(options.signal);
    const used = startMeter(this.#services.store);
    const shard = parseShard(options.shard);
    const feed = await openFeed(input, options, async (source) =>
      options.ignoreSaved ? [] : ((await (await this.#readJournal()).source(source))?.saved ?? []),
    );
    const opened = { feed, shard, scratch: new Scratch(), options };
    let file: RejectsFile | null = null;
    try {
      options.onOpened?.(previewOf(feed));
      const description = describeFeed(feed, options);
      const { source, time, full, counter } = description;
      this.heading = { source, full, asOf: time === null ? undefined : new Date(time) };
      file = options.rejects === undefined ? null : await RejectsFile.open(options.rejects, pathsOf(input));
      const report = await this.#importOpened(opened, description, new Rejections(opened, source, file));
      const gaps =
        feed.header.full === undefined ? [] : await missingUpdates(await this.#readJournal(), report, counter);
      if (!options.dryRun) await expireIfDue(this.#services, options.signal);
      return { ...report, missingUpdates: gaps, usage: used(), rejectsFiles: file?.paths ?? [] };
    } finally {
      await Promise.all([feed.close(), opened.scratch.close(), file?.close()]);
    }
  }

  async #importOpened(opened: OpenedFeed, description: FeedDescription, rejections: Rejections): Promise<ImportReport> {
    const [services, { feed, options }, { source }] = [this.#services, opened, description];
    const joined = await awaitFirstShard(services.store, () => this.#readJournal(), opened, description);
    if (joined) {
      this.isRegistered = true;
      const { record, findings } = joined;
      return applyFeed(services, { ...opened, time: record.time, rejections, findings }, record, 'continued');
    }

    const alone = await readFeed(services, opened, description, rejections, {
      similarSources: await mistypedAs(await this.#readJournal(), source),
      savedOptions: options.save && !options.dryRun ? 'saved' : feed.savedOptions,
    });
    if (options.dryRun) {
      const stored = await this.#forReading();
      return dryRun(stored, await readAmongCatalogs(stored, alone));
    }
    await this.#handle.forWriting();
    if (options.save) await saveOptions(services, source, feed);
    const read = await readAmongCatalogs(services, alone);
    const report = await takeIn(services, read, () => {
      this.isRegistered = true;
    });
    if (read.newFeed.bmecat) await restateOthers(services, source, options.signal);
    return report;
  }

  async #forReading(): Promise<Services> {
    return (await this.#handle.exists()) ? this.#services : withNothingStored(this.#services);
  }

  async #readJournal(): Promise<JournalView> {
    return (await this.#forReading()).journal.read();
  }
}
