// One supplier's BMEcat files that depend on each other, and the products that any set of them must give.
import { article, bmecat, details, group, inGroup, price, prices } from '../../feeds/bmecat-files.ts';
import { day } from '../../support/dated-feed.ts';
import type { Dice } from '../../support/dice.ts';

export interface Edition {
  name: 'catalog.xml' | 'translation.xml' | 'update.xml';
  /** Also its day, and the price of its articles, which tells whose price shows. */
  number: number;
  skus: string[];
}

export interface Article {
  sku: string;
  name: string | null;
  price: string | null;
  category: string | null;
  status: string;
  englishName: string | undefined;
}

/** Oldest first. The translation may lack an article, which would be dropped if it counted as a catalog. */
export function randomEditions(dice: Dice): Edition[] {
  const [catalog, translation, update]: [Edition, Edition, Edition] = [
    { name: 'catalog.xml', number: 1, skus: ['A', 'B', 'C'] },
    { name: 'translation.xml', number: 2, skus: ['A', 'B', 'C'].slice(0, dice.between(2, 3)) },
    { name: 'update.xml', number: 3, skus: dice.pick([['D'], ['B', 'D']]) },
  ];
  return dice.pick([
    [catalog, translation],
    [catalog, update],
    [catalog, translation, update],
  ]);
}

/** An update gives only the id of its articles' group. */
export function xmlOf({ name, number, skus }: Edition): string {
  const isUpdate = name === 'update.xml';
  const articles = skus.map((sku) =>
    article(sku, details(`${sku} of ${name}`) + prices(price(String(number))), isUpdate ? 'mode="new"' : ''),
  );
  const groups = isUpdate ? [] : [group('G1', `Group of ${name}`)];
  return bmecat([...groups, ...articles, ...skus.map((sku) => inGroup(sku, 'G1'))], {
    kind: isUpdate ? 'T_UPDATE_PRODUCTS' : 'T_NEW_CATALOG',
    language: name === 'translation.xml' ? 'eng' : 'deu',
    date: day(number),
  });
}

/** Give the editions oldest first. Without its catalog, a translation is the catalog. */
export function articlesOf(editions: readonly Edition[]): Article[] {
  const catalog = editions.find(({ name }) => name !== 'update.xml');
  const category = catalog ? `Group of ${catalog.name}` : null;
  const articles = new Map<string, Article>();
  for (const edition of editions) {
    for (const sku of edition.skus) {
      const name = `${sku} of ${edition.name}`;
      const whole = { sku, name, price: String(edition.number), category, status: 'active', englishName: undefined };
      const isTranslation = edition.name === 'translation.xml' && edition !== catalog;
      articles.set(sku, isTranslation ? { ...(articles.get(sku) as Article), englishName: name } : whole);
    }
  }
  return [...articles.values()].sort((a, b) => a.sku.localeCompare(b.sku));
}
