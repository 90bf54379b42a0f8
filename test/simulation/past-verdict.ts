import type { Catalog, PastChange, Resolution } from '../../src/index.ts';
import { expectSame } from './verdict.ts';

/** Prices and links are left out, since they may turn with no write. */
const FOLLOWED = ['name', 'brand', 'category', 'status'] as const;

interface Witnessed {
  day: string;
  skus: readonly string[];
  histories: PastChange[][];
  answers: object[];
}

/** What the catalog says today, once it is sure that no line of a history is lost or doubled. */
export async function witnessToday(catalog: Catalog, skus: readonly string[]): Promise<Witnessed> {
  const day = new Date().toISOString().slice(0, 10);
  const histories = await lastingLinesOf(catalog, skus);
  const resolutions = await catalog.resolveMany(skus);
  for (const [at, { product, matchedBy }] of resolutions.entries()) {
    if (matchedBy !== 'sku') continue;
    for (const field of FOLLOWED) {
      const lines = histories[at].filter((line) => line.field === field);
      const plain = (value: string | null) => (value === 'archived' ? 'discontinued' : value);
      expectSame(
        [product?.[field] ?? null, ...lines.map(({ from }) => plain(from))],
        [...lines.map(({ to }) => plain(to)), null],
        `The history of the ${field} of ${skus[at]}`,
      );
    }
  }
  return { day, skus, histories, answers: resolutions.map(comparable) };
}

/** Call it days later, when all feeds have expired. */
export async function expectRemembered(catalog: Catalog, { day, skus, histories, answers }: Witnessed): Promise<void> {
  expectSame(await lastingLinesOf(catalog, skus), histories, 'The history after expiry');
  expectSame((await catalog.resolveMany(skus, { at: day })).map(comparable), answers, 'The answers for a past day');
}

async function lastingLinesOf(catalog: Catalog, skus: readonly string[]): Promise<PastChange[][]> {
  const histories = [];
  for (const sku of skus) histories.push((await catalog.history(sku)).filter(({ field }) => !field.includes('stock:')));
  return histories;
}

/** The past knows no archive, and keeps the first day that a link was first given. */
function comparable({ sku, product, predecessors, successors, current, latest, collision }: Resolution): object {
  return {
    sku,
    product: product && { ...product, archived: false, links: [] },
    predecessors,
    successors,
    current,
    latest,
    collision,
  };
}
