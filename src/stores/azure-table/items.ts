/** Items live in hash partitions of their key, each beside the outbox rows of the batches that wrote them. */
import { type Item, stateOf } from '../../model/items/item.ts';
import { decodeItem } from '../../model/items/item-codec.ts';
import { byKey, compareKeys, type Key } from '../../model/keys.ts';
import type { ScanFilter } from '../store.ts';
import { type Address, type Entity, type StoredEntity, textOf, withText } from './entity.ts';
import { partitionOf, partitionsOf, rangeOf, SPREAD, sortKey } from './keys.ts';
import { mergeRanges } from './merge-ranges.ts';
import { getMany } from './multi-get.ts';
import type { AzureTable } from './table.ts';

export const ITEM_PARTITIONS = partitionsOf('items', SPREAD.items);
const ITEM_PREFIX = 'sku!';
const SCAN_PAGE = 500;

/** The ETag that each item was read with, kept for as long as a caller holds the item. */
const etags = new WeakMap<Item, string>();

function itemAddress(key: Key): Address {
  return { partitionKey: partitionOf('items', key, SPREAD.items), rowKey: ITEM_PREFIX + sortKey(key) };
}

/** Encodes a key for the `sku` property. It cannot be recovered from the row key, since long ones are cut short. */
export function keyProperty(key: Key): string {
  return encodeURIComponent(key);
}

export function keyIn(entity: Entity): Key {
  return decodeURIComponent(entity.sku ?? '');
}

export function itemEntity(item: Item, text: string): Entity {
  const { key, revision, id } = item;
  return withText(
    {
      ...itemAddress(key),
      sku: keyProperty(key),
      revision: String(revision),
      productId: String(id ?? ''),
      state: stateOf(item),
    },
    text,
  );
}

export function itemOf(entity: StoredEntity): Item {
  const id = entity.productId ? Number(entity.productId) : null;
  const item = decodeItem(keyIn(entity), Number(entity.revision), id, textOf(entity) ?? '');
  etags.set(item, entity.etag);
  return item;
}

export function etagOf(item: Item): string | undefined {
  return etags.get(item);
}

export async function getItems(table: AzureTable, keys: Iterable<Key>): Promise<Map<Key, Item>> {
  const entities = await getMany(table, [...new Set(keys)].map(itemAddress));
  return new Map(entities.map(itemOf).map((item) => [item.key, item]));
}

/** Every item's entity, in pages and in no useful order. */
export async function* itemEntities(table: AzureTable): AsyncIterable<StoredEntity[]> {
  for await (const page of table.pages(null)) yield page.filter(({ rowKey }) => rowKey.startsWith(ITEM_PREFIX));
}

/** Yields the items from a key on, in key order, in segments of any size. */
export async function* itemsFrom(
  table: AzureTable,
  from: Key,
  pageSize: number,
  filter?: string,
): AsyncIterable<Item[]> {
  const ranges = ITEM_PARTITIONS.map((partition) => ({ ...rangeOf(partition, ITEM_PREFIX, sortKey(from)), filter }));
  for await (const segment of mergeRanges(table, ranges, ITEM_PREFIX, pageSize)) yield segment.map(itemOf).sort(byKey);
}

export async function* scanItems(table: AzureTable, { archived, after = '' }: ScanFilter): AsyncIterable<Item[]> {
  let waiting: Item[] = [];
  for await (const segment of itemsFrom(table, after, SCAN_PAGE, archived ? "state eq 'archived'" : undefined)) {
    waiting = waiting.concat(segment.filter(({ key }) => compareKeys(key, after) > 0));
    while (waiting.length >= SCAN_PAGE) yield waiting.splice(0, SCAN_PAGE);
  }
  if (waiting.length > 0) yield waiting;
}
