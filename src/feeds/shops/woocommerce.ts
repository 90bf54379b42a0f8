import { columnOf } from '../columns/cell-evidence.ts';
import { cellAt, codeAt, type Shop } from './shop.ts';

/** The exporter writes its headers in the language of the user. Where a translation has changed, both are here. */
const HEADERS = {
  id: ['ID', 'Identyfikator'],
  type: ['Type', 'Typ', 'Tipo', 'Rodzaj', 'Тип'],
  sku: ['SKU', 'Artikelnummer', 'UGS', 'COD', 'REF', 'Артикул', 'Varenummer'],
  name: ['Name', 'Nom', 'Nombre', 'Nome', 'Naam', 'Nazwa', 'Имя', 'Namn', 'Navn'],
  published: names(`Published, Veröffentlicht, Publié, Publicado, Pubblicato, Gepubliceerd, Opublikowano, Опубликован,
    Publicerad, Udgivet`),
  inStock:
    names(`In stock?, Vorrätig?, En stock ?, ¿Existencias?, ¿En inventario?, Op voorraad?, W magazynie?, Em stock?, Em estoque?,
    В наличии?, I lager?, På lager?`),
  stock: ['Stock', 'Bestand', 'Lager', 'Inventario', 'Magazzino', 'Voorraad', 'Stan magazynowy', 'Estoque', 'Запасы'],
  price: names(`Regular price, Regulärer Preis, Tarif régulier, Precio normal, Prezzo di listino, Reguliere prijs, Cena,
    Preço normal, Preço, Базовая цена, Ordinarie pris, Normalpris`),
  categories: names(
    'Categories, Kategorien, Catégories, Categorías, Categorie, Categorieën, Kategorie, Категории, Kategorier',
  ),
  brands: ['Brands', 'Marken', 'Marques', 'Marcas', 'Marchi', 'Merken', 'Marki', 'Varumärken', 'Varemærker'],
  parent: names(`Parent, Übergeordnetes Produkt, Superior, Genitore, Hoofd, Nadrzędny, Element nadrzędny, Pai,
    Ascendente, Родительский, Överordnad, Overordnet, Forældre`),
  gtin: ['oder', 'ou', 'o', 'of', 'lub', 'eller'].map((or) => `GTIN, UPC, EAN ${or} ISBN`),
};

const GUARDED = /^'[-=+@\t\r]/;
const PUBLISHED = /^'?(?:(?:-1|[012])(?:[.,]0+)?|true|false)$/i;
const NOT_PUBLISHED = /^(?:-1|0|2|false)$/i;
const PARENT_TYPE = /^(?:variable|grouped)/;
const OWN_TYPE = /^(?:simple|variable|variation|grouped|external)\b/;

/** What a variation leaves to its parent, which it names by SKU or as `id:12`. */
interface Parent {
  lists: string[];
  isHidden: boolean;
}

export const WOOCOMMERCE: Shop = {
  /** Any columns may be left out of an export, and each of these signs alone could be another list's. */
  matches(at, { headers, rows }) {
    const holds = (column: number, pattern: RegExp): boolean =>
      column >= 0 && (rows.length === 0 || columnOf(rows, column).some((cell) => pattern.test(cell)));
    const signs = [
      holds(at(...HEADERS.published), PUBLISHED),
      holds(at(...HEADERS.type), OWN_TYPE),
      headers[at(...HEADERS.inStock)]?.endsWith('?'),
      at(...HEADERS.price) >= 0,
    ];
    return signs.filter(Boolean).length >= 2;
  },
  fields: {
    sku: HEADERS.sku,
    name: HEADERS.name,
    status: HEADERS.published,
    price: HEADERS.price,
    quantity: HEADERS.stock,
    category: HEADERS.categories,
    brand: HEADERS.brands,
    ean: HEADERS.gtin,
  },
  lists: { category: firstTerm, brand: firstTerm },
  attributes: [...HEADERS.type, ...HEADERS.inStock, ...HEADERS.parent, 'Low stock amount', 'Cost of goods'],
  mender(at, { rows }) {
    const [id, type, sku] = [at(...HEADERS.id), at(...HEADERS.type), at(...HEADERS.sku)];
    const [parent, published] = [at(...HEADERS.parent), at(...HEADERS.published)];
    const [stock, inStock] = [at(...HEADERS.stock), at(...HEADERS.inStock)];
    const lists = [at(...HEADERS.categories), at(...HEADERS.brands)].filter((column) => column >= 0);
    const parents = new Map<string, Parent>();
    const isHidden = (cells: readonly string[]): boolean => NOT_PUBLISHED.test(codeAt(cells, published));
    const isParent = (cells: readonly string[]): boolean => PARENT_TYPE.test(cellAt(cells, type));
    const remember = (cells: readonly string[]): void => {
      const told = { lists: lists.map((column) => cellAt(cells, column)), isHidden: isHidden(cells) };
      for (const name of [`id:${codeAt(cells, id)}`, cellAt(cells, sku)]) if (name !== '') parents.set(name, told);
    };
    // A sorted sheet may have a parent below its variations.
    for (const cells of rows.map(unguarded).filter(isParent)) remember(cells);

    return (guarded) => {
      const cells = unguarded(guarded);
      const own = parents.get(cellAt(cells, parent));
      for (const [nth, column] of lists.entries()) cells[column] = cellAt(cells, column) || (own?.lists[nth] ?? '');
      // The exporter passes a parent's status on only if it is a draft.
      if (published >= 0) cells[published] = isHidden(cells) || own?.isHidden ? '0' : codeAt(cells, published);
      if (isParent(cells)) remember(cells);
      if (isParent(cells) && cellAt(cells, sku) === '') return null;
      if (cellAt(cells, stock) === 'parent') cells[stock] = '';
      const isSoldOut = ['0', 'backorder'].includes(codeAt(cells, inStock));
      if (stock >= 0 && isSoldOut && !cellAt(cells, stock).startsWith('-')) cells[stock] = '0';
      return cells;
    };
  },
};

function names(list: string): string[] {
  return list.split(/,\s+/);
}

function unguarded(cells: readonly string[]): string[] {
  return cells.map((cell) => (GUARDED.test(cell) ? cell.slice(1) : cell));
}

/** A comma within a name is written `\,`. */
function firstTerm(list: string): string {
  return (list.split(/(?<!\\),/, 1)[0] as string).replaceAll('\\,', ',');
}
