/** What becomes of a BMEcat feed's entries, given the catalogs of its source. */
import { translatedTexts, translationIn } from '../../feeds/bmecat/editions.ts';
import { ATTRIBUTES, type Slot, type Value } from '../../model/items/facts.ts';
import { keyOf } from '../../model/keys.ts';
import { stampOf } from '../../model/merging/stamps.ts';
import type { Entry } from '../../model/rows/entry.ts';
import { decodeEntry, encodeEntry } from '../../model/rows/entry-codec.ts';
import type { RecordStore } from '../../stores/store.ts';
import { type BmecatRecord, type FeedRecord, isLive } from '../journal/feed-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { hashOf } from '../journal/record-names.ts';
import { chunksOf, cutLast, type Run, RunWriter } from '../runs/run.ts';
import type { Scratch } from '../runs/scratch.ts';
import { loadGroups, withCategory } from './groups.ts';

type BmecatFeed = FeedRecord & { bmecat: BmecatRecord };
type Read = Pick<BmecatFeed, 'full' | 'columns' | 'bmecat'>;

interface Rereading {
  /** What the feed is in this reading. */
  changes: Read & { digest: string };
  /** Of a translation. */
  language?: string;
  /** `null` leaves the entry out. */
  reread(entry: Entry): Entry | null;
}

export async function bmecatFeedsOf(view: JournalView, source: string): Promise<BmecatFeed[]> {
  return (await view.feeds()).filter(
    (record): record is BmecatFeed => !!record.bmecat && isLive(record) && keyOf(record.source) === keyOf(source),
  );
}

/** `null` where the feed is right as it has been read. */
export async function rereadingOf(
  store: RecordStore,
  { full, columns, bmecat }: Read,
  time: number,
  feeds: readonly BmecatFeed[],
): Promise<Rereading | null> {
  const newestFirst = feeds
    .filter(({ full }) => full)
    .sort((a, b) => (stampOf(a) < stampOf(b) ? 1 : -1))
    .map((feed) => ({ ...feed.bmecat, time: feed.time }));
  if (full) {
    const language = translationIn({ ...bmecat, time }, newestFirst);
    if (language === undefined) return null;
    const texts = { lists: true, stock: false, others: 'attributes' };
    const changes = { full: false, columns: texts, bmecat, digest: bmecat.digest };
    return { changes, language, reread: (entry) => textsOf(entry, language) };
  }
  if (!bmecat.needsGroups) return null;
  const groups = newestFirst.find((catalog) => catalog.time <= time && !translationIn(catalog, newestFirst))?.groups;
  if (groups === undefined || groups === bmecat.groups) return null;
  const names = new Map(await loadGroups(store, groups));
  return {
    changes: { full, columns, digest: hashOf(bmecat.digest + groups), bmecat: { ...bmecat, groups } },
    reread: (entry) => withCategory(entry, names),
  };
}

export async function rereadRun(entries: Run, { reread }: Rereading, scratch: Scratch): Promise<RunWriter> {
  const writer = new RunWriter(scratch);
  for await (const pairs of chunksOf(entries)) {
    for (const { key, text } of pairs) {
      const [written, marks] = cutLast(text);
      const entry = reread(decodeEntry(written));
      if (entry) writer.add(key, `${encodeEntry(entry)}\0${marks}`);
    }
    await writer.flush();
  }
  return writer.end();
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
