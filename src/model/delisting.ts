/** A source has dropped a product when its newest census, a full feed that lists products, is newer than its listing. */
import { type Account, emptyAccount } from './facts.ts';
import type { Key } from './keys.ts';
import { DAWN, NEVER, type Stamp } from './stamps.ts';

export function stampIn(account: Account, slot: 'listed' | 'census'): Stamp {
  for (const statement of account.statements) if (statement.values[slot]) return statement.feed;
  return NEVER;
}

export function isDropped(account: Account): boolean {
  const listed = stampIn(account, 'listed');
  return listed !== NEVER && listed < stampIn(account, 'census');
}

export function isCarried(account: Account): boolean {
  return stampIn(account, 'listed') !== NEVER && !isDropped(account);
}

/** Sources that send full feeds have listed the product, and all of those have dropped it. */
export function isDelisted(accounts: readonly Account[]): boolean {
  let dropped = false;
  for (const account of accounts) {
    if (isDropped(account)) dropped = true;
    else if (stampIn(account, 'census') !== NEVER && isCarried(account)) return false;
  }
  return dropped;
}

/** Says that the source sends full feeds, and drops nothing. A delta adds it, since no census may know its SKUs yet. */
export function earliestCensus(source: Key): Account {
  return { ...emptyAccount(source), statements: [{ feed: DAWN, values: { census: true } }] };
}
