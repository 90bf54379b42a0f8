import type { Labelled } from '../items/view.ts';
import type { Key } from '../keys.ts';
import type { Node } from '../links/link-graph.ts';
import type { StockLine } from '../schemas/index.ts';

interface Taking extends StockLine {
  /** The SKU's key and the warehouse's. */
  place: string;
}

/** What the lines of one order have taken from stock, so that none is counted twice. Takings can be undone. */
export class Ledger {
  /** The work done for the order so far, in parts and links looked at. Undoing does not lower it. */
  steps = 0;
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

  /** The stock above zero that is not taken yet, fractions too. */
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
    this.steps += 1 + (item?.view.stock.length ?? 0);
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
