/**
 * Some tables spread a product over several rows: one for each bin or lot, or for each price break. Each such row is a
 * *share*. Shares add up, to the same value in any order, and a share that is stated twice counts once.
 */
import { ATTRIBUTES, type Named, type Slot, STOCK, type Value } from '../items/facts.ts';
import { breaksIn, priceWithBreaks } from '../items/prices.ts';
import { plainValue } from '../merging/statements.ts';

/** A product may have thousands of serial numbers. */
const MOST_LISTED = 20;
const EXACT_DIGITS = 15;

export interface Stated<Row> {
  value: Value;
  row: Row;
}

/** The shares of one SKU. */
export class Shares<Row> {
  /** By slot, and then by what tells a share of that slot from another. */
  readonly #slots = new Map<Slot, Map<string, Stated<Row>>>();

  /** Returns the values that the row contradicts, or `undefined` where the slot or value is none that adds up. */
  add(slot: Slot, value: Value, bin: string, row: Row): { value: Value; earlier: Stated<Row> }[] | undefined {
    const parts = partsOf(slot, value, bin);
    if (parts === undefined) return undefined;
    const held = this.#slots.get(slot) ?? new Map<string, Stated<Row>>();
    this.#slots.set(slot, held);
    return parts.flatMap(([name, part]) => {
      const earlier = held.get(name);
      if (earlier && plainValue(earlier.value) === plainValue(part)) return [];
      held.set(name, { value: part, row });
      return earlier ? { value: part, earlier } : [];
    });
  }

  has(slot: Slot): boolean {
    return this.#slots.has(slot);
  }

  forget(slot: Slot): void {
    this.#slots.delete(slot);
  }

  rowsBehind(slot: Slot): Row[] | undefined {
    const held = this.#slots.get(slot);
    return held && Array.from(held.values(), ({ row }) => row);
  }

  /** `last` is the last row's value, which stands where the slot has no shares. */
  total(slot: Slot, last: Value): Value {
    const parts = [...(this.#slots.get(slot) ?? [])].sort(([a], [b]) => (a < b ? -1 : 1));
    if (parts.length === 0) return last;
    if (slot === 'price')
      return priceWithBreaks(parts.map(([from, { value }]) => [Number(from), value as string | null]));
    const [name] = last as Named;
    const values = parts.map(([, { value }]) => plainValue(value));
    if (slot.startsWith(ATTRIBUTES)) {
      return [name, values.slice(0, MOST_LISTED).join(', ') + (values.length > MOST_LISTED ? ', …' : '')];
    }
    const sum = values.reduce((total: number, quantity) => total + Number(quantity), 0);
    return [name, Number(sum.toPrecision(EXACT_DIGITS))];
  }
}

function partsOf(slot: Slot, value: Value, bin: string): [name: string, part: Value][] | undefined {
  const isPlain = value === null || typeof value === 'string';
  if (slot === 'price') return isPlain ? [['1', value]] : breaksIn(value)?.map(([from, price]) => [`${from}`, price]);
  if (!Array.isArray(value)) return undefined;
  if (slot.startsWith(STOCK)) return [[bin, value]];
  return slot.startsWith(ATTRIBUTES) ? [[String(value[1]), value]] : undefined;
}
