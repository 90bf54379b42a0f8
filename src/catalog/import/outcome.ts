/** What a task did to one SKU, and what that makes of the rows behind it. */
import { LINK } from '../../model/combination.ts';
import { isDropped, stampIn } from '../../model/delisting.ts';
import { changesBetween } from '../../model/differences.ts';
import { type Account, accountOf, type Receipt, type Slot, WITHDRAWN } from '../../model/facts.ts';
import { absentItem, type Item } from '../../model/item.ts';
import { keyOf } from '../../model/keys.ts';
import { wordsOn } from '../../model/links.ts';
import type { FieldChange } from '../../model/schemas/index.ts';
import { feedNumberOf, momentOf, precedenceOf, type Stamp } from '../../model/stamps.ts';
import { labelOf, plainValue } from '../../model/statements.ts';
import { dayAt } from '../../model/time.ts';
import { shownStatements, viewOf } from '../../model/view.ts';
import type { Revision } from './revise.ts';
import type { RowMark } from './row-mark.ts';

/** A row that speaks of several SKUs counts as the last of these that it earns. */
export const VERDICTS = ['unchanged', 'outranked', 'updated', 'created', 'refused'] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface Outcome {
  sku: string;
  receipt?: Receipt | undefined;
  /** Those that are not unchanged. `by` is the feed that has outranked the row. */
  rows: [row: RowMark, verdict: Verdict, by?: number][];
}

export function outcomeOf({ work, before, after, receipt }: Revision): Outcome {
  const sku = after.view.sku ?? before.view.sku ?? after.key;
  const rows: Outcome['rows'] = [];
  const changed = receipt?.kind && receipt.changes && changedSlots(receipt);
  for (const [position, lineOffset, file, isGuest, stated] of work.rows) {
    const row: RowMark = [position, lineOffset, file, isGuest];
    const slots = stated ?? (isGuest ? [LINK] : undefined);
    const isBehind = (slot: Slot): boolean => !changed || changed.has(keyOf(labelOf(slot, undefined)));
    if (receipt?.isRefused && !isGuest) rows.push([row, 'refused']);
    else if (receipt?.kind === 'created' && (slots?.includes('sku') ?? true)) rows.push([row, 'created']);
    else if (receipt?.kind && (slots ? slots.some(isBehind) : receipt.changes?.length !== 0))
      rows.push([row, 'updated']);
    else {
      const by = work.own && outranker(after, work.own, slots);
      if (by) rows.push([row, 'outranked', feedNumberOf(by)]);
    }
  }
  // What a feed withdraws is no one row's doing.
  const first = work.rows.find(([, , , isGuest]) => !isGuest);
  if (first && receipt?.changes?.length && rows.every(([, verdict]) => verdict === 'outranked')) {
    rows.push([first, 'updated']);
  }
  return { sku, receipt, rows };
}

/** For a receipt that lists no changes, since the SKU was new. */
export function changesFrom(own: Account): FieldChange[] {
  return changesBetween(absentItem('').view, viewOf({ accounts: [own] }));
}

function changedSlots({ changes = [], linked }: Receipt): Set<string> {
  const links = linked ? ['', ...linked].map((key) => LINK + key) : [];
  return new Set([...changes.map(({ field }) => keyOf(field)), ...links]);
}

/** The newer feed because of which the item shows something other than the account says, in those slots. */
function outranker({ facts }: Item, own: Account, slots: readonly Slot[] | undefined): Stamp | undefined {
  const stamp = (own.statements[0] ?? own.links[0])?.feed;
  if (stamp === undefined) return undefined;
  const moment = momentOf(stamp);
  const newer = facts.accounts.flatMap(({ source, statements, links }) =>
    [...statements, ...links].flatMap(({ feed }) =>
      feed >= moment && precedenceOf(feed, source) > precedenceOf(stamp, own.source) ? feed : [],
    ),
  );
  if (newer.length === 0) return undefined;

  const held = accountOf(facts, own.source);
  // Where nothing newer shows, a newer feed has withdrawn the value.
  const blame = (shown: Stamp | undefined): Stamp | undefined =>
    newer.find((feed) => feed === shown) ?? newer.toSorted().at(-1);
  const shown = shownStatements(facts.accounts);
  for (const [slot, value] of Object.entries(own.statements[0]?.values ?? {})) {
    if (value === WITHDRAWN || slot === 'census' || slot === 'listed' || (slots && !slots.includes(slot))) continue;
    if (slot === 'sku') {
      if (own.statements[0]?.values.listed && isDropped(held)) return stampIn(held, 'census');
    } else if ((plainValue(shown.get(slot)?.values[slot]) || null) !== (plainValue(value) || null)) {
      return blame(shown.get(slot)?.feed);
    }
  }
  if (slots && !slots.some((slot) => slot.startsWith(LINK))) return undefined;
  const day = dayAt(undefined);
  const [stated, counting] = [wordsOn([own], day)[0]?.links, wordsOn(facts.accounts, day)[0]?.links];
  const textOf = (links: Account['links'] = []): string =>
    JSON.stringify(links.flatMap(({ to, terms }) => (to ? [[keyOf(to), terms]] : [])));
  return stated && textOf(stated) !== textOf(counting) ? blame(counting?.[0]?.feed) : undefined;
}
