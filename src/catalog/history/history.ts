import { throwIfAborted } from '../../model/errors.ts';
import type { Contribution, Edit, Receipt } from '../../model/items/facts.ts';
import { bucketOf, type Key, keyOf } from '../../model/keys.ts';
import { contributionFrom } from '../../model/rows/entry.ts';
import { decodeEntry } from '../../model/rows/entry-codec.ts';
import type { Change, FieldChange, PastChange } from '../../model/schemas/index.ts';
import type { RecordStore } from '../../stores/store.ts';
import { type FeedRecord, headingOf, originOf, type Task, taskIn } from '../journal/feed-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { closed, release } from '../journal/register.ts';
import { isPossibleSku } from '../read/identify.ts';
import { RunCursor } from '../runs/join.ts';
import { openRun, type RunRef } from '../runs/pages.ts';
import { chunksOf, type Pair } from '../runs/run.ts';
import type { Services } from '../services.ts';
import { rehearse } from '../tasks/dry-run.ts';
import { entryTextOf } from '../tasks/input-feeds.ts';
import { changesFrom, type Outcome, outcomeOf } from '../tasks/outcome.ts';
import { WHOLE } from '../tasks/shard.ts';
import { writePlanOf } from '../tasks/write-plan.ts';
import { requireKept } from './feed-details.ts';

export async function* changesOf(services: Services, feed: number, signal?: AbortSignal): AsyncIterable<Change> {
  const { store } = services;
  const view = await services.journal.read();
  const record = await requireKept(view, feed, 'changes');
  if (view.stateOf(record) === 'held') return yield* supposedChanges(services, view, feed, signal);
  if (record.intake && !record.intake.finishedAt)
    throw closed(record, 'is not finished, so not all of its changes are known');
  for (const share of record.intake?.shares ?? []) {
    const entries = new RunCursor(await openRun(store, record.entries as RunRef));
    for await (const pairs of chunksOf(await openRun(store, share?.outcomes as RunRef))) {
      throwIfAborted(signal);
      for (const { key, text } of pairs) {
        const { sku, receipt }: Outcome = JSON.parse(text);
        for (const change of await changesIn(receipt, record, key, entries)) yield { sku, ...change };
      }
    }
  }
}

async function* supposedChanges(
  services: Services,
  view: JournalView,
  feed: number,
  signal?: AbortSignal,
): AsyncIterable<Change> {
  const { commit } = await release(view, feed);
  const plan = await writePlanOf(services.store, view.supposing(commit), feed);
  for await (const { updates } of rehearse(services, plan, { isSupposed: true, shard: WHOLE, signal })) {
    for (const revision of updates) {
      const { sku, receipt } = outcomeOf(revision);
      const changes = receipt?.kind ? (receipt.changes ?? changesFrom(revision.work.own as Contribution)) : [];
      for (const change of changes) yield { sku, ...change };
    }
  }
}

/** An item's receipt names the task before it, whose outcome names the one before that, and so on. */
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
      const record = await view.requireFeed(Math.abs(task));
      if (view.keptUntil(record) === null && view.stateOf(record) !== 'unfinished') break;
      const outcome = await outcomeIn(store, taskIn(record, task), key);
      const receipt = outcome?.receipt ?? receipts.find((one) => one.task === task);
      sku ??= outcome?.sku;
      const entries =
        receipt?.kind && !receipt.changes ? new RunCursor(await openRun(store, record.entries as RunRef)) : null;
      addEditsSince(taskIn(record, task).step);
      for (const change of await changesIn(receipt, record, key, entries)) {
        history.push({ sku: sku ?? given.trim(), ...change, ...causeOf(record, task) });
      }
      task = receipt ? receipt.previous : await taskBefore(store, view, taskIn(record, task), key);
    }
    addEditsSince(0);
    return history;
  });
}

function causeOf(record: FeedRecord, task: number): Omit<PastChange, keyof Change> {
  const { feed, source, asOf } = headingOf(record);
  if (record.act) return { cause: record.act.kind, feed: null, source, asOf: record.startedAt, undo: false };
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
  const tasks = (await view.keptFeeds())
    .filter((record) => view.keptUntil(record) !== null)
    .flatMap(({ feed, intake, undo }) =>
      [intake ? { ...intake, task: feed } : [], undo ? { ...undo, task: -feed } : []].flat(),
    )
    .filter((task) => task.step < step)
    .sort((a, b) => b.step - a.step);
  for (const task of tasks) if ((await outcomeIn(store, task, key))?.receipt?.kind) return task.task;
  return undefined;
}

async function outcomeIn(store: RecordStore, { shares }: Task, key: Key): Promise<Outcome | undefined> {
  const outcomes = shares[bucketOf(key, shares.length)]?.outcomes;
  const pair = outcomes && (await new RunCursor(await openRun(store, outcomes)).find(key));
  return pair && JSON.parse(pair.text);
}

async function changesIn(
  receipt: Receipt | undefined,
  record: FeedRecord,
  key: Key,
  entries: RunCursor | null,
): Promise<readonly FieldChange[]> {
  if (!receipt?.kind || receipt.changes) return receipt?.changes ?? [];
  const entry = decodeEntry(entryTextOf((await entries?.find(key)) as Pair));
  return changesFrom(contributionFrom(entry, originOf(record)));
}
