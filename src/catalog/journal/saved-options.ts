/**
 * Saved options and pins belong to the feed that brought them, and are in force only while it is in. Each such feed notes
 * the layouts that its own displaced. So an undo has nothing to write here: readers follow those notes back.
 */
import type { Layout } from '../../feeds/layouts/layout.ts';
import type { CommitBuilder } from './commit-builder.ts';
import { type FeedRecord, isIn } from './feed-record.ts';
import type { JournalView } from './journal-view.ts';
import type { LayoutRef, SourceRecord } from './source-record.ts';

const LAYOUTS_KEPT = 20;

/** A feed's field for each kind of layout, and its source's list of them. */
const LISTS = { saves: 'saved', pins: 'pinned' } as const;
export type LayoutKind = keyof typeof LISTS;

/** Those that are in force for a source, newest first. A feed of format 2 stands for a pin, but has no `layout`. */
export async function* layoutsInForce(
  view: JournalView,
  source: SourceRecord | null,
  kind: LayoutKind,
): AsyncGenerator<{ record: FeedRecord | null; layout: Layout | undefined }> {
  const inForce: LayoutRef[] = [];
  const waiting = [...(source?.[LISTS[kind]] ?? [])];
  const undone = new Set<number>();
  for (let ref = waiting.shift(); ref; ref = waiting.shift()) {
    const record = await view.feed(ref.feed);
    if (record && !isIn(record)) {
      if (!undone.has(record.feed)) waiting.unshift(...(record[kind]?.displaced ?? []));
      undone.add(record.feed);
    } else if (!inForce.some((newer) => covers(newer, ref))) {
      inForce.push(ref);
      yield { record, layout: ref.options ? (ref as Layout) : record?.[kind]?.layout };
    }
  }
}

export async function isInForce(view: JournalView, owner: FeedRecord | null, kind: LayoutKind): Promise<boolean> {
  if (!owner?.[kind]) return false;
  for await (const { record } of layoutsInForce(view, await view.source(owner.source), kind)) {
    if (record?.feed === owner.feed) return true;
  }
  return false;
}

/** Puts the layout of a feed that goes in, or is in, in the place of any of its kind for the same headers. */
export async function putInForce(commit: CommitBuilder, record: FeedRecord, kind: LayoutKind): Promise<FeedRecord> {
  if (!record[kind]) return record;
  const { layout, displaced: earlier } = record[kind];
  const own = { feed: record.feed, headerIds: layout.headerIds };
  const held = ((await commit.source(record.source))[LISTS[kind]] ?? []).filter(({ feed }) => feed !== record.feed);
  const staying = held.filter((other) => !covers(own, other)).slice(0, LAYOUTS_KEPT - 1);
  const leaving = held.filter((other) => !staying.includes(other));
  commit.amendSource(record.source, { [LISTS[kind]]: [own, ...staying] });
  // A file that is imported again with `save` displaces options for a second time.
  const displaced = [...leaving, ...earlier.filter(({ feed }) => !leaving.some((other) => other.feed === feed))];
  return commit.amend(record, { [kind]: { layout, displaced } });
}

function covers(newer: LayoutRef, older: LayoutRef): boolean {
  return older.headerIds?.every((id) => newer.headerIds?.includes(id)) ?? false;
}
