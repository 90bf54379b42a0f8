import { ATTRIBUTES, preferredSpelling, type Slot, STOCK, type Value, WITHDRAWN } from '../items/facts.ts';
import { breaksIn } from '../items/prices.ts';
import { keyOf } from '../keys.ts';
import { LIMITS } from '../limits.ts';
import { plainValue } from '../merging/statements.ts';
import { repeatsNumbers } from '../numbers/number-cells.ts';
import { isNumberKind, listOfNumbers, numbersIn } from '../numbers/numbers.ts';
import { isOneBrand } from '../search/words.ts';
import type { Entry, EntryLink } from './entry.ts';
import { Shares } from './split-rows.ts';

/** Before a successor's key, it stands for the link to it, among the slots that a row is behind. */
export const LINK = '>';

/** Each is compared with each. Rows that spell one brand in more ways than this are past helping. */
const BRANDS_COMPARED = 50;

export interface Contradiction<Row> {
  slot: Slot;
  value: Value;
  earlier: { value: Value; row: Row };
}

/** Combines what the rows of one feed say about one SKU, in their order: the later row wins, but links, other numbers and shares add up. */
export class Combination<Row> {
  readonly #values = new Map<Slot, { value: Value; row: Row }>();
  /** By first day and successor. */
  readonly #links = new Map<string, { link: EntryLink; row: Row }>();
  /** For each kind, its numbers, each with the first row that gave it. */
  readonly #numbers = new Map<Slot, Map<string, Row>>();
  readonly #shares = new Shares<Row>();
  readonly #rest: Entry = {};
  readonly #rowsWithValues: Row[] = [];
  readonly #brands = new Set<string>();
  #length = 0;

  fits({ values = {}, links = [] }: Entry): boolean {
    let length = this.#length;
    for (const slot in values) length += this.#growth(slot, values[slot] as Value);
    const newLinks = new Set(links.map(nameOf).filter((name) => !this.#links.has(name)));
    return length <= LIMITS.itemLength && this.#links.size + newLinks.size <= LIMITS.successors;
  }

  add({ values, links, spelling, chain, rejected, bin }: Entry, row: Row): Contradiction<Row>[] {
    const rest = this.#rest;
    rest.spelling = preferredSpelling(rest.spelling, spelling);
    // Any fixed choice would do; this one prefers long chains.
    if (chain && (chain.length - (rest.chain?.length ?? 0) || (`${chain}` < `${rest.chain}` ? 1 : -1)) > 0) {
      rest.chain = chain;
    }
    rest.rejected ??= rejected;
    for (const link of links ?? []) this.#addLink(link, row);
    return values ? this.#addValues(values, bin, row) : [];
  }

  /** The same whatever the order of rows that do not contradict each other. */
  entry(): Entry {
    const { spelling, chain, rejected } = this.#rest;
    const slots = this.#rowsWithValues.length > 1 ? [...this.#values.keys()].sort() : [...this.#values.keys()];
    const values: Record<Slot, Value> = {};
    for (const slot of slots) values[slot] = this.#shares.total(slot, this.#values.get(slot)?.value as Value);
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

  /** Two brands that its rows give and that share no word, if there are such, and all of its own rows. */
  twoParts(): { brands: [string, string]; rows: readonly Row[] } | undefined {
    const brands = [...this.#brands].sort();
    for (const one of brands.slice(0, BRANDS_COMPARED)) {
      const other = brands.find((brand) => !isOneBrand(one, brand));
      if (other !== undefined) return { brands: [one, other], rows: this.#rowsWithValues };
    }
    return undefined;
  }

  /** For each row, the slots and links whose final value it was the first to state. */
  authors(): Map<Row, Slot[]> {
    const authors = new Map<Row, Slot[]>();
    const credit = (row: Row, slot: Slot): unknown => authors.get(row)?.push(slot) ?? authors.set(row, [slot]);
    for (const [slot, { value, row }] of this.#values) {
      if (value === WITHDRAWN || slot === 'listed' || slot === 'bare') continue;
      const rows = this.#numbers.get(slot)?.values() ?? this.#shares.rowsBehind(slot) ?? [row];
      for (const author of new Set(rows)) credit(author, slot);
    }
    for (const { link, row } of this.#countingLinks()) credit(row, LINK + keyOf(link[0] || ''));
    return authors;
  }

  #addValues(values: Record<Slot, Value>, bin: string | undefined, row: Row): Contradiction<Row>[] {
    this.#rowsWithValues.push(row);
    if (typeof values.brand === 'string') this.#brands.add(values.brand);
    for (const family of [ATTRIBUTES, STOCK]) if (values[family] === null) this.#empty(family);
    const contradictions: Contradiction<Row>[] = [];
    for (const slot in values) {
      const value = values[slot] as Value;
      const earlier = this.#values.get(slot);
      // A feed withdraws before it states.
      if (earlier && value === WITHDRAWN) continue;
      const isRestated = earlier !== undefined && plainValue(earlier.value) === plainValue(value);
      const differs = earlier && !isRestated && earlier.value !== WITHDRAWN && slot !== 'bare';
      const hadShares = this.#shares.has(slot);
      const amongShares = bin === undefined ? undefined : this.#shares.add(slot, value, bin, row);
      if (!amongShares) this.#shares.forget(slot);
      if (amongShares && hadShares) contradictions.push(...amongShares.map((found) => ({ slot, ...found })));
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

  #growth(slot: Slot, value: Value): number {
    if (slot === 'price' && breaksIn(value)) return lengthOf(slot, value);
    if (!this.#addsTo(slot, value)) return lengthOf(slot, value) - lengthOf(slot, this.#values.get(slot)?.value);
    const held = this.#numbers.get(slot);
    return numbersIn(value).reduce((sum, number) => sum + (held?.has(number) ? 0 : number.length + 2), 0);
  }

  #addNumbers(kind: Slot, list: Value, row: Row): void {
    if (typeof list !== 'string') return void this.#numbers.delete(kind);
    const numbers = this.#numbers.get(kind) ?? new Map<string, Row>();
    for (const number of numbersIn(list)) if (!numbers.has(number)) numbers.set(number, row);
    this.#numbers.set(kind, numbers);
  }

  #empty(family: Slot): void {
    for (const [slot, { value }] of this.#values) {
      if (!slot.startsWith(family)) continue;
      this.#values.delete(slot);
      this.#shares.forget(slot);
      this.#length -= lengthOf(slot, value);
    }
  }

  /** Terms win over none, and later terms over earlier ones. "None" wins over a blank. */
  #addLink(link: EntryLink, row: Row): void {
    const [to, terms] = link;
    const held = this.#links.get(nameOf(link))?.link;
    const isBetter = to && held?.[0] ? to < held[0] : to === null;
    if (!held || terms || (!held[1] && isBetter)) this.#links.set(nameOf(link), { link, row });
  }

  /** A successor without a date leaves no room for "none". */
  #countingLinks(): { link: EntryLink; row: Row }[] {
    const hasSuccessor = [...this.#links.values()].some(({ link: [to, terms] }) => to && !terms?.from);
    return [...this.#links]
      .filter(([, { link }]) => link[0] || !hasSuccessor)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, stated]) => stated);
  }
}

function nameOf([to, terms]: EntryLink): string {
  return `${terms?.from ?? ''} ${keyOf(to || '')}`;
}

/** About what a slot adds to the stored JSON. */
function lengthOf(slot: Slot, value: Value | undefined): number {
  return value === undefined ? 0 : slot.length + String(value).length + 10;
}
