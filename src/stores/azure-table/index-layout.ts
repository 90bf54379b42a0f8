/**
 * Where an item's index entries are kept. `n` is a hash of the SKU, of the successor, or of the tag's start.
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
 * | `tags!n`                  | `tag!<tag>`                   |
 * | any of these              | `Fence`                       |
 */
import type { Key } from '../../model/keys.ts';
import type { Tag, TagRange } from '../../model/search/tags.ts';
import type { IndexEntries, Placement } from '../index-entries.ts';
import type { ListQuery } from '../store.ts';
import type { Address } from './entity.ts';
import { partitionOf, partitionsOf, rangeBetween, rangeOf, SPREAD, sortKey, token } from './keys.ts';
import type { Range } from './table.ts';

/** The emulator misreads a batch's row key that begins with a comma, as a number's tag would. */
export const TAG_PREFIX = 'tag!';

/** All that decides where a product's copies are. */
export interface CopyPlacement extends Placement {
  warehouses: Key[];
}

export function copyPlacementOf({ placement, stock }: IndexEntries): CopyPlacement | null {
  return placement && { ...placement, warehouses: stock.filter(({ value }) => value > 0).map(({ key }) => key) };
}

export function copyAddresses(key: Key, placement: CopyPlacement | null): Address[] {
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

/** The rows that lead from a successor to the items that link to it. */
export function reverseRows(successor: Key): Range {
  return rangeOf(partitionOf('replaces', successor, SPREAD.items), `${token(successor)}!`);
}

export function reverseAddress(key: Key, successor: Key): Address {
  const { partitionKey, from } = reverseRows(successor);
  return { partitionKey, rowKey: from + sortKey(key) };
}

export function tagRows({ from, before }: TagRange): Range {
  return rangeBetween(tagPartition(from), TAG_PREFIX, from, before);
}

export function tagAddress(tag: Tag): Address {
  return { partitionKey: tagPartition(tag), rowKey: TAG_PREFIX + sortKey(tag) };
}

/** All tags of a range begin with the same two characters, so one request reads it. */
function tagPartition(tag: Tag): string {
  return partitionOf('tags', tag.slice(0, 2), SPREAD.items);
}
