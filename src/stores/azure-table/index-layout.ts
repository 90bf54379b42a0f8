/**
 * Where the copies of a product, and its reverse links, are kept. `n` is a hash of the SKU, or of the successor.
 *
 * | PartitionKey              | RowKey                        |
 * |---------------------------|-------------------------------|
 * | `category!<category>!n`   | `sku!<sku>`                   |
 * |                           | `name!<name>!<sku>`           |
 * |                           | `in!<warehouse>!<sku>`        |
 * | `warehouse!<warehouse>!n` | `sku!<sku>`                   |
 * |                           | `type!<type>!<sku>`           |
 * | `names!n`                 | `name!<name>!<sku>`           |
 * | `replaces!n`              | `<successor>!<sku>`           |
 * | `similar!n`               | `<loose key>!<sku>`           |
 */
import { type Item, isListed } from '../../model/item.ts';
import { type Key, keyOf, looseKeyOf, nameKeyOf } from '../../model/keys.ts';
import type { ListQuery } from '../store.ts';
import type { Address } from './entity.ts';
import { partitionOf, partitionsOf, rangeOf, SPREAD, sortKey, token } from './keys.ts';
import type { Range } from './table.ts';

/** All that decides where a product's copies are. */
export interface Placement {
  category: Key | null;
  type: Key | null;
  name: Key;
  warehouses: Key[];
}

export function placementOf(item: Item): Placement | null {
  const { category, type, name, stock } = item.view;
  if (!isListed(item)) return null;
  return {
    category: category && keyOf(category),
    type: type && keyOf(type),
    name: nameKeyOf(name),
    warehouses: stock.filter(({ value }) => value > 0).map(({ key }) => key),
  };
}

export function copyAddresses(key: Key, placement: Placement | null): Address[] {
  if (!placement) return [];
  const { category, type, name, warehouses } = placement;
  const [bySku, byName] = [sortKey(key), `name!${sortKey(name, key)}`];
  const addresses = [{ partitionKey: partitionOf('names', key, SPREAD.items), rowKey: byName }];
  if (category !== null) {
    const partitionKey = partitionOf(`category!${token(category)}`, key, SPREAD.category);
    const rowKeys = [`sku!${bySku}`, byName, ...warehouses.map((warehouse) => `in!${token(warehouse)}!${bySku}`)];
    for (const rowKey of rowKeys) addresses.push({ partitionKey, rowKey });
  }
  for (const warehouse of warehouses) {
    const partitionKey = partitionOf(`warehouse!${token(warehouse)}`, key, SPREAD.warehouse);
    addresses.push({ partitionKey, rowKey: `sku!${bySku}` });
    if (type !== null) addresses.push({ partitionKey, rowKey: `type!${token(type)}!${bySku}` });
  }
  return addresses;
}

/** The narrowest copies that are in a list's order; `null` where that is the items themselves. */
export function copiesFor({
  category,
  type,
  warehouse,
  sort,
}: ListQuery): { partitions: string[]; prefix: string } | null {
  if (category !== undefined) {
    const prefix = sort === 'name' ? 'name!' : warehouse === undefined ? 'sku!' : `in!${token(warehouse)}!`;
    return { partitions: partitionsOf(`category!${token(category)}`, SPREAD.category), prefix };
  }
  if (sort === 'name') return { partitions: partitionsOf('names', SPREAD.items), prefix: 'name!' };
  if (warehouse === undefined) return null;
  const prefix = type === undefined ? 'sku!' : `type!${token(type)}!`;
  return { partitions: partitionsOf(`warehouse!${token(warehouse)}`, SPREAD.warehouse), prefix };
}

export function successorsOf(item: Item): Key[] {
  return [...new Set(item.view.links.map(({ key }) => key))];
}

export function reverseAddresses(key: Key, successors: readonly Key[]): Address[] {
  return successors.map((successor) => pointer(reverseRange(successor), key));
}

export function reverseRange(successor: Key): Range {
  return rangeOf(partitionOf('replaces', successor, SPREAD.items), `${token(successor)}!`);
}

export function similarAddresses(key: Key): Address[] {
  const looseKey = looseKeyOf(key);
  return looseKey === key ? [] : [pointer(similarRange(looseKey), key)];
}

export function similarRange(looseKey: Key): Range {
  return rangeOf(partitionOf('similar', looseKey, SPREAD.items), `${token(looseKey)}!`);
}

function pointer({ partitionKey, from }: Range, key: Key): Address {
  return { partitionKey, rowKey: from + sortKey(key) };
}
