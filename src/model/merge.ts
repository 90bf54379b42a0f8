import type { Change, Origin } from './changes.ts';
import { settle, spare, type Watermarks } from './delisting.ts';
import type { Account, Facts, Statement } from './facts.ts';
import { type Item, withFacts } from './item.ts';
import type { Key } from './keys.ts';
import { mergeLink } from './links.ts';
import { appended, NONE } from './lists.ts';
import { DAWN, NEVER } from './stamps.ts';
import { mergeStatements, type OnDifference } from './statements.ts';

/** Merges what rows of one feed say into an item. Returns the item itself where they add nothing. */
export function merge(
  item: Item,
  changes: readonly Change[],
  origin: Origin,
  marks: Watermarks,
  onDifference: OnDifference,
): Item {
  const held = accountOf(item.facts, origin.source);
  let incoming: Statement[] = [];
  let { links } = held;
  let { spelling, chain } = item.facts;
  let { isProduct } = item.view;
  let sparesStock = false;
  for (const change of changes) {
    if (change.statement) incoming = appended(incoming, change.statement);
    for (const link of change.links) links = mergeLink(links, link);
    // Any fixed choice of spelling would do; this one prefers capitals.
    if (change.spelling && (spelling === undefined || change.spelling < spelling)) spelling = change.spelling;
    if (change.chain && change.chain.length >= (chain?.length ?? 0)) chain = change.chain;
    isProduct ||= change.statement?.values.sku !== undefined;
    sparesStock ||= change.sparesStock;
  }
  if (isProduct) spelling = undefined;

  const statements = mergeStatements(held.statements, incoming, onDifference);
  // A full feed's own rows note that their source sends full feeds, which saves its sweep a second write of each.
  const seen = held.seen === NEVER && origin.full && incoming.some(({ values }) => values.listed) ? DAWN : held.seen;
  const isSame = statements === held.statements && links === held.links && seen === held.seen;
  const account = isSame
    ? held
    : { source: held.source, seen, statements, links, spared: held.spared, stockCutoff: held.stockCutoff };
  const accounts = replaced(item.facts, held, settle(sparesStock ? spare(account, origin.feed) : account, marks));

  // Another chain of the same length is not worth a write of its own.
  const isSameHint = spelling === item.facts.spelling && chain?.length === item.facts.chain?.length;
  return accounts === item.facts.accounts && isSameHint
    ? item
    : withFacts(item, { accounts, spelling, chain, archived: item.facts.archived });
}

/** Brings an item in line with a source's watermarks. Returns the item itself where it already is. */
export function settleItem(item: Item, source: Key, marks: Watermarks): Item {
  const held = accountOf(item.facts, source);
  const accounts = replaced(item.facts, held, settle(held, marks));
  return accounts === item.facts.accounts ? item : withFacts(item, { ...item.facts, accounts });
}

export function accountOf(facts: Facts, source: Key): Account {
  for (const account of facts.accounts) if (account.source === source) return account;
  return { source, seen: NEVER, statements: NONE, links: NONE, spared: NONE, stockCutoff: NEVER };
}

function replaced({ accounts }: Facts, held: Account, account: Account): readonly Account[] {
  if (account === held) return accounts;
  const at = accounts.indexOf(held);
  return at < 0 ? accounts.concat(account) : accounts.with(at, account);
}
