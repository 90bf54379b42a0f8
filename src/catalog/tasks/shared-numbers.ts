/** A number that two sources have is taken for one part. This finds the signs that it is not. */

import { carries } from '../../model/items/effective-sources.ts';
import { type Contribution, contributionOf, isSupplier, STOCK, textIn, valueIn } from '../../model/items/facts.ts';
import { type Key, keyOf } from '../../model/keys.ts';
import { DEFAULT_WAREHOUSE } from '../../model/rows/row.ts';
import type { NoticeKind } from '../../model/schemas/index.ts';
import { shareAWord } from '../../model/search/words.ts';
import { shortened } from '../../model/text.ts';
import type { ItemUpdate } from './item-update.ts';
import type { RowMark } from './row-mark.ts';

const QUOTED_LENGTH = 80;

export type Remark = [kind: NoticeKind, message: string, row: RowMark];

/** What the feed and one other source each say of a number. */
interface SharedNumber {
  source: Key;
  names: [ours: string | null, theirs: string | null];
  haveOtherNames: boolean;
  /** Set where both give stock without naming a warehouse, so that each figure would replace the other. */
  stock: [ours: string, theirs: string] | null;
}

export function sharedNumbersIn({ work: { own }, after }: ItemUpdate): SharedNumber[] {
  if (!own || textIn(own, 'sku') === null) return [];
  const others = after.facts.contributions.filter(
    (contribution) => contribution.source !== own.source && carries(contribution),
  );
  return others.map((other) => {
    const [ours, theirs] = [textIn(own, 'name'), textIn(other, 'name')];
    const isApart = isSupplier(other) || isSupplier(contributionOf(after.facts, own.source));
    const [ourStock, theirStock] = isApart ? [null, null] : [unplacedStockOf(own), unplacedStockOf(other)];
    return {
      source: other.source,
      names: [ours, theirs],
      haveOtherNames: ours !== null && theirs !== null && !shareAWord(ours, theirs),
      stock: ourStock !== null && theirStock !== null ? [ourStock, theirStock] : null,
    };
  });
}

function unplacedStockOf(contribution: Contribution): string | null {
  const value = valueIn(contribution, STOCK + DEFAULT_WAREHOUSE);
  return Array.isArray(value) ? String(value[1]) : null;
}

/** Any feed tells of a collision that it makes. A source's first feed tells of every shared number that differs. */
export function remarkOn(update: ItemUpdate, row: RowMark): Remark | undefined {
  const { before, after, isFirst } = update;
  const { sku, collision } = after.view;
  if (collision.length > before.view.collision.length) {
    const parts = collision.map((source) => {
      const contribution = contributionOf(after.facts, source);
      return `${quoted([textIn(contribution, 'brand'), textIn(contribution, 'name')].join(' ').trim())} in ${source}`;
    });
    return ['collision', `${sku} stands for different parts, ${parts.join(' and ')}, so it gets no answer`, row];
  }
  const sharings = isFirst ? sharedNumbersIn(update) : [];
  const isWorthALook = ({ names: [ours, theirs], stock }: SharedNumber): boolean =>
    stock !== null || (ours !== null && theirs !== null && keyOf(ours) !== keyOf(theirs));
  const sharing = sharings.find(({ haveOtherNames }) => haveOtherNames) ?? sharings.find(isWorthALook);
  return sharing && [sharing.haveOtherNames ? 'other-name' : 'shared-number', describe(sku as string, sharing), row];
}

function describe(sku: string, { source, names: [ours, theirs], stock }: SharedNumber): string {
  const named = ours !== null && theirs !== null ? `is ${quoted(ours)} here and ${quoted(theirs)} in` : 'is also in';
  const counted = stock ? '; both give stock without a warehouse, and the newer count shows' : '';
  return `${sku} ${named} ${source}, and is taken for one part${counted}`;
}

function quoted(text: string): string {
  return `"${shortened(text, QUOTED_LENGTH)}"`;
}
