/** Compares stores with what the generator knows. None of it is timed, and a difference ends the benchmark. */
import assert from 'node:assert/strict';
import { type ImportCounts, type ImportReport, openCatalog, type Product } from 'partline';
import { connect } from './bare/database.ts';
import { expectedAnswers, expectedLinkCount } from './feeds/expected.ts';
import type { Feed } from './feeds/feed.ts';
import { describe, type Part, skuOf } from './feeds/part.ts';

const SAMPLE_SIZE = 300;

/** How many of a feed's rows change the catalog, and how. All others must be unchanged. */
export type Outcome = Partial<Pick<ImportCounts, 'created' | 'updated'>>;

/** From all through the file, and with its last row. */
export function sampleOf({ parts }: Feed): Part[] {
  const step = Math.ceil(parts.length / SAMPLE_SIZE);
  return parts.filter((_, at) => (parts.length - 1 - at) % step === 0);
}

/** There is a report for each shard. */
export function verifyReports(reports: ImportReport[], { parts }: Feed, { created = 0, updated = 0 }: Outcome): void {
  const total = (count: keyof ImportCounts): number => reports.reduce((sum, report) => sum + report[count], 0);
  assert.deepEqual(
    { rows: total('rows'), created: total('created'), updated: total('updated'), unchanged: total('unchanged') },
    { rows: parts.length, created, updated, unchanged: parts.length - created - updated },
  );
  // A held feed has the same counts, for what it would do.
  assert(total('written') >= created + updated, `Only ${total('written')} of ${created + updated} items were written.`);
}

/** `found` must hold the feed's sample. */
export function verifyProducts(found: (Product | null)[], feed: Feed): void {
  const bySku = new Map(found.map((product) => [product?.sku, product]));
  for (const part of sampleOf(feed)) {
    const { warehouse, quantity, price, ...description } = describe(part, feed.revisionOf(part));
    const product = bySku.get(description.sku);
    assert(product, `${description.sku} is missing.`);
    const { sku, name, category, type, stock, successors, current, latest } = product;
    assert.deepEqual(
      { sku, name, category, type, price: Number(product.price), stock, successors, current, latest },
      {
        ...description,
        name: feed.names.get(part) ?? description.name,
        price: Number(price),
        stock: { [warehouse]: quantity },
        ...expectedAnswers(feed, part),
      },
    );
  }
}

/** `resolve: false` is for a caller that verifies an export instead. */
export async function verifyCatalog(url: string, feed: Feed, { resolve = true } = {}): Promise<void> {
  const catalog = await openCatalog(url);
  try {
    const { products, links } = await catalog.stats();
    assert.deepEqual({ products, links }, { products: feed.range.listed.length, links: expectedLinkCount(feed) });
    const unfinished = (await catalog.feeds()).filter(({ state }) => state !== 'finished' && state !== 'undone');
    assert.deepEqual(unfinished, []);
    if (!resolve) return;
    const found = (await catalog.resolveMany(sampleOf(feed).map(skuOf))).map(({ product }) => product);
    verifyProducts(found, feed);
  } finally {
    await catalog.close();
  }
}

export async function verifyBareTables(url: string, feed: Feed): Promise<void> {
  const database = await connect(url);
  try {
    for (const table of ['products', 'stock']) {
      const [row] = await database.query(`SELECT COUNT(*) FROM ${table}`);
      assert.deepEqual({ [table]: Number(row?.[0]) }, { [table]: feed.parts.length });
    }
    for (const part of sampleOf(feed)) {
      const { sku, name } = describe(part);
      const { successors } = expectedAnswers(feed, part);
      const stated = feed.range.successorOf(part);
      // The floor keeps a successor as stated, where the row-at-a-time importer bridges gaps.
      const successor = feed.links === 'chain' || stated === undefined ? successors[0] : skuOf(stated);
      const rows = await database.query('SELECT name, successor FROM products WHERE sku = ?', [sku]);
      assert.deepEqual({ sku, rows }, { sku, rows: [[name, successor ?? null]] });
    }
  } finally {
    await database.close();
  }
}
