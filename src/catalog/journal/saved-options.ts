/**
 * Saved reading options belong to the feed that saved them, and are in force only while it is in. Each such feed notes
 * the options that its own displaced. So an undo has nothing to write here: readers follow those notes back.
 */
import type { SavedLayout } from '../../feeds/saved-options.ts';
import type { CommitBuilder } from './commit-builder.ts';
import { type FeedRecord, isIn } from './feed-record.ts';
import type { JournalView } from './journal-view.ts';
import type { SavedByFeed, SourceRecord } from './source-record.ts';

const LAYOUTS_KEPT = 20;

/** The options that are in force for a source, newest first. */
export async function savedOptionsOf(view: JournalView, source: SourceRecord | null): Promise<SavedByFeed[]> {
  const inForce: SavedByFeed[] = [];
  const waiting = [...(source?.saved ?? [])];
  const undone = new Set<number>();
  for (let saved = waiting.shift(); saved; saved = waiting.shift()) {
    const record = await view.feed(saved.feed);
    if (!record || isIn(record)) {
      if (!inForce.some((newer) => covers(newer, saved))) inForce.push(saved);
    } else if (!undone.has(record.feed)) {
      undone.add(record.feed);
      waiting.unshift(...(record.saves?.displaced ?? []));
    }
  }
  return inForce;
}

export async function areOptionsInForce(view: JournalView, record: FeedRecord | null): Promise<boolean> {
  if (!record?.saves) return false;
  return (await savedOptionsOf(view, await view.source(record.source))).some(({ feed }) => feed === record.feed);
}

/** Puts the options of a feed that goes in, or is in, in the place of any that are saved for the same header. */
export async function saveOptions(commit: CommitBuilder, record: FeedRecord): Promise<FeedRecord> {
  if (!record.saves) return record;
  const { layout, displaced: earlier } = record.saves;
  const held = ((await commit.view.source(record.source))?.saved ?? []).filter(({ feed }) => feed !== record.feed);
  const staying = held.filter((other) => !covers(layout, other)).slice(0, LAYOUTS_KEPT - 1);
  const leaving = held.filter((other) => !staying.includes(other));
  commit.amendSource(record.source, { saved: [{ ...layout, feed: record.feed }, ...staying] });
  // A file that is imported again with `save` displaces options for a second time.
  const displaced = [...leaving, ...earlier.filter(({ feed }) => !leaving.some((other) => other.feed === feed))];
  return commit.amend(record, { saves: { layout, displaced } });
}

function covers(newer: SavedLayout, older: SavedLayout): boolean {
  return older.headerIds.every((id) => newer.headerIds.includes(id));
}
