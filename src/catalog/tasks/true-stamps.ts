import { saysNothing } from '../../model/items/facts.ts';
import { type Item, withFacts } from '../../model/items/item.ts';
import type { Key } from '../../model/keys.ts';
import { merge } from '../../model/merging/merge.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { type JoinedRow, RunCursor } from '../runs/join.ts';
import type { Services } from '../services.ts';
import { InputFeeds, openInputFeed } from './input-feeds.ts';

/**
 * A row that full feeds have skipped keeps an older stamp in its item. That changes no value, but `show` and `archive`
 * need the true one, which is that of the series' head.
 */
export async function withTrueStamps(
  { store, headers }: Services,
  view: JournalView,
  items: readonly Item[],
): Promise<Item[]> {
  const rows: JoinedRow[] = items.map(({ key }) => ({ key, pairs: [] }));
  const inOrder = rows.toSorted((a, b) => (a.key < b.key ? -1 : 1));
  const heads = new Map<Key, InputFeeds>();
  for (const source of new Set(
    items.flatMap(({ facts }) => facts.contributions.map((contribution) => contribution.source)),
  )) {
    const inputs = [];
    for (const { feed } of view.heads(source)) {
      const { intake, ...record } = await view.requireFeed(feed);
      // An unfinished head has skipped only what the one before it says too.
      const finished = intake?.finishedAt ? record : await view.feed(intake?.previous ?? 0);
      if (finished) inputs.push(await openInputFeed(store, finished));
    }
    for (const { run } of inputs) await new RunCursor(run).addTo(inOrder);
    heads.set(source, new InputFeeds(inputs, source));
  }
  return headers.merging((headerHas) =>
    items.map((item, at) => {
      const named = item.facts.contributions.filter((contribution) => !saysNothing(contribution));
      const said = named.flatMap(({ source }) => heads.get(source)?.contributions(rows[at]?.pairs ?? []) ?? []);
      const facts = said.reduce(
        (all, contribution) => merge(all, contribution, view.state.lastStep, headerHas),
        item.facts,
      );
      return facts === item.facts ? item : withFacts(item, facts);
    }),
  );
}
