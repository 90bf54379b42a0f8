import type { Key } from '../keys.ts';
import type { Node } from '../link-graph.ts';
import type { StockLine } from '../schemas/index.ts';

interface Taking extends StockLine {
  /** The SKU's key and the warehouse's. */
  place: string;
}

/** What the lines of one order have taken from stock, so that none is counted twice. Takings can be undone. */
export class Ledger {
  readonly #warehouse: Key | undefined;
  readonly #taken = new Map<string, number>();
  readonly #takings: Taking[] = [];

  /** With a warehouse, only the stock there counts. */
  constructor(warehouse?: Key) {
    this.#warehouse = warehouse;
  }

  /** A point to come back to. */
  get mark(): number {
    return this.#takings.length;
  }

  /** Takes up to `wanted` whole pieces, warehouses in key order, and returns how many. */
  take({ key, item }: Node, wanted: number): number {
    let missing = wanted;
    for (const stock of item?.view.stock ?? []) {
      if (this.#warehouse !== undefined && stock.key !== this.#warehouse) continue;
      const place = `${key}\0${stock.key}`;
      const taken = this.#taken.get(place) ?? 0;
      const quantity = Math.min(missing, Math.floor(stock.value) - taken);
      if (quantity <= 0) continue;
      this.#taken.set(place, taken + quantity);
      this.#takings.push({ place, sku: item?.view.sku as string, warehouse: stock.name, quantity });
      missing -= quantity;
    }
    return wanted - missing;
  }

  undo(mark: number): void {
    for (const { place, quantity } of this.#takings.splice(mark)) {
      this.#taken.set(place, (this.#taken.get(place) as number) - quantity);
    }
  }

  /** One line for each SKU and warehouse, in the order of their first taking. */
  since(mark: number): StockLine[] {
    const lines = new Map<string, StockLine>();
    for (const { place, sku, warehouse, quantity } of this.#takings.slice(mark)) {
      lines.set(place, { sku, warehouse, quantity: quantity + (lines.get(place)?.quantity ?? 0) });
    }
    return [...lines.values()];
  }
}
