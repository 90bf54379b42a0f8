/** What becomes of a BMEcat feed's entries, given the catalogs of its source. */
import { translatedTexts, translationIn } from '../../feeds/bmecat/editions.ts';
import { ATTRIBUTES, type Slot, type Value } from '../../model/items/facts.ts';
import { keyOf } from '../../model/keys.ts';
import { stampOf } from '../../model/merging/stamps.ts';
import type { Entry } from '../../model/rows/entry.ts';
import { decodeEntry, encodeEntry } from '../../model/rows/entry-codec.ts';
import type { RecordStore } from '../../stores/store.ts';
import { type BmecatRecord, type FeedRecord, hashOf } from '../journal/feed-record.ts';
import type { NewFeed } from '../journal/register.ts';
import { chunksOf, cutLast, type Run, RunWriter } from '../runs/run.ts';
import type { Scratch } from '../runs/scratch.ts';
import { loadGroups, withCategory } from './groups.ts';

export type BmecatFeed = FeedRecord & { bmecat: BmecatRecord };
type NewBmecatFeed = NewFeed & { bmecat: BmecatRecord };

export interface Rereading {
  newFeed: NewBmecatFeed;
  /** Of a translation. */
  language?: string;
  /** `null` leaves the entry out. */
  reread(entry: Entry): Entry | null;
}

/** `null` where the feed stands as it is. */
export async function rereadingOf(
  store: RecordStore,
  newFeed: NewBmecatFeed,
  time: number,
  feeds: readonly BmecatFeed[],
): Promise<Rereading | null> {
  const { bmecat } = newFeed;
  const newestFirst = feeds
    .filter(({ full }) => full)
    .sort((a, b) => (stampOf(a) < stampOf(b) ? 1 : -1))
    .map((feed) => ({ ...feed.bmecat, time: feed.time }));
  if (newFeed.full) {
    const language = translationIn({ ...bmecat, time }, newestFirst);
    if (language === undefined) return null;
    const columns = { lists: true, stock: false, others: 'attributes' };
    return { newFeed: { ...newFeed, full: false, columns }, language, reread: (entry) => textsOf(entry, language) };
  }
  if (!bmecat.needsGroups) return null;
  const groups = newestFirst.find((catalog) => catalog.time <= time && !translationIn(catalog, newestFirst))?.groups;
  if (groups === undefined || groups === bmecat.groups) return null;
  const names = new Map(await loadGroups(store, groups));
  return {
    newFeed: { ...newFeed, digest: hashOf(bmecat.digest + groups), bmecat: { ...bmecat, groups } },
    reread: (entry) => withCategory(entry, names),
  };
}

export async function rereadRun(entries: Run, { reread }: Rereading, scratch: Scratch): Promise<RunWriter> {
  const draft = new RunWriter(scratch);
  for await (const pairs of chunksOf(entries)) {
    for (const { key, text } of pairs) {
      const [written, marks] = cutLast(text);
      const entry = reread(decodeEntry(written));
      if (entry) draft.add(key, `${encodeEntry(entry)}\0${marks}`);
    }
    await draft.flush();
  }
  return draft.end();
}

function textsOf({ values }: Entry, language: string): Entry | null {
  if (!values?.sku) return null;
  const attributes = Object.entries(values).flatMap(([slot, value]) =>
    slot.startsWith(ATTRIBUTES) && Array.isArray(value) ? [value as [string, string]] : [],
  );
  const texts: Record<Slot, Value> = { sku: values.sku, listed: true };
  for (const slot of ['bare', 'brand']) if (values[slot]) texts[slot] = values[slot];
  for (const text of translatedTexts(values.name as string, attributes, language)) {
    texts[ATTRIBUTES + keyOf(text[0])] = text;
  }
  return { values: texts };
}
