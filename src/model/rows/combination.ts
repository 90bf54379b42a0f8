import { overlapAmong } from '../days.ts';
import { firstDayOf, undatedSlot } from '../items/dated-prices.ts';
import { ATTRIBUTES, isQuote, preferredSpelling, type Slot, STOCK, type Value, WITHDRAWN } from '../items/facts.ts';
import { quoteIn } from '../items/prices.ts';
import { keyOf } from '../keys.ts';
import { LIMITS } from '../limits.ts';
import { plainValue } from '../merging/statements.ts';
import { repeatsNumbers } from '../numbers/number-cells.ts';
import { isNumberKind, listOfNumbers, numbersIn } from '../numbers/numbers.ts';
import { isOneBrand } from '../search/words.ts';
import type { Entry, EntryLink } from './entry.ts';
import type { Day } from './row.ts';
import { SplitRows } from './split-rows.ts';

/** In the result of `authors`, this prefix and a successor's key stand for the link to that successor. */
export const LINK = '>';

/** Only this many of a SKU's brands are compared with all the others, since that takes quadratic time. */
const BRANDS_COMPARED = 50;

export interface Contradiction<Row> {
  slot: Slot;
  value: Value;
  earlier: { value: Value; row: Row };
}

/**
 * Combines all rows that one feed has for one SKU into a single entry. Rows are added in the file's order, and the
 * later row wins. The exceptions are links, other numbers and split rows, which add up.
 */
export class Combination<Row> {
  readonly #values = new Map<Slot, { value: Value; row: Row }>();
  /** The links by `linkIdOf`: one for each first day and successor. */
  readonly #links = new Map<string, { link: EntryLink; row: Row }>();
  /** For each kind, its numbers, each with the first row that gave it. */
  readonly #numbers = new Map<Slot, Map<string, Row>>();
  readonly #splitRows = new SplitRows<Row>();
  readonly #rest: Entry = {};
  readonly #rowsWithValues: Row[] = [];
  readonly #brands = new Set<string>();
  #length = 0;

  /** Whether the SKU would stay within the limits on length and successors if this entry were added. */
  fits({ values = {}, links = [] }: Entry): boolean {
    let length = this.#length;
    for (const slot in values) length += this.#growth(slot, values[slot] as Value);
    const newLinks = new Set(links.map(linkIdOf).filter((name) => !this.#links.has(name)));
    return length <= LIMITS.itemLength && this.#links.size + newLinks.size <= LIMITS.successors;
  }

  add({ values, links, spelling, chain, rejected, bin }: Entry, row: Row): Contradiction<Row>[] {
    const rest = this.#rest;
    rest.spelling = preferredSpelling(rest.spelling, spelling);
    // Keep the longest chain, and of equally long ones the first as text, so that the order of rows does not matter.
    if (chain && (chain.length - (rest.chain?.length ?? 0) || (`${chain}` < `${rest.chain}` ? 1 : -1)) > 0) {
      rest.chain = chain;
    }
    rest.rejected ??= rejected;
    for (const link of links ?? []) this.#addLink(link, row);
    return values ? this.#addValues(values, bin, row) : [];
  }

  /** The combined entry. Unless rows contradict each other, it is the same in whatever order they were added. */
  entry(): Entry {
    const { spelling, chain, rejected } = this.#rest;
    const slots = this.#rowsWithValues.length > 1 ? [...this.#values.keys()].sort() : [...this.#values.keys()];
    const values: Record<Slot, Value> = {};
    for (const slot of slots) values[slot] = this.#splitRows.total(slot, this.#values.get(slot)?.value as Value);
    for (const [kind, numbers] of this.#numbers) values[kind] = listOfNumbers([...numbers.keys()]);
    const links = this.#countingLinks().map(({ link }) => link);
    return {
      values: slots.length > 0 ? values : undefined,
      links: links.length > 0 ? links : undefined,
      spelling: values.sku ? undefined : spelling,
      chain,
      rejected,
    };
  }

  /**
   * Finds out whether the rows describe two different parts, which they do if two of their brands share no word.
   * Returns those two brands, and all of the SKU's own rows so that they can be rejected.
   */
  twoParts(): { brands: [string, string]; rows: readonly Row[] } | undefined {
    const brands = [...this.#brands].sort();
    for (const one of brands.slice(0, BRANDS_COMPARED)) {
      const other = brands.find((brand) => !isOneBrand(one, brand));
      if (other !== undefined) return { brands: [one, other], rows: this.#rowsWithValues };
    }
    return undefined;
  }

  /** The two days that show that the rows' prices overlap, if they do, and all of the SKU's own rows. */
  overlap(): { days: [Day, Day]; rows: readonly Row[] } | undefined {
    const prices = [...this.#values].filter(([slot]) => undatedSlot(slot) === 'price');
    const days = overlapAmong(
      prices.map(([slot, { value }]) => ({ from: firstDayOf(slot), until: quoteIn(value).until })),
    );
    return days && { days, rows: this.#rowsWithValues };
  }

  /** For each row, the slots and links whose final value it was the first to state. */
  authors(): Map<Row, Slot[]> {
    const authors = new Map<Row, Slot[]>();
    const credit = (row: Row, slot: Slot): unknown => authors.get(row)?.push(slot) ?? authors.set(row, [slot]);
    for (const [slot, { value, row }] of this.#values) {
      if (value === WITHDRAWN || slot === 'listed' || slot === 'bare') continue;
      const rows = this.#numbers.get(slot)?.values() ?? this.#splitRows.rowsBehind(slot) ?? [row];
      for (const author of new Set(rows)) credit(author, slot);
    }
    for (const { link, row } of this.#countingLinks()) credit(row, LINK + keyOf(link[0] || ''));
    return authors;
  }

  #addValues(values: Record<Slot, Value>, bin: string | undefined, row: Row): Contradiction<Row>[] {
    this.#rowsWithValues.push(row);
    if (typeof values.brand === 'string') this.#brands.add(values.brand);
    for (const group of [ATTRIBUTES, STOCK]) if (values[group] === null) this.#empty(group);
    const contradictions: Contradiction<Row>[] = [];
    for (const slot in values) {
      const value = values[slot] as Value;
      const earlier = this.#values.get(slot);
      // A blank cell withdraws what earlier feeds said, but not what an earlier row of this feed says.
      if (earlier && value === WITHDRAWN) continue;
      const isRestated = earlier !== undefined && plainValue(earlier.value) === plainValue(value);
      const differs = earlier && !isRestated && earlier.value !== WITHDRAWN && slot !== 'bare';
      const wasSplit = this.#splitRows.has(slot);
      const amongSplitRows = bin === undefined ? undefined : this.#splitRows.add(slot, values, bin, row);
      if (!amongSplitRows) this.#splitRows.forget(slot);
      if (amongSplitRows && wasSplit) contradictions.push(...amongSplitRows.map((found) => ({ slot, ...found })));
      else if (differs && !this.#addsTo(slot, value) && !repeatsNumbers(slot, values))
        contradictions.push({ slot, value, earlier });
      this.#length += this.#growth(slot, value);
      if (isNumberKind(slot)) this.#addNumbers(slot, value, row);
      this.#values.set(slot, { value, row: isRestated ? earlier.row : row });
    }
    return contradictions;
  }

  #addsTo(slot: Slot, value: Value): value is string {
    return typeof value === 'string' && this.#numbers.has(slot);
  }

  /** About how much longer the stored item gets if the slot takes this value. */
  #growth(slot: Slot, value: Value): number {
    if (quoteIn(value).breaks) return lengthOf(slot, value);
    if (!this.#addsTo(slot, value)) return lengthOf(slot, value) - lengthOf(slot, this.#values.get(slot)?.value);
    const existing = this.#numbers.get(slot);
    return numbersIn(value).reduce((sum, number) => sum + (existing?.has(number) ? 0 : number.length + 2), 0);
  }

  #addNumbers(kind: Slot, list: Value, row: Row): void {
    if (typeof list !== 'string') return void this.#numbers.delete(kind);
    const numbers = this.#numbers.get(kind) ?? new Map<string, Row>();
    for (const number of numbersIn(list)) if (!numbers.has(number)) numbers.set(number, row);
    this.#numbers.set(kind, numbers);
  }

  #empty(group: Slot): void {
    for (const [slot, { value }] of this.#values) {
      if (!slot.startsWith(group)) continue;
      this.#values.delete(slot);
      this.#splitRows.forget(slot);
      this.#length -= lengthOf(slot, value);
    }
  }

  /**
   * Where rows state the same link, one with terms beats one without, and of two with terms the later wins. Otherwise
   * the spelling that sorts first is kept, and an explicit "no successor" beats a blank cell.
   */
  #addLink(link: EntryLink, row: Row): void {
    const [to, terms] = link;
    const existing = this.#links.get(linkIdOf(link))?.link;
    const isBetter = to && existing?.[0] ? to < existing[0] : to === null;
    if (!existing || terms || (!existing[1] && isBetter)) this.#links.set(linkIdOf(link), { link, row });
  }

  /** The entry's links, sorted. "No successor" is left out if some row names a successor without a first day. */
  #countingLinks(): { link: EntryLink; row: Row }[] {
    const hasSuccessor = [...this.#links.values()].some(({ link: [to, terms] }) => to && !terms?.from);
    return [...this.#links]
      .filter(([, { link }]) => link[0] || !hasSuccessor)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, stated]) => stated);
  }
}

function linkIdOf([to, terms]: EntryLink): string {
  return `${terms?.from ?? ''} ${keyOf(to || '')}`;
}

/** About what a slot adds to the stored JSON. */
function lengthOf(slot: Slot, value: Value | undefined): number {
  return value === undefined ? 0 : slot.length + (isQuote(value) ? JSON.stringify(value) : String(value)).length + 10;
}
