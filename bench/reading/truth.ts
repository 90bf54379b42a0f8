/** What a real file says, and how a catalog differs from that. */
import { basename } from 'node:path';
import type { Catalog, Product } from 'partline';
import { sum } from '../statistics.ts';

/** A list stands for any of its values. */
type AnyOf<T> = T | T[];

interface Sample {
  sku: string;
  name?: AnyOf<string>;
  price: AnyOf<number | null>;
  currency?: AnyOf<string | null>;
  /** Over all warehouses. */
  stock?: AnyOf<number | null>;
  /** A number that replaces it, that it replaces, or that it also has. */
  link?: AnyOf<string>;
}

export interface Truth {
  repo: string;
  commit: string;
  path: string;
  about: string;
  products: number;
  priced: number;
  samples: Sample[];
  /** Texts in the file that are no products, such as headings. */
  absent?: string[];
}

export interface Difference {
  /** `sku` stands for which products there are. */
  field: 'sku' | 'name' | 'price' | 'currency' | 'stock' | 'link';
  text: string;
  /** Up to 1, so that a count that is nearly right weighs less than one that is far off. */
  weight: number;
}

export function fileNameOf({ repo, path }: Truth): string {
  return `${repo.replace('/', '__')}__${basename(path)}`;
}

export async function differencesOf(catalog: Catalog, truth: Truth): Promise<Difference[]> {
  const bySku = new Map<string, Product>();
  const counts = { products: 0, priced: 0 };
  for await (const product of catalog.export()) {
    counts.products++;
    if (product.price !== null) counts.priced++;
    bySku.set(plain(product.sku), product);
    // A name that serves as the number is cut where it is too long for one.
    if (product.name && product.sku.includes('…')) bySku.set(plain(product.name), product);
    if (!bySku.has(bare(product.sku))) bySku.set(bare(product.sku), product);
  }
  const differences: Difference[] = [];
  for (const count of ['products', 'priced'] as const) {
    const [got, right] = [counts[count], truth[count]];
    if (Math.abs(got - right) <= Math.max(2, 0.02 * right)) continue;
    const weight = Math.abs(got - right) / Math.max(got, right);
    differences.push({ field: count === 'priced' ? 'price' : 'sku', text: `${got} ${count}, not ${right}`, weight });
  }
  for (const sku of truth.absent ?? []) {
    if (bySku.has(plain(sku))) differences.push({ field: 'sku', text: `"${sku}" is a product`, weight: 1 });
  }
  for (const sample of truth.samples) {
    const product = bySku.get(plain(sample.sku));
    if (product) differences.push(...(await faultsOf(catalog, product, sample)));
    else if (truth.products > 0) differences.push({ field: 'sku', text: `"${sample.sku}" is no product`, weight: 1 });
    else if (!(await isLinked(catalog, sample)))
      differences.push({ field: 'link', text: `"${sample.sku}" lacks its link`, weight: 1 });
  }
  return differences;
}

/** In a table of links, neither number is a product. */
async function isLinked(catalog: Catalog, { sku, link = [] }: Sample): Promise<boolean> {
  const { latest } = await catalog.resolve(sku);
  return latest.some((number) => [link].flat().some((one) => isSame(number, one)));
}

async function faultsOf(catalog: Catalog, product: Product, sample: Sample): Promise<Difference[]> {
  const quantities = Object.values(product.stock);
  const { predecessors } = await catalog.resolve(product.sku);
  const linked = [
    ...predecessors,
    ...(await oldNumbersOf(catalog, product, [sample.link ?? []].flat())),
    ...product.links.map(({ successor }) => successor),
    ...product.numbers.map(({ number }) => number),
  ];
  const got = {
    name: [product.name],
    // A truth has the price as the file writes it, before a discount or tax is taken off.
    price: [product.price, ...product.offers.flatMap((offer) => offer.list_price ?? [])].map((price) =>
      price === null ? null : Number(price),
    ),
    currency: [product.currency],
    stock: [quantities.length === 0 ? null : sum(quantities)],
    link: linked.length === 0 ? [null] : [...new Set(linked.flatMap((sku) => [plain(sku), bare(sku)]))],
  };
  return (Object.keys(got) as (keyof typeof got)[]).flatMap((field) => {
    const [values, right] = [got[field], sample[field]];
    // Without a price, a currency says nothing.
    if (field === 'currency' && product.price === null) return [];
    if (right === undefined || values.some((value) => [right].flat().some((one) => isSame(value, one)))) return [];
    const text = `${sample.sku} has the ${field} ${values.map(String).join(' / ')}, not ${JSON.stringify(right)}`;
    return { field, text, weight: 0.2 };
  });
}

/** A product's `predecessors` leave out the old numbers that are no products themselves. */
async function oldNumbersOf(catalog: Catalog, { sku }: Product, numbers: readonly string[]): Promise<string[]> {
  const answers = await Promise.all(numbers.map((number) => catalog.resolve(number)));
  return numbers.filter((_, at) => answers[at]?.successors.includes(sku));
}

function isSame(a: string | number | null, b: string | number | null): boolean {
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b) < 0.005001;
  return typeof a === 'string' && typeof b === 'string' ? plain(a) === plain(b) : a === b;
}

function plain(text: string): string {
  return text.normalize('NFKC').replace(/\s+/g, '').toLowerCase();
}

/** Without the brand of `Bosch:1234`. */
function bare(sku: string): string {
  return plain(sku.slice(sku.indexOf(':') + 1));
}
