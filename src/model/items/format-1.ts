/**
 * Reads an item that was stored in format 1. Such items are still met with for two reasons: the migration leaves each
 * item as it is until its next write, and an archive in another store is never migrated, since other catalogs may share
 * it.
 */

import type { Key } from '../keys.ts';
import { FULL_LIST, isListingSlot, REPORT } from '../merging/delisting.ts';
import { NEVER, type Stamp } from '../merging/stamps.ts';
import { plainValue } from '../merging/statements.ts';
import { cellsAmong, listsOf, unpacked } from '../numbers/number-cells.ts';
import { numberKindOf } from '../numbers/number-headers.ts';
import type { LinkTerms } from '../rows/row.ts';
import { NUMBER_KINDS } from '../schemas/products.ts';
import {
  ATTRIBUTES,
  type Contribution,
  type Facts,
  type LinkStatement,
  STOCK,
  type Values,
  WITHDRAWN,
} from './facts.ts';

type StoredContribution = [
  source: Key,
  seen: Stamp,
  statements: [feed: Stamp, line: number, values: Values][],
  links: [feed: Stamp, to: LinkStatement['to'], line?: number, terms?: LinkTerms][],
  spared?: Stamp[],
  stockCutoff?: Stamp,
];
type StoredFacts = [StoredContribution[], rest?: Pick<Facts, 'chain' | 'archived'> & { spelling?: string }];

export interface Format1Contribution extends Contribution {
  /**
   * The full stock feeds that rejected the product's row, and so left its stock alone. The current format does not
   * store this, so it is lost at the item's next write.
   */
  readonly spared?: readonly Stamp[];
}

export function factsOfFormat1([contributions, { spelling, ...rest } = {}]: StoredFacts): Facts {
  return {
    contributions: contributions.map((contribution) => contributionOfFormat1(contribution, spelling, !rest.archived)),
    ...rest,
  };
}

function contributionOfFormat1(
  stored: StoredContribution,
  spelling: string | undefined,
  isWhole: boolean,
): Format1Contribution {
  const [source, seen, statements, links, spared = [], stockCutoff = NEVER] = stored;
  const byFeed = new Map<Stamp, Values>();
  const say = (feed: Stamp, values: Values): unknown => byFeed.set(feed, { ...byFeed.get(feed), ...values });
  for (const [feed, , values] of statements) {
    const { price } = values;
    // Format 1 wrote a price for the usual unit with a slash after it, as in "12.5/".
    say(
      feed,
      typeof price === 'string' && price.endsWith('/')
        ? { ...values, price: { amount: price.slice(0, -1), isForUsualQuantity: true } }
        : values,
    );
  }
  for (const [feed, values] of numbersAmong(byFeed)) say(feed, values);
  if (seen !== NEVER) say(seen, { [FULL_LIST]: true });
  if (stockCutoff !== NEVER && !statements.some(([, , values]) => STOCK in values)) {
    say(stockCutoff, { [STOCK]: WITHDRAWN });
  }
  // Format 1 did not record whether a feed was a stock report, so infer it: the source gives stock, but no price,
  // status or links. That cannot be told from a stub, whose price has moved to the archive.
  const slots = [...byFeed.values()].flatMap(Object.keys);
  const hasOnlyStock =
    slots.some((slot) => slot.startsWith(STOCK)) && !slots.some((slot) => /^(price|status)$/.test(slot));
  const isOfReports = isWhole && hasOnlyStock && links.length === 0;
  return {
    source,
    statements: [...byFeed].map(([feed, values]) => ({ feed, values: isOfReports ? asReport(values) : values })),
    links: links.map(([feed, to, , terms]) => ({ feed, to, terms })),
    spelling,
    rebuiltAt: 0,
    spared,
  };
}

/**
 * Format 1 kept other numbers, such as EANs, only as attributes. This makes the slots for them. Each kind of number
 * gets the stamp of the newest feed that stated or withdrew it.
 */
function numbersAmong(byFeed: ReadonlyMap<Stamp, Values>): [Stamp, Values][] {
  const stamps = new Map<string, Stamp>();
  const attributes: [string, string | null][] = [];
  for (const [feed, values] of [...byFeed].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const first = attributes.length;
    for (const slot in values) {
      if (!slot.startsWith(ATTRIBUTES)) continue;
      const [name, value] = [slot.slice(ATTRIBUTES.length), plainValue(values[slot])];
      if (typeof value === 'string' || value === null) attributes.push([name, value]);
      const isWhollyWithdrawn = name === '' && value === WITHDRAWN;
      for (const kind of isWhollyWithdrawn ? NUMBER_KINDS : [numberKindOf(name)]) if (kind) stamps.set(kind, feed);
    }
    for (const [kind] of cellsAmong(unpacked(attributes.slice(first)))) stamps.set(kind, feed);
  }
  if (stamps.size === 0) return [];
  const lists: Values = listsOf(cellsAmong([...attributes, ...unpacked(attributes)]));
  return [...stamps].map(([kind, feed]) => [feed, { [kind]: kind in lists ? (lists[kind] ?? null) : WITHDRAWN }]);
}

function asReport(values: Values): Values {
  return Object.fromEntries(
    Object.entries(values).map(([slot, said]) => [isListingSlot(slot) ? slot + REPORT : slot, said]),
  );
}
