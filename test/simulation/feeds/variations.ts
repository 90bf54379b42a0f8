import type { PlainRecord } from '../../support/dated-feed.ts';
import type { Dice } from '../../support/dice.ts';
import { type FeedFile, textOf } from './feed-file.ts';

/**
 * Gives some feeds rejected rows for SKUs that sort first and that no sound row names, so that a task begins with keys
 * that have no item. In a few feeds every row is rejected.
 */
export function withRejectedRows(feeds: readonly FeedFile[], dice: Dice): FeedFile[] {
  return feeds.map((feed, index) => {
    const [first = {}] = feed.records;
    const column = ['quantity', 'price'].find((numeric) => numeric in first);
    if (!column || dice.chance(30)) return feed;
    // The feed's number keeps two files from becoming the same.
    // A record without a SKU states only a link, so its price would not be read.
    const rejected = (record: PlainRecord) => ('sku' in record ? { ...record, [column]: `abc${index}` } : record);
    const strangers = dice.several(2, 4, (at) => rejected({ ...first, sku: `0-${at}` }));
    return { ...feed, records: [...strangers, ...(dice.chance(15) ? feed.records.map(rejected) : feed.records)] };
  });
}

/** A file that is the same as another of its source keeps its date, or it might be taken for that one's second run. */
export function withUndatedFeeds(feeds: readonly FeedFile[], dice: Dice): FeedFile[] {
  const hasTwin = (feed: FeedFile) =>
    feeds.some((other) => other !== feed && other.source === feed.source && textOf(other) === textOf(feed));
  return feeds.map((feed) => (dice.chance(60) && !hasTwin(feed) ? { ...feed, isUndated: true } : feed));
}
