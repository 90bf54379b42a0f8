/** Merges a source's expired feeds into its base. */
import { throwIfAborted } from '../../model/errors.ts';
import { encodeContribution } from '../../model/items/item-codec.ts';
import type { Key } from '../../model/keys.ts';
import { mergeAll, mergeContributions } from '../../model/merging/merge.ts';
import { NEVER, stampOf } from '../../model/merging/stamps.ts';
import type { HeaderHas } from '../../model/merging/statements.ts';
import type { FeedRecord } from '../journal/feed-record.ts';
import { contributionIn, InputFeeds, InputOpener } from '../journal/input-feeds.ts';
import type { JournalView } from '../journal/journal-view.ts';
import type { SourceRecord } from '../journal/source-record.ts';
import { type JoinedRow, join } from '../runs/join.ts';
import { storeRun } from '../runs/pages.ts';
import { RunWriter } from '../runs/run.ts';
import { Scratch } from '../runs/scratch.ts';
import type { Services } from '../services.ts';

export type Base = NonNullable<SourceRecord['base']>;

/** The `anchors` among the feeds stay in the store, so the new base leaves out each key that they say all about. */
export async function foldBase(
  { store, headers }: Services,
  view: JournalView,
  { source, base }: SourceRecord,
  feeds: readonly FeedRecord[],
  anchors: ReadonlySet<FeedRecord>,
  signal: AbortSignal | undefined,
): Promise<Base> {
  const opener = new InputOpener(store, view);
  const all = new InputFeeds([...(await opener.bases([{ source, base }])), ...(await opener.feeds(feeds))], source);
  const staying = new InputFeeds(await opener.feeds(feeds.filter((record) => anchors.has(record))), source);

  function textFor({ pairs }: JoinedRow, headerHas: HeaderHas): string | null {
    const entries = all.entries(pairs);
    const [first] = entries;
    if (entries.length === 1 && !first?.input.origin) return first?.text ?? null;
    // A key that no anchor has a row for must be in the base, or later tasks would not know that the source has it.
    const isAnchored = pairs.some((pair) => staying.feedOf(pair));
    if (isAnchored && entries.every(({ input }) => staying.all.includes(input))) return null;
    const merged = mergeAll(source, entries.map(contributionIn), headerHas);
    const anchored = isAnchored && mergeAll(source, staying.contributions(pairs), headerHas);
    return anchored && mergeContributions(anchored, merged, headerHas) === anchored ? null : encodeContribution(merged);
  }

  const accounts = await Scratch.using(async (scratch) => {
    const writer = new RunWriter(scratch);
    const runs = all.all.map(({ run }) => run);
    for await (const [rows] of join(runs, [], scratch)) {
      throwIfAborted(signal);
      const texts = await headers.merging((headerHas) => rows.map((row) => textFor(row, headerHas)));
      for (const [at, text] of texts.entries()) if (text) writer.add(rows[at]?.key as Key, text);
      await writer.flush();
    }
    return storeRun(store, await writer.end(), view.now());
  });
  const stamps = feeds.filter((record) => !anchors.has(record)).map(stampOf);
  return { accounts, newest: stamps.reduce((a, b) => (a > b ? a : b), base?.newest ?? NEVER) };
}
