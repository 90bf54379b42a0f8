/** What a task did to one SKU, and what that makes of the rows behind it. */

import { LINK } from '../../model/combination.ts';
import { isCarried, isDropped, isListingSlot, newestCensus } from '../../model/delisting.ts';
import { changesBetween, isOfOffer } from '../../model/differences.ts';
import { type Account, accountOf, type Receipt, rankOf, type Slot, WITHDRAWN } from '../../model/facts.ts';
import { BY_HAND, hearingOf } from '../../model/hearing.ts';
import { absentItem, type Item } from '../../model/item.ts';
import { keyOf } from '../../model/keys.ts';
import { wordsOn } from '../../model/links.ts';
import { repeatsNumbers } from '../../model/number-cells.ts';
import { isNumberKind } from '../../model/numbers.ts';
import type { FieldChange } from '../../model/schemas/index.ts';
import { DAWN, feedNumberOf, momentOf, precedenceOf, type Stamp } from '../../model/stamps.ts';
import { labelOf, plainValue } from '../../model/statements.ts';
import { dayAt } from '../../model/time.ts';
import { shownStatements, viewOf } from '../../model/view.ts';
import type { Revision } from './revise.ts';
import type { RowMark } from './row-mark.ts';
import { type Remark, remarkOn } from './shared-numbers.ts';

/** A row that speaks of several SKUs counts as the last of these that it earns. */
export const VERDICTS = ['unchanged', 'outranked', 'updated', 'created', 'refused'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** In place of the feed that has outranked a row. */
export const A_CORRECTION = 0;

export interface Outcome {
  sku: string;
  receipt?: Receipt | undefined;
  /** Those that are not unchanged. `by` is the feed that has outranked the row. */
  rows: [row: RowMark, verdict: Verdict, by?: number][];
  /** What deserves a look where other sources have the number too, and the row that it is about. */
  remark?: Remark | undefined;
}

export function outcomeOf(revision: Revision): Outcome {
  const { work, before, after, receipt } = revision;
  // A row that changes only its source's offer has not changed the product.
  const shownChanges = receipt?.changes?.filter((change) => !isOfOffer(change)).length;
  const sku = after.view.sku ?? before.view.sku ?? after.key;
  const rows: Outcome['rows'] = [];
  const changed = receipt?.kind && receipt.changes && changedSlots(receipt);
  for (const [position, lineOffset, file, isGuest, stated] of work.rows) {
    const row: RowMark = [position, lineOffset, file, isGuest];
    const slots = stated ?? (isGuest ? [LINK] : undefined);
    const isBehind = (slot: Slot): boolean => !changed || changed.has(keyOf(labelOf(slot, undefined)));
    if (receipt?.isRefused && !isGuest) rows.push([row, 'refused']);
    else if (receipt?.kind === 'created' && (slots?.includes('sku') ?? true)) rows.push([row, 'created']);
    else if (receipt?.kind && (slots ? slots.some(isBehind) : shownChanges !== 0)) rows.push([row, 'updated']);
    else {
      const by = work.own && outranker(after, work.own, slots);
      if (by) rows.push([row, 'outranked', by === DAWN ? A_CORRECTION : feedNumberOf(by)]);
    }
  }
  // What a feed withdraws is no one row's doing.
  const first = work.rows.find(([, , , isGuest]) => !isGuest);
  if (first && shownChanges && rows.every(([, verdict]) => verdict === 'outranked')) {
    rows.push([first, 'updated']);
  }
  return { sku, receipt, rows, remark: first && remarkOn(revision, first) };
}

/** For a receipt that lists no changes, since the SKU was new. */
export function changesFrom(own: Account): FieldChange[] {
  return changesBetween(absentItem('').view, viewOf({ accounts: [own] }));
}

function changedSlots({ changes = [], linked }: Receipt): Set<string> {
  const links = linked ? ['', ...linked].map((key) => LINK + key) : [];
  return new Set([...changes.map(({ field }) => keyOf(field)), ...links]);
}

/** Because of which stronger word the item shows something other than the account says, in those slots. */
function outranker({ facts }: Item, own: Account, slots: readonly Slot[] | undefined): Stamp | undefined {
  const stamp = (own.statements[0] ?? own.links[0])?.feed;
  if (stamp === undefined) return undefined;
  const [moment, held] = [momentOf(stamp), accountOf(facts, own.source)];
  const isStronger = (account: Account, feed: Stamp): boolean =>
    rankOf(account) > rankOf(held) ||
    (feed >= moment && precedenceOf(feed, account.source) > precedenceOf(stamp, own.source));
  const { accounts } = hearingOf(facts);
  const stronger = accounts.flatMap((account) =>
    [...account.statements, ...account.links].flatMap(({ feed }) => (isStronger(account, feed) ? feed : [])),
  );
  if (stronger.length === 0) return undefined;

  // Where nothing stronger shows, a newer feed has withdrawn the value.
  const blame = (shown: Stamp | undefined): Stamp | undefined =>
    accounts.includes(held) || !facts.corrections
      ? (stronger.find((feed) => feed === shown) ?? stronger.toSorted().at(-1))
      : DAWN;
  const shown = shownStatements(accounts);
  // Sources' numbers add up, so only a correction, or a newer word of the same source, hides any.
  const ownAndCorrected = shownStatements(accounts.filter((one) => one === held || one.source === BY_HAND));
  const values = own.statements[0]?.values ?? {};
  for (const [slot, value] of Object.entries(values)) {
    if (value === WITHDRAWN || isListingSlot(slot) || (slots && !slots.includes(slot))) continue;
    if (slot === 'bare' || repeatsNumbers(slot, values)) continue;
    const winner = (isNumberKind(slot) ? ownAndCorrected : shown).get(slot);
    if (slot === 'sku') {
      if (isCarried(own) && isDropped(held)) return newestCensus(held);
    } else if ((plainValue(winner?.values[slot]) || null) !== (plainValue(value) || null)) {
      return blame(winner?.feed);
    }
  }
  if (slots && !slots.some((slot) => slot.startsWith(LINK))) return undefined;
  const day = dayAt(undefined);
  const [stated, counting] = [wordsOn([own], day)[0]?.links, wordsOn(accounts, day)[0]?.links];
  const textOf = (links: Account['links'] = []): string =>
    JSON.stringify(links.flatMap(({ to, terms }) => (to ? [[keyOf(to), terms]] : [])));
  return stated && textOf(stated) !== textOf(counting) ? blame(counting?.[0]?.feed) : undefined;
}
