/**
 * Format 2 had a part's history only in the outcomes of kept tasks, and in the item's last edits. This turns those into
 * the item's events, before they expire. An item that has a history is left alone, so it is safe to repeat.
 */
import { isOfStock } from '../../model/items/differences.ts';
import type { Edit, History, Receipt } from '../../model/items/facts.ts';
import { linksDescribedBy } from '../../model/items/format-2-history.ts';
import { formerSuccessorsAfter, type HistoryEvent, isFirst, withEvent } from '../../model/items/history.ts';
import { type Item, withFacts } from '../../model/items/item.ts';
import { type Key, keyOf } from '../../model/keys.ts';
import type { Store } from '../../stores/store.ts';
import { changeReader } from '../history/feed-changes.ts';
import { hasExpired } from '../journal/feed-state.ts';
import { type TaskOwner, tasksOf, timeOfTask } from '../journal/journal-record.ts';
import { type JoinedRow, RunLookup } from '../runs/join.ts';
import { openRun } from '../runs/pages.ts';
import { inRunOrder, type Run } from '../runs/run.ts';
import { Scratch } from '../runs/scratch.ts';
import type { Services } from '../services.ts';
import type { Outcome } from '../tasks/outcome.ts';

export function keepFormat2History(services: Services, onPage: () => void): Promise<void> {
  const { store, journal, writer } = services;
  return journal.reading(async (view) => {
    const kept = (await view.keptRecords()).filter((record) => !hasExpired(view, record));
    const owners = new Map(kept.map((record) => [record.feed, record as TaskOwner]));
    const runs: Run[] = [];
    for (const share of kept.flatMap(tasksOf).flatMap(({ shares }) => shares))
      if (share?.outcomes) runs.push(await openRun(store, share.outcomes));

    await Scratch.using(async (scratch) => {
      let [lookup, lastKey] = [await RunLookup.ofMany(runs, scratch), ''];
      for await (const page of store.scan()) {
        const rows = page
          .filter(({ facts }) => !facts.history)
          .map((item) => ({ item, key: item.key, pairs: [] as JoinedRow['pairs'] }))
          .sort(inRunOrder);
        // Stores order a few characters otherwise than runs do, and a lookup only goes forwards.
        if (rows.some(({ key }) => key < lastKey)) lookup = await RunLookup.ofMany(runs, scratch);
        lastKey = rows.at(-1)?.key ?? lastKey;
        await lookup.addTo(rows);
        const histories = new Map<Key, History>();
        for (const { item, pairs } of rows) {
          const outcomes = pairs.flatMap(({ text }) => (JSON.parse(text) as Outcome).receipt ?? []);
          const history = historyFrom(item, await eventsOf(store, item, outcomes, owners));
          if (history) histories.set(item.key, history);
        }
        const withHistory = (item: Item): Item =>
          item.facts.history ? item : withFacts(item, { ...item.facts, history: histories.get(item.key) });
        if (histories.size > 0) await writer.write([...histories.keys()], null, (stored) => stored.map(withHistory));
        onPage();
      }
    });
  });
}

/** Oldest first. */
async function eventsOf(
  store: Store,
  { key, facts }: Item,
  outcomes: readonly Receipt[],
  owners: ReadonlyMap<number, TaskOwner>,
): Promise<HistoryEvent[]> {
  const events: HistoryEvent[] = [];
  // A receipt in an outcome is whole, where the item's may have been cut short.
  const receipts = new Map([...(facts.receipts ?? []), ...outcomes].map((receipt) => [receipt.task, receipt]));
  for (const receipt of receipts.values()) {
    const { step, task, previous, kind } = receipt;
    const record = owners.get(Math.abs(task));
    if (!record || !kind) continue;
    const heading = { time: timeOfTask(record, task), step, cause: task, was: undefined };
    const isNew = previous === undefined && (kind === 'created' || !receipt.changes);
    const all = isNew ? receipt.changes : await changeReader(store, record)(key, receipt);
    const changes = all?.filter((change) => !isOfStock(change));
    if (isNew) events.push({ ...heading, changes });
    else if (changes?.length) events.push({ ...heading, changes, format2Source: keyOf(record.source) });
  }
  return [...events, ...(facts.edits ?? []).map(eventOfEdit)].sort((a, b) => a.step - b.step);
}

function eventOfEdit({ after, changes, ...cause }: Edit): HistoryEvent {
  return { time: Date.parse(cause.at), step: after, cause, changes, was: undefined, format2Source: '' };
}

function historyFrom(item: Item, events: readonly HistoryEvent[]): History | undefined {
  // A new item's own receipt stands for its first event, so most items need no write.
  const receipt = item.facts.receipts?.at(-1);
  if (receipt?.kind && !receipt.changes && events.every(isFirst)) return undefined;
  const history = events.reduce<History | undefined>(withEvent, undefined);
  const links = events
    .flatMap(({ changes = [] }) => changes)
    .flatMap(({ field, from }) => (field === 'successors' && from ? linksDescribedBy(from, '') : []));
  return history && { ...history, formerSuccessors: formerSuccessorsAfter(history, links, item) };
}
