import { throwIfAborted } from '../../model/errors.ts';
import type { Contribution, Edit, Receipt } from '../../model/items/facts.ts';
import { bucketOf, type Key, keyOf } from '../../model/keys.ts';
import { contributionFrom } from '../../model/rows/entry.ts';
import { decodeEntry } from '../../model/rows/entry-codec.ts';
import type { Change, FieldChange, PastChange } from '../../model/schemas/index.ts';
import type { RecordStore } from '../../stores/store.ts';
import { admitHeld } from '../journal/admit.ts';
import { type FeedRecord, originOf } from '../journal/feed-record.ts';
import { feedClosed, isKept, stateOf } from '../journal/feed-state.ts';
import { entryTextOf } from '../journal/input-feeds.ts';
import { headingOf, type TaskOwner, taskIn, tasksOf } from '../journal/journal-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import type { Task } from '../journal/task-record.ts';
import { isPossibleSku } from '../read/identify.ts';
import { openEntries } from '../runs/format-2-runs.ts';
import { RunLookup } from '../runs/join.ts';
import { openRun, type RunRef } from '../runs/pages.ts';
import { chunksOf, type Pair } from '../runs/run.ts';
import type { Services } from '../services.ts';
import { dryRun } from '../tasks/dry-run.ts';
import { changesFrom, type Outcome, outcomeOf } from '../tasks/outcome.ts';
import { writePlanOf } from '../tasks/write-plan.ts';
import { requireKept } from './feed-details.ts';

export async function* changesOf(services: Services, feed: number, signal?: AbortSignal): AsyncIterable<Change> {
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

/** It needs no index: an item's last receipt names the task before it, whose stored outcome names the one before that. */
export async function historyOf(services: Services, given: string, signal?: AbortSignal): Promise<PastChange[]> {
  const { store, journal } = services;
  const key = keyOf(given);
  const [item] = isPossibleSku(given) ? await store.get([key]) : [];
  const receipts = item?.facts.receipts ?? [];
  return journal.reading(async (view) => {
    const history: PastChange[] = [];
    const seen = new Set<number>();
    let sku = item?.view.sku;
    const edits = [...(item?.facts.edits ?? [])];
    const addEditsSince = (step: number): void => {
      for (const edit of edits.splice(edits.findLastIndex(({ after }) => after < step) + 1).reverse()) {
        history.push(...pastChangesOf(edit, sku ?? given.trim()));
      }
    };
    for (let task = receipts.at(-1)?.task; task !== undefined && !seen.has(task); ) {
      throwIfAborted(signal);
      seen.add(task);
      const record = await view.ownerOf(task);
      if (!isKept(view, record) && !view.isOpen(task)) break;
      const outcome = await outcomeIn(store, taskIn(record, task), key);
      const receipt = outcome?.receipt ?? receipts.find((one) => one.task === task);
      sku ??= outcome?.sku;
      addEditsSince(taskIn(record, task).step);
      for (const change of await changeReader(store, record)(key, receipt)) {
        history.push({ sku: sku ?? given.trim(), ...change, ...causeOf(record, task) });
      }
      task = receipt ? receipt.previous : await taskBefore(store, view, taskIn(record, task), key);
    }
    addEditsSince(0);
    return history;
  });
}

function causeOf(record: TaskOwner, task: number): Omit<PastChange, keyof Change> {
  if (record.kind === 'sourceChange') {
    return { cause: record.act.kind, feed: null, source: record.source, asOf: record.startedAt, undo: false };
  }
  const { feed, source, asOf } = headingOf(record);
  return { cause: task < 0 ? 'undo' : 'feed', feed, source, asOf, undo: task < 0 };
}

function pastChangesOf({ cause, at, why, changes }: Edit, sku: string): PastChange[] {
  const heading = { cause, feed: null, source: null, asOf: at, undo: false, ...(why !== null && { why }) };
  return changes.map((change) => ({ sku, ...change, ...heading }));
}

/** A feed that was undone half way has kept no outcomes, so the trail has to be picked up by a search. */
async function taskBefore(
  store: RecordStore,
  view: JournalView,
  { step }: Task,
  key: Key,
): Promise<number | undefined> {
  const tasks = (await view.keptRecords())
    .filter((record) => isKept(view, record))
    .flatMap(tasksOf)
    .filter((task) => task.step < step)
    .sort((a, b) => b.step - a.step);
  for (const task of tasks) if ((await outcomeIn(store, task, key))?.receipt?.kind) return task.task;
  return undefined;
}

async function outcomeIn(store: RecordStore, { shares }: Task, key: Key): Promise<Outcome | undefined> {
  const outcomes = shares[bucketOf(key, shares.length)]?.outcomes;
  const pair = outcomes && (await new RunLookup([await openRun(store, outcomes)]).find(key));
  return pair && JSON.parse(pair.text);
}

/** Gives the changes behind the receipts of one task. Call it with keys in rising order. */
function changeReader(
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
