/** Reads the exports of shop systems as ordinary tables. */

import type { ReadingOptions } from '../../model/schemas/index.ts';
import type { TableSample } from '../columns/cell-evidence.ts';
import { columnFinder, headerKey, type Role, STOCK_PREFIX } from '../columns/header-names.ts';
import { MAGENTO_PRODUCTS, MAGENTO_SOURCES } from '../shops/magento.ts';
import { type ColumnFinder, cellAt, type RowMender } from '../shops/shop.ts';
import { SHOPIFY_INVENTORY, SHOPIFY_LOCATIONS, SHOPIFY_PRODUCTS } from '../shops/shopify.ts';
import { WOOCOMMERCE } from '../shops/woocommerce.ts';

const SHOPS = [SHOPIFY_INVENTORY, SHOPIFY_LOCATIONS, SHOPIFY_PRODUCTS, MAGENTO_SOURCES, MAGENTO_PRODUCTS, WOOCOMMERCE];

export interface ShopExport {
  /** The table's own, and after them one for the member that counts of each list. Mended rows have those cells too. */
  headers: readonly string[];
  /** The user's options, and the shop's for the columns and fields that those leave open. */
  options: ReadingOptions;
  /** One for each reading of the file. */
  mender(): RowMender;
}

export function recogniseShop(sample: TableSample, options: ReadingOptions): ShopExport | undefined {
  // Every line that might be a header comes here, and most have none of the names.
  const keys = new Set(sample.headers.map(headerKey));
  const find = columnFinder(sample.headers);
  const at: ColumnFinder = (...names) => {
    const name = names.find((one) => keys.has(headerKey(one)));
    return name === undefined ? -1 : find(name);
  };
  const shop = SHOPS.find(({ matches }) => matches(at, sample));
  if (shop === undefined) return undefined;

  const headers = [...sample.headers];
  const map = { ...options.map };
  const [ignore, attributes] = [[...(options.ignore ?? [])], [...(options.attributes ?? [])]];
  const taken = new Set([-1, ...[...Object.values(map), ...ignore, ...attributes].map((name) => at(name))]);
  /** The header of the first of these columns that the table has, unless it has a use already. */
  const take = (...names: string[]): string[] => {
    const column = at(...names);
    if (taken.has(column)) return [];
    taken.add(column);
    return [headers[column] as string];
  };
  const added: ((cells: readonly string[]) => string)[] = [];
  for (const [role, names] of Object.entries(shop.fields)) {
    const [header] = role in map || role in (options.extract ?? {}) ? [] : take(...names);
    if (header === undefined) continue;
    const [column, memberOf] = [at(header), shop.lists?.[role as Role]];
    map[role] = memberOf ? `First of ${header}` : header;
    if (!memberOf) continue;
    headers.push(map[role]);
    attributes.push(header);
    added.push((cells) => memberOf(cellAt(cells, column)));
  }
  const warehouses = 'quantity' in map ? [] : (shop.warehouses?.(at, sample) ?? []);
  for (const header of warehouses.flatMap((name) => take(name))) map[STOCK_PREFIX + header] ??= header;
  attributes.push(...(shop.attributes ?? []).flatMap((name) => take(name)));
  ignore.push(...(shop.ignore ?? []).flatMap((name) => take(name)));

  return {
    headers,
    options: { ...options, map, ignore, attributes },
    mender() {
      const mend = shop.mender(at, sample);
      return (given) => {
        const cells = mend(sample.headers.map((_, column) => given[column] ?? ''));
        return cells?.concat(added.map((member) => member(cells))) ?? null;
      };
    },
  };
}
