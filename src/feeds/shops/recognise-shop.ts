import type { ReadingOptions } from '../../model/schemas/index.ts';
import type { TableSample } from '../columns/assign-roles.ts';
import { findColumn } from '../columns/header-names.ts';
import { MAGENTO } from './magento.ts';
import type { ColumnFinder, RowMender } from './shop.ts';
import { SHOPIFY } from './shopify.ts';
import { WOOCOMMERCE } from './woocommerce.ts';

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
