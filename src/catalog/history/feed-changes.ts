/** What one kept feed has changed, read from the outcomes of its task. */
import { BYTE_ORDER_MARK, csvLine } from '../../feeds/own/spreadsheet-text.ts';
import { throwIfAborted } from '../../model/errors.ts';
import type { Contribution, Receipt } from '../../model/items/facts.ts';
import type { Key } from '../../model/keys.ts';
import { contributionFrom } from '../../model/rows/entry.ts';
import { decodeEntry } from '../../model/rows/entry-codec.ts';
import type { Change, FeedChangesOptions, FieldChange } from '../../model/schemas/index.ts';
import type { RecordStore } from '../../stores/store.ts';
import { admitHeld } from '../journal/admit.ts';
import { type FeedRecord, originOf } from '../journal/feed-record.ts';
import { feedClosed, stateOf } from '../journal/feed-state.ts';
import { entryTextOf } from '../journal/input-feeds.ts';
import type { TaskOwner } from '../journal/journal-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { openEntries } from '../runs/format-2-runs.ts';
import { RunLookup } from '../runs/join.ts';
import { openRun, type RunRef } from '../runs/pages.ts';
import { chunksOf, type Pair } from '../runs/run.ts';
import type { Services } from '../services.ts';
import { dryRun } from '../tasks/dry-run.ts';
import { changesFrom, type Outcome, outcomeOf } from '../tasks/outcome.ts';
import { writePlanOf } from '../tasks/write-plan.ts';
import { requireKept } from './feed-details.ts';

export async function* changesOf(
  services: Services,
  feed: number,
  { match = '', signal }: FeedChangesOptions,
): AsyncIterable<Change> {
  const wanted = match.trim().toLowerCase();
  for await (const change of allChanges(services, feed, signal)) {
    if (change.sku.toLowerCase().includes(wanted) || change.field.toLowerCase().includes(wanted)) yield change;
  }
}

/** The header waits for the first change, so that a feed whose changes are not known gives only its error. */
export async function* changesToCsv(changes: AsyncIterable<Change>): AsyncIterable<string> {
  let header = BYTE_ORDER_MARK + csvLine(['part', 'field', 'from', 'to']);
  for await (const { sku, field, from, to } of changes) {
    yield header + csvLine([sku, field, from, to]);
    header = '';
  }
  yield header;
}

async function* allChanges(services: Services, feed: number, signal?: AbortSignal): AsyncIterable<Change> {
  const { store } = services;
  const view = await services.journal.read();
  const record = await requireKept(view, feed, 'changes');
  if (stateOf(view, record) === 'held') return yield* changesIfAdmitted(services, view, feed, signal);
  if (record.intake && !record.intake.finishedAt)
    throw feedClosed(record, 'is not finished, so not all of its changes are known');
  for (const share of record.intake?.shares ?? []) {
    const changesIn = changeReader(store, record);
    for await (const pairs of chunksOf(await openRun(store, share?.outcomes as RunRef))) {
      throwIfAborted(signal);
      for (const { key, text } of pairs) {
        const { sku, receipt }: Outcome = JSON.parse(text);
        for (const change of await changesIn(key, receipt)) yield { sku, ...change };
      }
    }
  }
}

async function* changesIfAdmitted(
  services: Services,
  view: JournalView,
  feed: number,
  signal?: AbortSignal,
): AsyncIterable<Change> {
  const plan = await writePlanOf(services.store, view.asIf(await admitHeld(view, feed)), feed);
  for await (const { updates } of dryRun(services, view, plan, { signal })) {
    for (const update of updates) {
      const { sku, receipt } = outcomeOf(update);
      const changes = receipt?.kind ? (receipt.changes ?? changesFrom(update.work.own as Contribution)) : [];
      for (const change of changes) yield { sku, ...change };
    }
  }
}

/** Gives the changes behind the receipts of one task. Call it with keys in rising order. */
export function changeReader(
  store: RecordStore,
  record: TaskOwner,
): (key: Key, receipt: Receipt | undefined) => Promise<readonly FieldChange[]> {
  let entries: RunLookup | undefined;
  return async (key, receipt) => {
    if (!receipt?.kind || receipt.changes) return receipt?.changes ?? [];
    // The receipt of a new SKU lists no changes, since they are all that the feed's entry says.
    const feed = record as FeedRecord;
    entries ??= new RunLookup([await openEntries(store, feed.entries as RunRef)]);
    return changesFrom(contributionFrom(decodeEntry(entryTextOf((await entries.find(key)) as Pair)), originOf(feed)));
  };
}
