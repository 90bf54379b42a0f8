import { isDropped } from '../../model/delisting.ts';
import { type Account, WITHDRAWN } from '../../model/facts.ts';
import type { Item } from '../../model/item.ts';
import { compareKeys } from '../../model/keys.ts';
import { shownOn, statedOn } from '../../model/links.ts';
import { divided, isUndivided } from '../../model/prices.ts';
import { type Day, FIELDS } from '../../model/row.ts';
import { feedNumberOf, type Stamp } from '../../model/stamps.ts';
import { labelOf, plainValue } from '../../model/statements.ts';
import { shownStatements } from '../../model/view.ts';
import type { FeedEntry, FeedLog } from '../feed-log.ts';
import type { Details, Provenance } from '../types.ts';

type Said = Pick<Provenance, 'field' | 'value' | 'shown'> & { stamp: Stamp };

const FIELD_ORDER: readonly string[] = ['sku', ...FIELDS, 'successors'];

/** Which feed said what about an item, hidden statements of other sources included. */
export async function provenanceOf(
  feeds: FeedLog,
  item: Item,
  day: Day,
): Promise<Pick<Details, 'provenance' | 'droppedBy'>> {
  const { accounts } = item.facts;
  const said = [...valuesSaid(accounts), ...linksSaid(accounts, day)].sort(inReadingOrder);
  const droppedAt = accounts.filter(isDropped).map(({ seen }) => seen);
  const entries = new Map<Stamp, FeedEntry>();
  for (const stamp of new Set([...said.map(({ stamp }) => stamp), ...droppedAt])) {
    entries.set(stamp, (await feeds.get(feedNumberOf(stamp))) as FeedEntry);
  }
  return {
    provenance: said.map(({ stamp, ...statement }) => {
      const { source, feed, time } = entries.get(stamp) as FeedEntry;
      return { ...statement, source, feed, asOf: new Date(time).toISOString() };
    }),
    droppedBy: droppedAt.map((stamp) => (entries.get(stamp) as FeedEntry).source).sort(compareKeys),
  };
}

function valuesSaid(accounts: readonly Account[]): Said[] {
  const shown = shownStatements(accounts);
  return accounts.flatMap((account) =>
    account.statements.flatMap((statement) =>
      Object.entries(statement.values)
        .filter(([slot, value]) => slot !== 'listed' && value !== WITHDRAWN)
        .map(([slot, value]) => ({
          field: labelOf(slot, value),
          value:
            slot === 'price' && isUndivided(value) ? divided(value, account) : (plainValue(value)?.toString() ?? null),
          shown: shown.get(slot) === statement,
          stamp: statement.feed,
        })),
    ),
  );
}

function linksSaid(accounts: readonly Account[], day: Day): Said[] {
  const shownFeed = shownOn(accounts, day)[0]?.feed;
  return accounts.flatMap((account) => {
    const links = statedOn(account, day);
    const stamp = links[0]?.feed;
    const successors = links.flatMap(({ to }) => to || []).sort(compareKeys);
    const value = successors.length === 0 ? null : successors.join(', ');
    return stamp === undefined ? [] : [{ field: 'successors', value, shown: stamp === shownFeed, stamp }];
  });
}

function inReadingOrder(a: Said, b: Said): number {
  const rank = ({ field }: Said): number =>
    FIELD_ORDER.includes(field) ? FIELD_ORDER.indexOf(field) : FIELD_ORDER.length;
  return rank(a) - rank(b) || compareKeys(a.field, b.field) || compareKeys(b.stamp, a.stamp);
}
