import { quote, RowFault } from '../cells/cell.ts';
import { cellAt, codeAt, type Shop } from './shop.ts';

/** Their stock is that of their parts, so their own 0 says nothing. */
const COMPOSITE_TYPES = ['configurable', 'bundle', 'grouped'];

/** A product's default row is followed by one for each store view that changes something, such as its language. */
export const MAGENTO_PRODUCTS: Shop = {
  matches: (at, { headers }) =>
    at('store_view_code', 'attribute_set_code', 'product_online') >= 0 ||
    // "Manage stock" and "Is in stock" could be anyone's.
    (at('qty') >= 0 && headers.some((header) => ['is_in_stock', 'manage_stock'].includes(header.toLowerCase()))),
  fields: { status: ['product_online'], category: ['categories'], price: ['price'], quantity: ['qty'] },
  lists: { category: firstCategory },
  attributes: ['product_type', 'is_in_stock', 'manage_stock', 'out_of_stock_qty', 'min_cart_qty', 'qty_increments'],
  mender(at, { rows }) {
    const [sku, view, online, type] = [at('sku'), at('store_view_code'), at('product_online'), at('product_type')];
    const [quantity, inStock] = [at('qty'), at('is_in_stock')];
    const [managed, managedAsUsual] = [at('manage_stock'), at('use_config_manage_stock')];
    const hasDefaultRows = rows.some((cells) => cellAt(cells, view) === '' && cellAt(cells, sku) !== '');
    const stockOf = (cells: readonly string[]): string => {
      // Where the shop's setting applies, the product's own is exported but does not count.
      if (codeAt(cells, managed) === '0' && codeAt(cells, managedAsUsual) !== '1') return '';
      if (codeAt(cells, inStock) === '0') return '0';
      const figure = cellAt(cells, quantity);
      return COMPOSITE_TYPES.includes(cellAt(cells, type)) && Number(figure) === 0 ? '' : figure;
    };
    let product: string | undefined;
    return (cells) => {
      if (cellAt(cells, view) === '') product = cellAt(cells, sku);
      else if (cellAt(cells, sku) === product) return null;
      else if (hasDefaultRows) {
        throw new RowFault(
          `The row is for the store view ${quote(cellAt(cells, view))}; put it after its product's default row, or empty its store_view_code.`,
        );
      }
      if (online >= 0) cells[online] = codeAt(cells, online).replace(/^2$/, '0');
      if (quantity >= 0) cells[quantity] = stockOf(cells);
      return cells;
    };
  },
};

/** A row for each product and source. Its `status` says whether that source has it in stock. */
export const MAGENTO_SOURCES: Shop = {
  matches: (at, { headers }) =>
    // In a wider table, "Source Code" could be anyone's.
    (headers.length <= 4 || headers.includes('source_code')) &&
    [at('source_code'), at('sku'), at('quantity', 'qty')].every((column) => column >= 0),
  fields: { warehouse: ['source_code'], quantity: ['quantity', 'qty'] },
  ignore: ['status'],
  mender(at) {
    const [status, quantity] = [at('status'), at('quantity', 'qty')];
    return (cells) => {
      if (['0', 'out of stock'].includes(codeAt(cells, status))) cells[quantity] = '0';
      return cells;
    };
  },
};

/**
 * Paths such as `Root/Belts` are joined by a bare comma, and a comma in a name is not escaped. So among paths, one
 * before a space or within a number belongs to the name. The root alone is the whole shop, so a path under it goes first.
 */
function firstCategory(list: string): string {
  const root = (list.split(/[/,]/, 1)[0] as string).trim();
  const separator = list.includes('/') ? /(?<!\d),(?! )|,(?![ \d])/ : ',';
  const paths = list.replaceAll(`, ${root}/`, `,${root}/`).split(separator);
  const first = paths.find((path) => path.startsWith(`${root}/`)) ?? (paths[0] as string);
  return first.replaceAll('\\/', '/');
}
