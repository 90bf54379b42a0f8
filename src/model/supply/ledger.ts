import type { Labelled } from '../items/view.ts';
import type { Key } from '../keys.ts';
import type { Node } from '../links/link-graph.ts';
import type { StockLine } from '../schemas/index.ts';

interface Taking extends StockLine {
  /** The SKU's key and the warehouse's. */
  place: string;
}

/**
 * Tracks what the lines of one order have taken from stock, so that no piece is promised twice. It is only in memory,
 * and can be rolled back to a savepoint, which lets a plan try a choice and take it back.
 */
export class Ledger {
  /**
   * How many parts and links have been looked at for the order so far. Limits on work go by it, so a rollback keeps it.
   */
  work = 0;
  readonly #warehouse: Key | undefined;
  readonly #taken = new Map<string, number>();
  readonly #takings: Taking[] = [];

  /** With a warehouse, only the stock there counts. */
  constructor(warehouse?: Key) {
    this.#warehouse = warehouse;
  }

  /** The present state, to pass to `rollBackTo` or `since` later. */
  get savepoint(): number {
    return this.#takings.length;
  }

  /** The part's stock in each warehouse that has some left. Unlike `pieces`, it includes fractions. */
  left(node: Node): StockLine[] {
    const sku = node.item?.view.sku as string;
    return this.#stockOf(node)
      .map((stock) => ({ sku, warehouse: stock.name, quantity: this.#leftOf(node, stock) }))
      .filter(({ quantity }) => quantity > 0);
  }

  /** The whole pieces that can still be taken. */
  pieces(node: Node): number {
    return this.#stockOf(node).reduce((sum, stock) => sum + Math.max(0, Math.floor(this.#leftOf(node, stock))), 0);
  }

  /** Takes up to `wanted` whole pieces, warehouses in key order, and returns how many. */
  take(node: Node, wanted: number): number {
    const { key, item } = node;
    this.work += 1 + (item?.view.stock.length ?? 0);
    let missing = wanted;
    for (const stock of this.#stockOf(node)) {
      const place = placeOf(key, stock);
      const taken = this.#taken.get(place) ?? 0;
      const quantity = Math.min(missing, Math.floor(stock.value) - taken);
      if (quantity <= 0) continue;
      this.#taken.set(place, taken + quantity);
      this.#takings.push({ place, sku: item?.view.sku as string, warehouse: stock.name, quantity });
      missing -= quantity;
    }
    return wanted - missing;
  }

  rollBackTo(savepoint: number): void {
    for (const { place, quantity } of this.#takings.splice(savepoint)) {
      this.#taken.set(place, (this.#taken.get(place) as number) - quantity);
    }
  }

  /** What has been taken since the savepoint: one line for each SKU and warehouse, in the order of first taking. */
  since(savepoint: number): StockLine[] {
    const lines = new Map<string, StockLine>();
    for (const { place, sku, warehouse, quantity } of this.#takings.slice(savepoint)) {
      lines.set(place, { sku, warehouse, quantity: quantity + (lines.get(place)?.quantity ?? 0) });
    }
    return [...lines.values()];
  }

  #stockOf({ item }: Node): readonly Labelled<number>[] {
    const stock = item?.view.stock ?? [];
    return this.#warehouse === undefined ? stock : stock.filter(({ key }) => key === this.#warehouse);
  }

  #leftOf({ key }: Node, stock: Labelled<number>): number {
    const taken = this.#takings.length > 0 && this.#taken.get(placeOf(key, stock));
    // Rounded, or 5.1 less 5 would be 0.0999…
    return taken ? Number((stock.value - taken).toFixed(10)) : stock.value;
  }
}

function placeOf(key: Key, stock: Labelled<number>): string {
  return `${key}\0${stock.key}`;
}
