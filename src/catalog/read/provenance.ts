import { isDropped, stampIn } from '../../model/delisting.ts';
import { type Account, WITHDRAWN } from '../../model/facts.ts';
import type { Item } from '../../model/item.ts';
import { compareKeys } from '../../model/keys.ts';
import { wordsOn } from '../../model/links.ts';
import { piecePrice } from '../../model/prices.ts';
import { type Day, FIELDS } from '../../model/row.ts';
import type { Details, FeedHeading, Provenance } from '../../model/schemas/index.ts';
import { feedNumberOf, type Stamp } from '../../model/stamps.ts';
import { labelOf, plainValue } from '../../model/statements.ts';
import { shownStatements } from '../../model/view.ts';
import { headingOf } from '../journal/feed-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { withTrueStamps } from '../journal/true-stamps.ts';
import type { Services } from '../services.ts';

type Said = Pick<Provenance, 'field' | 'value' | 'shown'> & { stamp: Stamp };

const FIELD_ORDER: readonly string[] = ['sku', ...FIELDS, 'successors'];

/** Which feed said what about an item, hidden statements of other sources included. */
export function provenanceOf(
  services: Services,
  item: Item,
  day: Day,
): Promise<Pick<Details, 'provenance' | 'droppedBy'>> {
  return services.journal.reading(async (view) => {
    const [{ facts } = item] = await withTrueStamps(services, view, [item]);
    return provenanceIn(view, facts.accounts, day);
  });
}

async function provenanceIn(
  view: JournalView,
  accounts: readonly Account[],
  day: Day,
): Promise<Pick<Details, 'provenance' | 'droppedBy'>> {
  const said = [...valuesSaid(accounts), ...linksSaid(accounts, day)].sort(inReadingOrder);
  const droppedAt = accounts.filter(isDropped).map((account) => stampIn(account, 'census'));
  const feeds = new Map<Stamp, FeedHeading>();
  for (const stamp of new Set([...said.map(({ stamp }) => stamp), ...droppedAt])) {
    feeds.set(stamp, headingOf(await view.requireFeed(feedNumberOf(stamp))));
  }
  return {
    provenance: said.map(({ stamp, ...statement }) => {
      const { source, feed, asOf } = feeds.get(stamp) as FeedHeading;
      return { ...statement, source, feed, asOf };
    }),
    droppedBy: droppedAt.map((stamp) => (feeds.get(stamp) as FeedHeading).source).sort(compareKeys),
  };
}

function valuesSaid(accounts: readonly Account[]): Said[] {
  const shown = shownStatements(accounts);
  return accounts.flatMap((account) =>
    account.statements.flatMap((statement) =>
      Object.entries(statement.values)
        .filter(([slot, value]) => slot !== 'listed' && slot !== 'census' && value !== WITHDRAWN)
        .map(([slot, value]) => ({
          field: labelOf(slot, value),
          value: slot === 'price' ? piecePrice(value, account) : (plainValue(value)?.toString() ?? null),
          shown: shown.get(slot) === statement,
          stamp: statement.feed,
        })),
    ),
  );
}

function linksSaid(accounts: readonly Account[], day: Day): Said[] {
  return wordsOn(accounts, day).map(({ links }, at) => {
    const successors = links.flatMap(({ to }) => to || []).sort(compareKeys);
    const value = successors.length === 0 ? null : successors.join(', ');
    return { field: 'successors', value, shown: at === 0, stamp: links[0]?.feed as Stamp };
  });
}

function inReadingOrder(a: Said, b: Said): number {
  const rank = ({ field }: Said): number =>
    FIELD_ORDER.includes(field) ? FIELD_ORDER.indexOf(field) : FIELD_ORDER.length;
  return rank(a) - rank(b) || compareKeys(a.field, b.field) || compareKeys(b.stamp, a.stamp);
}
