import { isListingSlot } from './delisting.ts';
import { type Account, accountOf, emptyAccount, type Facts, preferredSpelling, type Rank } from './facts.ts';
import { encodeFacts } from './item-codec.ts';
import type { Key } from './keys.ts';
import { LIMITS } from './limits.ts';
import { mergeLinks } from './links.ts';
import { NONE } from './lists.ts';
import { type HeaderHas, keeping, mergeStatements, plainValue } from './statements.ts';

/** Two accounts of one source as one. Returns `held` itself where `incoming` adds nothing. */
export function mergeAccounts(held: Account, incoming: Account, headerHas: HeaderHas): Account {
  const statements = mergeStatements(held.statements, incoming.statements, headerHas);
  const links = mergeLinks(held.links, incoming.links);
  let spelling = preferredSpelling(held.spelling, incoming.spelling);
  if (spelling && statements.some(({ values }) => values.sku)) spelling = undefined;
  const isSame = statements === held.statements && links === held.links && spelling === held.spelling;
  return isSame ? held : { ...held, statements, links, spelling };
}

export function mergeAll(source: Key, accounts: readonly Account[], headerHas: HeaderHas): Account {
  return accounts.reduce((all, account) => mergeAccounts(all, account, headerHas), emptyAccount(source));
}

/** Merges on behalf of a step. An account that a later step has rebuilt already holds all that it should. */
export function merge(facts: Facts, incoming: Account, step: number, headerHas: HeaderHas): Facts {
  const held = accountOf(facts, incoming.source);
  const account = held.rebuiltAt > step ? held : mergeAccounts(held, incoming, headerHas);
  return account === held ? facts : withAccount(facts, account);
}

/** Takes as much of the account as fits: all, else its listing and links, else its listing. */
export function mergeWithinLimit(
  facts: Facts,
  incoming: Account,
  step: number,
  headerHas: HeaderHas,
): { facts: Facts; isWhole: boolean } {
  const fits = (merged: Facts): boolean =>
    isSurelyShort(merged) || lengthOf(merged) <= Math.max(LIMITS.itemLength, lengthOf(facts));
  const whole = merge(facts, incoming, step, headerHas);
  if (fits(whole)) return { facts: whole, isWhole: true };
  const statements = keeping(incoming.statements, isListingSlot);
  const linked = merge(facts, { ...incoming, statements }, step, headerHas);
  const rest = fits(linked) ? linked : merge(facts, { ...incoming, statements, links: NONE }, step, headerHas);
  return { facts: rest, isWhole: false };
}

/** Spares nearly every item an encoding. JSON spells a character in at most six. */
function isSurelyShort({ accounts, chain, edits }: Facts): boolean {
  if (edits) return false;
  let length = (chain?.length ?? 0) * LIMITS.skuLength;
  for (const { source, statements, links } of accounts) {
    length += source.length + (links.length + 1) * 2 * LIMITS.skuLength;
    for (const { values } of statements) {
      for (const slot in values) length += 2 * slot.length + String(plainValue(values[slot])).length + 10;
    }
  }
  return 6 * length <= LIMITS.itemLength;
}

/** Receipts and marks depend on the order of the feeds, and have room of their own. */
export function lengthOf(facts: Facts): number {
  return encodeFacts({ ...facts, receipts: undefined, changed: undefined }).length;
}

export function withAccount(facts: Facts, account: Account): Facts {
  const at = facts.accounts.findIndex(({ source }) => source === account.source);
  return { ...facts, accounts: at < 0 ? facts.accounts.concat(account) : facts.accounts.with(at, account) };
}

/** A rank decides only between accounts, so an item with one is spared it. Returns `facts` itself where none is news. */
export function withRanks(facts: Facts, ranks: ReadonlyMap<Key, Rank>): Facts {
  if (facts.accounts.length < 2) return facts;
  const isOutdated = ({ source, rank }: Account): boolean => (ranks.get(source)?.[1] ?? 0) > (rank?.[1] ?? 0);
  if (!facts.accounts.some(isOutdated)) return facts;
  const ranked = (account: Account): Account => ({ ...account, rank: ranks.get(account.source) });
  return { ...facts, accounts: facts.accounts.map((account) => (isOutdated(account) ? ranked(account) : account)) };
}
