/** An *outcome* is what a task did to one SKU, and how the rows that named the SKU count in the report. */

import { firstDayOf, isPriceSlot, isTerm } from '../../model/items/dated-prices.ts';
import { changesBetween, isOfOffer } from '../../model/items/differences.ts';
import { BY_HAND, effectiveSourcesOf } from '../../model/items/effective-sources.ts';
import {
  type Contribution,
  contributionOf,
  type Receipt,
  rankOf,
  type Slot,
  STOCK,
  WITHDRAWN,
} from '../../model/items/facts.ts';
import { absentItem, type Item } from '../../model/items/item.ts';
import { shownStatements, showsOnlyInOffer } from '../../model/items/shown-statements.ts';
import { ownViewOf } from '../../model/items/view.ts';
import { keyOf } from '../../model/keys.ts';
import { linksBySourceOn } from '../../model/links/links.ts';
import { isCarried, isDropped, isListingSlot, newestFullList } from '../../model/merging/delisting.ts';
import { EARLIEST, feedNumberOf, momentOf, precedenceOf, type Stamp } from '../../model/merging/stamps.ts';
import { labelOf, plainValue } from '../../model/merging/statements.ts';
import { repeatsNumbers } from '../../model/numbers/number-cells.ts';
import { isNumberKind } from '../../model/numbers/numbers.ts';
import { LINK } from '../../model/rows/combination.ts';
import type { FieldChange } from '../../model/schemas/index.ts';
import { dayAt } from '../../model/time.ts';
import type { ItemUpdate } from './item-update.ts';
import type { RowMark } from './row-mark.ts';
import { type Remark, remarkOn } from './shared-numbers.ts';

/** A row may name several SKUs, with another result at each. It counts as the one that comes last here. */
export const ROW_RESULTS = ['unchanged', 'outranked', 'updated', 'created', 'refused'] as const;
type RowResult = (typeof ROW_RESULTS)[number];

/** Stands where the number of the outranking feed would, if a correction has outranked the row. */
export const A_CORRECTION = 0;

export interface Outcome {
  sku: string;
  receipt?: Receipt | undefined;
  /** The rows whose result is not `unchanged`. `by` is the feed that has outranked the row. */
  rows: [row: RowMark, result: RowResult, by?: number][];
  /** What deserves a look where other sources have the number too, and the row that it is about. */
  remark?: Remark | undefined;
}

export function outcomeOf(update: ItemUpdate): Outcome {
  const { work, before, after, receipt } = update;
  const only = work.rows.length === 1 ? work.rows[0] : undefined;
  // Nearly all of a first import: one row has made a product that no other source has.
  if (receipt?.kind === 'created' && !receipt.changes && only?.length === 4)
    return { sku: after.view.sku as string, receipt, rows: [[only, 'created']] };
  // A row that changes only its source's offer may still have been outranked in the product.
  const shownChanges = receipt?.changes?.filter((change) => !isOfOffer(change)).length;
  const sku = after.view.sku ?? before.view.sku ?? after.key;
  const rows: Outcome['rows'] = [];
  const changed = receipt?.kind && receipt.changes && changedSlots(receipt);
  for (const [position, lineOffset, file, isLinkOnly, stated] of work.rows) {
    const row: RowMark = [position, lineOffset, file, isLinkOnly];
    const slots = stated ?? (isLinkOnly ? [LINK] : undefined);
    const isBehind = (slot: Slot): boolean => !changed || changed.has(keyOf(labelOf(slot, undefined)));
    if (receipt?.isRefused && !isLinkOnly) rows.push([row, 'refused']);
    else if (receipt?.kind === 'created' && (slots?.includes('sku') ?? true)) rows.push([row, 'created']);
    else if (receipt?.kind && (slots ? slots.some(isBehind) : shownChanges !== 0)) rows.push([row, 'updated']);
    else {
      const by = work.own && outranker(after, work.own, slots);
      if (by) rows.push([row, 'outranked', by === EARLIEST ? A_CORRECTION : feedNumberOf(by)]);
      else if (!isLinkOnly && receipt?.changes?.some(isOfOffer) && (slots?.some(isOfferSlot) ?? true))
        rows.push([row, 'updated']);
    }
  }
  // The product may have changed only through what the feed left blank. That counts for the SKU's first row.
  const first = work.rows.find(([, , , isLinkOnly]) => !isLinkOnly);
  if (first && shownChanges && rows.every(([, result]) => result === 'outranked')) {
    rows.push([first, 'updated']);
  }
  return { sku, receipt, rows, remark: first && remarkOn(update, first) };
}

/** The changes that a contribution makes to a new SKU, whose receipt does not list them. */
export function changesFrom(own: Contribution): FieldChange[] {
  return changesBetween(absentItem('').view, ownViewOf(own, dayAt(undefined)));
}

function isOfferSlot(slot: Slot): boolean {
  return isPriceSlot(slot) || isTerm(slot) || slot.startsWith(STOCK);
}

function changedSlots({ changes = [], linked }: Receipt): Set<string> {
  const links = linked ? ['', ...linked].map((key) => LINK + key) : [];
  return new Set([...changes.map(({ field }) => keyOf(field)), ...links]);
}

/** If the item shows something other than `own` says in those slots: the stamp of the feed that has won. */
function outranker({ facts }: Item, own: Contribution, slots: readonly Slot[] | undefined): Stamp | undefined {
  const stamp = (own.statements[0] ?? own.links[0])?.feed;
  if (stamp === undefined) return undefined;
  const [moment, held] = [momentOf(stamp), contributionOf(facts, own.source)];
  const isStronger = (contribution: Contribution, feed: Stamp): boolean =>
    rankOf(contribution) > rankOf(held) ||
    (feed >= moment && precedenceOf(feed, contribution.source) > precedenceOf(stamp, own.source));
  const { contributions } = effectiveSourcesOf(facts);
  const stronger = contributions.flatMap((contribution) =>
    [...contribution.statements, ...contribution.links].flatMap(({ feed }) =>
      isStronger(contribution, feed) ? feed : [],
    ),
  );
  if (stronger.length === 0) return undefined;

  // Where nothing stronger shows, a newer feed has withdrawn the value.
  const blame = (shown: Stamp | undefined): Stamp | undefined =>
    contributions.some(({ source }) => source === own.source) || !facts.corrections
      ? (stronger.find((feed) => feed === shown) ?? stronger.toSorted().at(-1))
      : EARLIEST;
  const shown = shownStatements(contributions);
  // Barcodes and the like of several sources add up, so only a correction or a newer feed of this source hides one.
  const ownAndCorrected = shownStatements(
    contributions.filter(({ source }) => source === own.source || source === BY_HAND),
  );
  const values = own.statements[0]?.values ?? {};
  for (const [slot, value] of Object.entries(values)) {
    if (value === WITHDRAWN || isListingSlot(slot) || (slots && !slots.includes(slot))) continue;
    if (slot === 'bare' || repeatsNumbers(slot, values)) continue;
    const isUnrivalled = showsOnlyInOffer(held, slot) || firstDayOf(slot) !== undefined;
    const winner = isUnrivalled
      ? held.statements.find((statement) => slot in statement.values)
      : (isNumberKind(slot) ? ownAndCorrected : shown).get(slot);
    if (slot === 'sku') {
      if (isCarried(own) && isDropped(held)) return newestFullList(held);
    } else if ((plainValue(winner?.values[slot]) || null) !== (plainValue(value) || null)) {
      return blame(winner?.feed);
    }
  }
  if (slots && !slots.some((slot) => slot.startsWith(LINK))) return undefined;
  const day = dayAt(undefined);
  const [stated, counting] = [linksBySourceOn([own], day)[0]?.links, linksBySourceOn(contributions, day)[0]?.links];
  const textOf = (links: Contribution['links'] = []): string =>
    JSON.stringify(links.flatMap(({ to, terms }) => (to ? [[keyOf(to), terms]] : [])));
  return stated && textOf(stated) !== textOf(counting) ? blame(counting?.[0]?.feed) : undefined;
}
