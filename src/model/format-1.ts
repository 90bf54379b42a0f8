/**
 * Reads an item as format 1 wrote it. The migration leaves such items in place until their next write, and an archive
 * in another store, which other catalogs may share, is never migrated.
 */
import { CENSUS, isListingSlot, REPORT } from './delisting.ts';
import { type Account, type Facts, type LinkStatement, STOCK, type Values, WITHDRAWN } from './facts.ts';
import type { Key } from './keys.ts';
import { USUAL_UNIT } from './prices.ts';
import type { LinkTerms } from './row.ts';
import { NEVER, type Stamp } from './stamps.ts';

type StoredAccount = [
  source: Key,
  seen: Stamp,
  statements: [feed: Stamp, line: number, values: Values][],
  links: [feed: Stamp, to: LinkStatement['to'], line?: number, terms?: LinkTerms][],
  spared?: Stamp[],
  stockCutoff?: Stamp,
];
type StoredFacts = [StoredAccount[], rest?: Pick<Facts, 'chain' | 'archived'> & { spelling?: string }];

export interface Format1Account extends Account {
  /** Full stock feeds that rejected the product's row. It is lost at the item's next write. */
  readonly spared?: readonly Stamp[];
}

export function factsOfFormat1([accounts, { spelling, ...rest } = {}]: StoredFacts): Facts {
  return { accounts: accounts.map((account) => accountOfFormat1(account, spelling, !rest.archived)), ...rest };
}

function accountOfFormat1(stored: StoredAccount, spelling: string | undefined, isWhole: boolean): Format1Account {
  const [source, seen, statements, links, spared = [], stockCutoff = NEVER] = stored;
  const byFeed = new Map<Stamp, Values>();
  const say = (feed: Stamp, values: Values): unknown => byFeed.set(feed, { ...byFeed.get(feed), ...values });
  for (const [feed, , values] of statements) {
    const { price } = values;
    // A slash stood for the usual unit.
    say(
      feed,
      typeof price === 'string' && price.endsWith('/')
        ? { ...values, price: [USUAL_UNIT, price.slice(0, -1)] }
        : values,
    );
  }
  if (seen !== NEVER) say(seen, { [CENSUS]: true });
  if (stockCutoff !== NEVER && !statements.some(([, , values]) => STOCK in values)) {
    say(stockCutoff, { [STOCK]: WITHDRAWN });
  }
  // That format did not tell stock reports from lists. A stub has lost the price that would show the difference.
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

function asReport(values: Values): Values {
  return Object.fromEntries(
    Object.entries(values).map(([slot, said]) => [isListingSlot(slot) ? slot + REPORT : slot, said]),
  );
}
