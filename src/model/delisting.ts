/**
 * A full feed speaks about products that it does not list. It does so through its source's watermarks, which
 * only grow: `settle` brings one account in line with them.
 */
import { type Account, STOCK, type Statement } from './facts.ts';
import { NEVER, type Stamp } from './stamps.ts';
import { plainValue, without } from './statements.ts';

export interface Watermarks {
  /** The newest finished full feed that lists products. */
  readonly listing: Stamp;
  /** The newest finished full feeds with stock columns, newest first. */
  readonly stock: readonly Stamp[];
}

export const NO_WATERMARKS: Watermarks = { listing: NEVER, stock: [] };

/** What a full feed covers. */
export interface Coverage {
  lists: boolean;
  stock: boolean;
}

/** Stock outlives this many full feeds in a row that reject its product's row, less one. */
const STOCK_FEEDS_KEPT = 100;

export function raise(marks: Watermarks, feed: Stamp, covers: Coverage): Watermarks {
  return {
    listing: covers.lists && feed > marks.listing ? feed : marks.listing,
    stock: covers.stock
      ? [...new Set([...marks.stock, feed])].sort().reverse().slice(0, STOCK_FEEDS_KEPT)
      : marks.stock,
  };
}

export function newestOf(marks: Watermarks): Stamp {
  return marks.stock.find((feed) => feed > marks.listing) ?? marks.listing;
}

/** Returns the account itself unless its standing changes, so that a sweep rewrites only what it must. */
export function settle(account: Account, marks: Watermarks): Account {
  const listed = listedAt(account);
  const learnsOfFullFeeds = account.seen === NEVER && marks.listing !== NEVER;
  const becomesDropped = listed < marks.listing && listed >= account.seen;
  const settled =
    listed !== NEVER && (learnsOfFullFeeds || becomesDropped) ? { ...account, seen: marks.listing } : account;
  return marks.stock.length === 0 && account.stockCutoff === NEVER ? settled : withdrawStock(settled, marks.stock);
}

function withdrawStock(account: Account, feeds: readonly Stamp[]): Account {
  const unspared = feeds.find((feed, at) => at === STOCK_FEEDS_KEPT - 1 || !account.spared.includes(feed));
  const cutoff = unspared && unspared > account.stockCutoff ? unspared : account.stockCutoff;
  const isStale = (statement: Statement): boolean => statement.feed < cutoff && holdsStock(statement);
  if (!account.statements.some(isStale)) return account;
  return {
    ...account,
    statements: account.statements.flatMap((statement) =>
      isStale(statement) ? (without(statement, (slot) => slot.startsWith(STOCK)) ?? []) : statement,
    ),
    spared: account.spared.filter((feed) => feed > cutoff),
    stockCutoff: cutoff,
  };
}

/** Adds a feed to those that spare the account's stock, and forgets those that can no longer matter. */
export function spare(account: Account, feed: Stamp): Account {
  if (account.spared.includes(feed)) return account;
  return { ...account, spared: [...account.spared, feed].sort().slice(-2 * STOCK_FEEDS_KEPT) };
}

export function listedAt(account: Account): Stamp {
  for (const statement of account.statements) if (statement.values.listed) return statement.feed;
  return NEVER;
}

export function isDropped(account: Account): boolean {
  const listed = listedAt(account);
  return listed !== NEVER && listed < account.seen;
}

/** Sources that send full feeds have listed the product, and all of those have dropped it. */
export function isDelisted(accounts: readonly Account[]): boolean {
  let dropped = false;
  for (const account of accounts) {
    if (account.seen === NEVER) continue;
    if (!isDropped(account)) return false;
    dropped = true;
  }
  return dropped;
}

export function hasStock(account: Account): boolean {
  return account.statements.some(({ values }) =>
    Object.entries(values).some(([slot, value]) => slot.startsWith(STOCK) && Number(plainValue(value)) > 0),
  );
}

/** Zero included. */
export function statesStock(account: Account): boolean {
  return account.statements.some(holdsStock);
}

function holdsStock(statement: Statement): boolean {
  for (const slot in statement.values) if (slot.startsWith(STOCK)) return true;
  return false;
}

/** No watermark at or below this stamp can change the accounts; `null` where none can. Stores filter sweeps by it. */
export function settledUpTo(accounts: readonly Account[]): Stamp | null {
  let oldest: Stamp | null = null;
  for (const account of accounts) {
    for (const statement of account.statements) {
      const { listed } = statement.values;
      if (listed && account.seen === NEVER) return NEVER;
      const isExposed = (listed && statement.feed >= account.seen) || holdsStock(statement);
      if (isExposed && (oldest === null || statement.feed < oldest)) oldest = statement.feed;
    }
  }
  return oldest;
}
