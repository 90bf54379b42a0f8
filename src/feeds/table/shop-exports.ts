/** Reads the product exports of shop systems as ordinary tables. */

import type { ReadingOptions } from '../../model/schemas/index.ts';
import { quote, RowFault } from '../cells/cell.ts';
import type { TableSample } from '../columns/assign-roles.ts';
import { findColumn } from '../columns/header-names.ts';

/** Turns a shop's row into an ordinary one, or into `null` where it is no product. It may remember earlier rows. */
type RowMender = (cells: string[]) => string[] | null;

/** What is peculiar to one shop system's product export. */
interface Shop {
  /** `at` gives the position of the first of the named columns that the table has, or -1. */
  matches(at: ColumnFinder): boolean;
  /** The column that says whether a product is on sale, where no header tells. */
  status?: string;
  /** Columns whose header suggests a field that they do not hold. */
  attributes: readonly string[];
  mender(at: ColumnFinder, sample: TableSample): RowMender;
}

type ColumnFinder = (...names: string[]) => number;

export interface ShopExport {
  /** The user's options, and the shop's for the columns and fields that those leave open. */
  options: ReadingOptions;
  /** One for each reading of the file. */
  mender(): RowMender;
}

export function recogniseShop(sample: TableSample, options: ReadingOptions): ShopExport | undefined {
  const at: ColumnFinder = (...names) =>
    names.map((name) => findColumn(sample.headers, name)).find((position) => position >= 0) ?? -1;
  const shop = [SHOPIFY, WOOCOMMERCE, MAGENTO].find(({ matches }) => matches(at));
  if (shop === undefined) return undefined;

  const { map = {}, ignore = [], attributes = [] } = options;
  const taken = [...Object.values(map), ...ignore, ...attributes].map((name) => at(name));
  const isOpen = (name: string): boolean => at(name) >= 0 && !taken.includes(at(name));
  return {
    options: {
      ...options,
      map: shop.status && isOpen(shop.status) ? { status: shop.status, ...map } : map,
      attributes: [...attributes, ...shop.attributes.filter(isOpen)],
    },
    mender: () => shop.mender(at, sample),
  };
}

const OF_THE_PRODUCT = [
  'Title',
  'Vendor',
  'Product Category',
  'Type',
  'Tags',
  'Published',
  'Status',
  'Option1 Name',
  'Option2 Name',
  'Option3 Name',
];

/** Only the first row of a handle describes the product. The others are its variants, or just more images. */
const SHOPIFY: Shop = {
  matches: (at) => at('Handle', 'URL handle') >= 0 && at('Variant SKU', 'Option1 Value') >= 0,
  attributes: [],
  mender(at) {
    const handle = at('Handle', 'URL handle');
    const sku = at('Variant SKU', 'SKU');
    const tracker = at('Variant Inventory Tracker', 'Inventory tracker');
    const quantity = at('Variant Inventory Qty', 'Inventory quantity');
    const ofVariant = [sku, at('Title'), at('Option1 Value'), at('Variant Price', 'Price')];
    const inherited = OF_THE_PRODUCT.map((name) => at(name)).filter((column) => column >= 0);
    const numbers = [sku, at('Variant Barcode', 'Barcode')];
    let product: string[] = [];
    return (cells) => {
      if (ofVariant.every((column) => isBlank(cells[column]))) return null;
      if (cells[handle] !== product[handle] || isBlank(cells[handle])) product = cells;
      for (const column of inherited) if (isBlank(cells[column])) cells[column] = product[column] ?? '';
      // An apostrophe keeps the zeros of a number from a spreadsheet.
      for (const column of numbers) if (/^'\d/.test(cells[column] ?? '')) cells[column] = cells[column]?.slice(1) ?? '';
      // Stock that is not tracked is written as 0.
      if (tracker >= 0 && isBlank(cells[tracker]) && cells[quantity] === '0') cells[quantity] = '';
      return cells;
    };
  },
};

const GUARDED = /^'[-=+@\t\r]/;
const DRAFT_OR_PENDING = /^(?:-1|2)$/;

/** A variation names its parent by SKU or as `id:12`, and leaves its categories to it. */
const WOOCOMMERCE: Shop = {
  matches: (at) => at('Published') >= 0 && at('Type') >= 0 && at('Regular price', 'In stock?') >= 0,
  status: 'Published',
  attributes: ['Type'],
  mender(at) {
    const [id, type, sku, parent] = [at('ID'), at('Type'), at('SKU'), at('Parent')];
    const [published, categories, stock, inStock] = [at('Published'), at('Categories'), at('Stock'), at('In stock?')];
    const categoriesOfParents = new Map<string | undefined, string>();
    return (guarded) => {
      const cells = guarded.map((cell) => (GUARDED.test(cell) ? cell.slice(1) : cell));
      if (categories >= 0) {
        const own = cells[categories]?.replaceAll('\\,', ',');
        cells[categories] = own || (categoriesOfParents.get(cells[parent]) ?? '');
      }
      if (/^(?:variable|grouped)/.test(cells[type] ?? '')) {
        categoriesOfParents.set(`id:${cells[id]}`, cells[categories] ?? '');
        if (isBlank(cells[sku])) return null;
        categoriesOfParents.set(cells[sku], cells[categories] ?? '');
      }
      if (DRAFT_OR_PENDING.test(cells[published] ?? '')) cells[published] = '0';
      if (cells[stock] === 'parent') cells[stock] = '';
      if (stock >= 0 && isBlank(cells[stock]) && cells[inStock] === '0') cells[stock] = '0';
      return cells;
    };
  },
};

/** A product's default row is followed by one for each store view that changes something, such as its language. */
const MAGENTO: Shop = {
  matches: (at) => at('store_view_code', 'attribute_set_code', 'product_online') >= 0,
  status: 'product_online',
  attributes: ['product_type'],
  mender(at, { rows }) {
    const [sku, view, online] = [at('sku'), at('store_view_code'), at('product_online')];
    const hasDefaultRows = rows.some((cells) => isBlank(cells[view]) && !isBlank(cells[sku]));
    let product: string | undefined;
    return (cells) => {
      if (isBlank(cells[view])) product = cells[sku];
      else if (cells[sku] === product) return null;
      else if (hasDefaultRows) {
        throw new RowFault(
          `The row is for the store view ${quote(cells[view] ?? '')}; put it after its product's default row, or empty its store_view_code.`,
        );
      }
      if (cells[online] === '2') cells[online] = '0';
      return cells;
    };
  },
};

function isBlank(cell: string | undefined): boolean {
  return cell === undefined || cell.trim() === '';
}
