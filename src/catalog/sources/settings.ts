/** What an import asks of its source's record, and leaves in it. */
import type { Feed } from '../../feeds/feed.ts';
import { keyOf, looseKeyOf } from '../../model/keys.ts';
import { isOneTypoFrom } from '../../model/search/words.ts';
import { CommitBuilder } from '../journal/commit-builder.ts';
import type { SourceRecord } from '../journal/feed-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import type { Services } from '../services.ts';

const LAYOUTS_KEPT = 20;
const COLUMNS_SHOWN = 12;
/** Shorter names, such as those of countries, are all one slip apart. */
const LEAST_COMPARED = 3;

/** They take the place of any that are saved for the same header. */
export async function saveOptions({ journal }: Services, source: string, feed: Feed): Promise<void> {
  const { headerIds, options, files } = feed;
  const columns = (files[0]?.columns ?? []).slice(0, COLUMNS_SHOWN).map(({ column }) => column);
  await journal.commit(async (view) => {
    const held = (await view.source(source))?.saved ?? [];
    const others = held.filter((layout) => !layout.headerIds.every((id) => headerIds.includes(id)));
    const change = new CommitBuilder(view);
    await change.meet(source, { saved: [{ headerIds, columns, options }, ...others].slice(0, LAYOUTS_KEPT) });
    return change.commit();
  });
}

/** For a source that has no feed in yet: the known ones that its name may be a slip for. */
export async function mistypedAs(view: JournalView, source: string): Promise<string[]> {
  return (await view.source(source))?.isIn ? [] : namesCloseTo(source, await view.sources());
}

export function namesCloseTo(name: string, sources: readonly SourceRecord[]): string[] {
  const letters = (text: string): string => looseKeyOf(keyOf(text));
  const isClose = (a: string, b: string): boolean =>
    a === b || (Math.min(a.length, b.length) >= LEAST_COMPARED && isOneTypoFrom(a, b));
  const others = sources.filter(({ source }) => source !== keyOf(name) && isClose(letters(source), letters(name)));
  return others.flatMap(({ known }) => known?.name ?? []).sort();
}
