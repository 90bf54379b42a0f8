import { invalidOption } from '../../model/errors.ts';
import type { Item } from '../../model/items/item.ts';
import { type Key, keyOf } from '../../model/keys.ts';
import { isOneTypoFrom, plainLetters } from '../../model/search/words.ts';
import { isStorable } from '../../model/text.ts';
import { dayAt } from '../../model/time.ts';
import type { Store } from '../../stores/store.ts';
import type { Services } from '../services.ts';

const MOST_NAMED = 8;

/**
 * Caches the warehouses' names. Every change of stock goes through the journal, so they are valid until its version
 * changes.
 */
const lastRead = new WeakMap<Store, { version: number; names: string[] }>();

/**
 * Refuses a warehouse that no product has a figure for, since everything would look sold out there. The items at hand
 * or an index nearly always show that it exists; only otherwise is all stock read.
 */
export async function checkWarehouse(services: Services, name: string, atHand: readonly Item[]): Promise<void> {
  const warehouse = keyOf(name);
  if (atHand.some(({ view }) => view.stock.some(({ key }) => key === warehouse))) return;
  if (
    isStorable(name) &&
    (await services.store.list({ warehouse, day: dayAt(undefined), sort: 'sku', limit: 1 })).length > 0
  )
    return;
  const known = await warehousesOf(services);
  if (known.some((other) => keyOf(other) === warehouse)) return;
  throw invalidOption('warehouse', `${name}: no such warehouse; ${wayOut(warehouse, known)}`);
}

async function warehousesOf({ store, journal }: Services): Promise<string[]> {
  const { version } = await journal.read();
  const last = lastRead.get(store);
  if (last?.version === version) return last.names;
  const names = await store.warehouses();
  lastRead.set(store, { version, names });
  return names;
}

function wayOut(warehouse: Key, known: readonly string[]): string {
  const typed = plainLetters(warehouse);
  const near = known.filter((name) => plainLetters(name) === typed || isOneTypoFrom(plainLetters(name), typed));
  if (near.length > 0) return `${near.slice(0, MOST_NAMED).join(' or ')}?`;
  if (known.length === 0) return 'the catalog has no stock figures.';
  return `the catalog has ${known.slice(0, MOST_NAMED).join(', ')}${known.length > MOST_NAMED ? ' and more' : ''}.`;
}
