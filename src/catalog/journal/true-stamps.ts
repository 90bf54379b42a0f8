import { saysNothing } from '../../model/facts.ts';
import { type Item, withFacts } from '../../model/item.ts';
import type { Key } from '../../model/keys.ts';
import { merge } from '../../model/merge.ts';
import { Cursor, type Meeting } from '../runs/join.ts';
import type { Services } from '../services.ts';
import type { JournalView } from './journal-view.ts';
import { feedSpeaker, Speakers } from './speakers.ts';

/**
 * A row that full feeds have skipped keeps an older stamp in its item. That changes no value, but `show` and `archive`
 * need the true one, which is that of the series' head.
 */
export async function withTrueStamps(
  { store, headers }: Services,
  view: JournalView,
  items: readonly Item[],
): Promise<Item[]> {
  const meetings: Meeting[] = items.map(({ key }) => ({ key, pairs: [] }));
  const inOrder = meetings.toSorted((a, b) => (a.key < b.key ? -1 : 1));
  const heads = new Map<Key, Speakers>();
  for (const source of new Set(items.flatMap(({ facts }) => facts.accounts.map((account) => account.source)))) {
    const speakers = [];
    for (const { feed } of view.heads(source)) {
      const { intake, ...record } = await view.requireFeed(feed);
      // An unfinished head has skipped only what the one before it says too.
      const finished = intake?.finishedAt ? record : await view.feed(intake?.previous ?? 0);
      if (finished) speakers.push(await feedSpeaker(store, finished));
    }
    for (const { run } of speakers) await new Cursor(run).addTo(inOrder);
    heads.set(source, new Speakers(speakers, source));
  }
  return headers.merging((headerHas) =>
    items.map((item, at) => {
      const named = item.facts.accounts.filter((account) => !saysNothing(account));
      const said = named.flatMap(({ source }) => heads.get(source)?.accounts(meetings[at]?.pairs ?? []) ?? []);
      const facts = said.reduce((all, account) => merge(all, account, view.state.lastStep, headerHas), item.facts);
      return facts === item.facts ? item : withFacts(item, facts);
    }),
  );
}
