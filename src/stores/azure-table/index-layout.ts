/**
 * Where an item's index entries are kept. `n` is a hash of the SKU, of the successor, or of a tag's number.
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
import { keyIn, type Tag, type TagRange } from '../../model/search/tags.ts';
import type { IndexEntries, Placement } from '../index-entries.ts';
import type { ListQuery } from '../store.ts';
import type { Address } from './entity.ts';
import { partitionOf, partitionsOf, rangeBetween, rangeOf, SPREAD, shortName, sortKey } from './keys.ts';
import type { Range } from './table.ts';

/** The emulator misreads a batch's row key that begins with a comma, as a number's tag would. */
export const TAG_PREFIX = 'tag!';

/** Everything that decides at which addresses a product's index copies are stored. */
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
    const partitionKey = partitionOf(`category!${shortName(category)}`, key, SPREAD.category);
    const rowKeys = [`sku!${bySku}`, byName, ...warehouses.map((warehouse) => `in!${shortName(warehouse)}!${bySku}`)];
    for (const rowKey of rowKeys) addresses.push({ partitionKey, rowKey });
  }
  for (const warehouse of warehouses) {
    const partitionKey = partitionOf(`warehouse!${shortName(warehouse)}`, key, SPREAD.warehouse);
    addresses.push({ partitionKey, rowKey: `sku!${bySku}` });
    if (type !== null) addresses.push({ partitionKey, rowKey: `type!${shortName(type)}!${bySku}` });
  }
  return addresses;
}

/**
 * Picks the smallest range of index copies that is in the list's order. `null` means that the items must be scanned.
 */
export function copiesFor({
  category,
  type,
  warehouse,
  sort,
}: ListQuery): { partitions: string[]; prefix: string } | null {
  if (category !== undefined) {
    const prefix = sort === 'name' ? 'name!' : warehouse === undefined ? 'sku!' : `in!${shortName(warehouse)}!`;
    return { partitions: partitionsOf(`category!${shortName(category)}`, SPREAD.category), prefix };
  }
  if (sort === 'name') return { partitions: partitionsOf('names', SPREAD.items), prefix: 'name!' };
  if (warehouse === undefined) return null;
  const prefix = type === undefined ? 'sku!' : `type!${shortName(type)}!`;
  return { partitions: partitionsOf(`warehouse!${shortName(warehouse)}`, SPREAD.warehouse), prefix };
}

/** The rows that lead from a successor to the items that link to it. */
export function reverseRows(successor: Key): Range {
  return rangeOf(partitionOf('replaces', successor, SPREAD.items), `${shortName(successor)}!`);
}

export function reverseAddress(key: Key, successor: Key): Address {
  const { partitionKey, from } = reverseRows(successor);
  return { partitionKey, rowKey: from + sortKey(key) };
}

/** The tags of one number share a partition, so that a lookup is one request. Any other range is in all of them. */
export function tagRows({ from, before }: TagRange): Range[] {
  const number = numberIn(from);
  const isOfOneNumber = number !== undefined && before.startsWith(number);
  const partitions = isOfOneNumber ? [partitionOf('tags', number, SPREAD.tags)] : partitionsOf('tags', SPREAD.tags);
  return partitions.map((partition) => rangeBetween(partition, TAG_PREFIX, from, before));
}

export function tagAddress(tag: Tag): Address {
  const partitionKey = partitionOf('tags', numberIn(tag) ?? keyIn(tag), SPREAD.tags);
  return { partitionKey, rowKey: TAG_PREFIX + sortKey(tag) };
}

/** What all tags of the same number begin with. */
function numberIn(tag: Tag): string | undefined {
  return /^#[^!]*!/.exec(tag)?.[0];
}
