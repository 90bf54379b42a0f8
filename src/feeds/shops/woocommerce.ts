import { isBlank, type Shop } from './shop.ts';

const GUARDED = /^'[-=+@\t\r]/;
const DRAFT_OR_PENDING = /^(?:-1|2)$/;

/** A variation names its parent by SKU or as `id:12`, and leaves its categories to it. */
export const WOOCOMMERCE: Shop = {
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
