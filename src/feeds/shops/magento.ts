import { quote, RowFault } from '../cells/cell.ts';
import { isBlank, type Shop } from './shop.ts';

/** A product's default row is followed by one for each store view that changes something, such as its language. */
export const MAGENTO: Shop = {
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
