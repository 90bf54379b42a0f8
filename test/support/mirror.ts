import assert from 'node:assert/strict';
import type { Catalog, Product } from '../../src/index.ts';
import { collect } from './snapshot.ts';

/** A shop's copy of the export, which only ever follows the change feed. */
export class Mirror {
  readonly #limit: number | undefined;
  readonly #products = new Map<string, Product>();
  cursor: string | undefined;

  constructor(limit?: number) {
    this.#limit = limit;
  }

  async takePage(catalog: Catalog) {
    const page = await catalog.changes({ after: this.cursor, limit: this.#limit });
    for (const { sku, product } of page.changes)
      product ? this.#products.set(sku, product) : this.#products.delete(sku);
    this.cursor = page.cursor;
    return page;
  }

  /** Gives the numbers that came, with a minus before those that are gone. */
  async catchUp(catalog: Catalog): Promise<string[]> {
    const came: string[] = [];
    for (let more = true; more; ) {
      const page = await this.takePage(catalog);
      came.push(...page.changes.map(({ sku, product }) => (product ? sku : `-${sku}`)));
      more = page.more;
    }
    return came;
  }

  async expectInStep(catalog: Catalog): Promise<string[]> {
    const came = await this.catchUp(catalog);
    const exported = new Map((await collect(catalog.export())).map((product) => [product.sku, product]));
    try {
      assert.deepEqual(this.#products, exported);
    } catch (error) {
      (error as Error).message = `The mirror against the export: ${(error as Error).message}`;
      throw error;
    }
    return came;
  }

  startAgain(): void {
    this.#products.clear();
    this.cursor = undefined;
  }
}
