import { isBlank, type Shop } from './shop.ts';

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
export const SHOPIFY: Shop = {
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
