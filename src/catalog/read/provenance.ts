import { contributionOn } from '../../model/items/dated-prices.ts';
import { BY_HAND, effectiveSourcesOf } from '../../model/items/effective-sources.ts';
import {
  type Contribution,
  contributionOf,
  type Facts,
  isSupplier,
  type Slot,
  SOLD_OUT,
  type Statement,
  type Value,
  valueIn,
  WITHDRAWN,
} from '../../model/items/facts.ts';
import type { Item } from '../../model/items/item.ts';
import { priceIn } from '../../model/items/prices.ts';
import { shownStatements, showsOnlyInOffer } from '../../model/items/shown-statements.ts';
import { compareKeys } from '../../model/keys.ts';
import { linksBySourceOn } from '../../model/links/links.ts';
import { isDropped, isListingSlot, newestFullList } from '../../model/merging/delisting.ts';
import { feedNumberOf, type Stamp } from '../../model/merging/stamps.ts';
import { labelOf, plainValue, sameValue } from '../../model/merging/statements.ts';
import { isNumberKind } from '../../model/numbers/numbers.ts';
import { type Day, FIELDS } from '../../model/rows/row.ts';
import type { Details, FeedHeading, Provenance } from '../../model/schemas/index.ts';
import { headingOf } from '../journal/journal-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { withTrueStamps } from '../journal/skipped-rows.ts';
import type { Services } from '../services.ts';

type StatedValue = Pick<Provenance, 'field' | 'value' | 'shown'> & { stamp: Stamp };

const FIELD_ORDER: readonly string[] = ['sku', ...FIELDS, 'successors'];

/** Lists which feed said what about an item, including the values that another source's outrank. */
export function provenanceOf(
  services: Services,
  item: Item,
  day: Day,
): Promise<Pick<Details, 'provenance' | 'droppedBy'>> {
  return services.journal.reading(async (view) => {
    const [{ facts } = item] = await withTrueStamps(services, view, [item]);
    return provenanceIn(view, facts, day);
  });
}

async function provenanceIn(
  view: JournalView,
  facts: Facts,
  day: Day,
): Promise<Pick<Details, 'provenance' | 'droppedBy'>> {
  const contributions = facts.contributions.map((one) => contributionOn(one, day));
  const { contributions: effective, collision } = effectiveSourcesOf({ ...facts, day });
  const stated = [
    ...statedValues(contributions, effective, collision.length > 0),
    ...statedLinks(contributions, effective, day),
  ].sort(inReadingOrder);
  const droppedAt = contributions.filter(isDropped).map(newestFullList);
  const feeds = new Map<Stamp, FeedHeading>();
  for (const stamp of new Set([...stated.map(({ stamp }) => stamp), ...droppedAt])) {
    feeds.set(stamp, headingOf(await view.requireFeed(feedNumberOf(stamp))));
  }
  return {
    provenance: stated.map(({ stamp, ...statement }) => {
      const { source, feed, asOf } = feeds.get(stamp) as FeedHeading;
      return { ...statement, source, feed, asOf };
    }),
    droppedBy: droppedAt.map((stamp) => (feeds.get(stamp) as FeedHeading).source).sort(compareKeys),
  };
}

function statedValues(
  contributions: readonly Contribution[],
  effective: readonly Contribution[],
  collides: boolean,
): StatedValue[] {
  const shown = shownStatements(effective);
  const figureFor = (slot: Slot): Value | undefined =>
    contributions.map((one) => !isSupplier(one) && valueIn(one, slot)).find(Array.isArray);
  // A "sold out" is reported only where it meets another source's figure for the warehouse, which a supplier's never does.
  const isReported = (contribution: Contribution, slot: Slot, value: Value): boolean =>
    !isListingSlot(slot) &&
    slot !== 'bare' &&
    value !== WITHDRAWN &&
    (value !== SOLD_OUT || (!isSupplier(contribution) && figureFor(slot) !== undefined));
  const addsUp = (slot: Slot): boolean =>
    isNumberKind(slot) && !effective.some((one) => one.source === BY_HAND && valueIn(one, slot) !== undefined);
  const isShown = (contribution: Contribution, { feed, values }: Statement, slot: Slot): boolean => {
    const counting = contributionOf({ contributions: effective }, contribution.source);
    if (!sameValue(valueIn(counting, slot), values[slot])) return false;
    if (addsUp(slot) || showsOnlyInOffer(contribution, slot)) return true;
    return shown.get(slot)?.feed === feed && (!collides || slot === 'sku' || slot === 'status');
  };
  return contributions.flatMap((contribution) =>
    contribution.statements.flatMap((statement) =>
      Object.entries(statement.values)
        .filter(([slot, value]) => isReported(contribution, slot, value))
        .map(([slot, value]) => ({
          field: labelOf(slot, value === SOLD_OUT ? figureFor(slot) : value),
          value: textOf(slot, value, contribution),
          shown: isShown(contribution, statement, slot),
          stamp: statement.feed,
        })),
    ),
  );
}

function textOf(slot: Slot, value: Value, contribution: Contribution): string | null {
  if (slot === 'price') return priceIn(contribution).amount;
  return value === SOLD_OUT ? null : (plainValue(value)?.toString() ?? null);
}

function statedLinks(
  contributions: readonly Contribution[],
  effective: readonly Contribution[],
  day: Day,
): StatedValue[] {
  const winningSource = linksBySourceOn(effective, day)[0]?.source;
  return linksBySourceOn(contributions, day).map(({ source, links }) => {
    const successors = links.flatMap(({ to }) => to || []).sort(compareKeys);
    const value = successors.length === 0 ? null : successors.join(', ');
    return { field: 'successors', value, shown: source === winningSource, stamp: links[0]?.feed as Stamp };
  });
}

function inReadingOrder(a: StatedValue, b: StatedValue): number {
  const rank = ({ field }: StatedValue): number =>
    FIELD_ORDER.includes(field) ? FIELD_ORDER.indexOf(field) : FIELD_ORDER.length;
  return rank(a) - rank(b) || compareKeys(a.field, b.field) || compareKeys(b.stamp, a.stamp);
}
