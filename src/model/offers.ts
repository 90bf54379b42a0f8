/** Each source's own word on a product, whatever the product shows. */
import { isOnList } from './delisting.ts';
import type { Account, Facts } from './facts.ts';
import { carries, hearingOf } from './hearing.ts';
import { compareKeys } from './keys.ts';
import type { Offer } from './schemas/index.ts';
import { recordOf, type View, viewOf } from './view.ts';

interface Described {
  facts: Facts;
  view: View;
}

/** One for each source that carries it, by key. */
export function offersOf(item: Described, isWanted: (account: Account) => boolean = () => true): Offer[] {
  const { accounts } = hearingOf(item.facts);
  const isAlone = item.facts.accounts.length === 1 && accounts.length === 1;
  return accounts
    .filter((account) => carries(account) && isWanted(account))
    .sort((a, b) => compareKeys(a.source, b.source))
    .map((account) => offerOf(account, isAlone ? item.view : viewOf({ accounts: [account] })));
}

/** Those that an order can go to: a stock report sells nothing. */
export function sellingOffersOf(item: Described): Offer[] {
  return offersOf(item, isOnList).filter(({ status }) => status === 'active');
}

export function sameOffers(a: readonly Offer[], b: readonly Offer[]): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function offerOf({ source }: Account, { name, brand, price, breaks, currency, stock, status }: View): Offer {
  const offer = { source, name, ...(brand !== null && { brand }), price, currency, stock: recordOf(stock), status };
  return breaks ? { ...offer, breaks: breaks.map(([from, amount]) => ({ min_quantity: from, price: amount })) } : offer;
}
