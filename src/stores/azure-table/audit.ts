/**
 * Compares the index table with the items. Two scans sum up checksums by a hash of the SKU, so a sound store costs no
 * point read and no memory. Only SKUs whose sums differ are then looked at one by one.
 */
import { createHash } from 'node:crypto';
import type { Item } from '../../model/items/item.ts';
import { bucketOf, type Key } from '../../model/keys.ts';
import { isOfStep } from '../../model/search/tags.ts';
import { groupBy } from '../group-by.ts';
import type { Finding } from '../store.ts';
import { type Address, cutEvery, type Entity, textOf } from './entity.ts';
import { Fences } from './fences.ts';
import { TAG_PREFIX } from './index-layout.ts';
import { allRowsOf } from './index-rows.ts';
import { getItems, itemEntities, itemOf, keyIn } from './items.ts';
import { getMany } from './multi-get.ts';
import { LEASE_MS } from './outbox.ts';
import { entityOf } from './put-newer.ts';
import type { AzureTables } from './table.ts';

const BUCKETS = 4096;
const BUCKETS_AT_ONCE = 512;
const SKUS_AT_ONCE = 200;
/** No writer still holds a row from before such a tombstone, whatever the clocks' skew. */
const TOMBSTONE_LIFE_MS = 24 * LEASE_MS;

export async function* audit(tables: AzureTables, repair: boolean): AsyncIterable<Finding[]> {
  const sums = new Array<number>(BUCKETS).fill(0);
  const toggle = (row: Entity): void => {
    const bucket = bucketOf(keyIn(row), BUCKETS);
    const checksum = createHash('sha256')
      .update(`${nameOf(row)} ${textOf(row)}`)
      .digest()
      .readInt32LE();
    sums[bucket] = (sums[bucket] as number) ^ checksum;
  };
  const unreadable = new Set<Key>();
  for await (const page of itemEntities(tables.items)) {
    const findings: Finding[] = [];
    for (const entity of page) {
      try {
        allRowsOf(itemOf(entity)).map(entityOf).forEach(toggle);
      } catch {
        unreadable.add(keyIn(entity));
        findings.push({ key: keyIn(entity), message: 'its stored facts cannot be read', repaired: false });
      }
    }
    yield findings;
  }
  for await (const page of tables.index.pages(null)) {
    page.filter(isLive).forEach(toggle);
    // Old fences go with the tombstones, and are as safe to lose.
    const expired = page.filter((row) => !isLive(row) && Date.now() - Date.parse(row.timestamp) > TOMBSTONE_LIFE_MS);
    if (repair) await Promise.all(expired.map((row) => tables.index.removeVersion(row)));
    yield [];
  }

  const differing = [...sums.keys()].filter((bucket) => sums[bucket] !== 0);
  for (const buckets of cutEvery(differing, BUCKETS_AT_ONCE)) {
    const suspects = [...(await suspectsIn(tables, new Set(buckets)))].filter(([key]) => !unreadable.has(key));
    for (const some of cutEvery(suspects, SKUS_AT_ONCE)) yield await examine(tables, new Map(some), repair);
  }
}

/** Every SKU in some buckets, with the addresses of the live rows that claim to be its own. */
async function suspectsIn(tables: AzureTables, buckets: Set<number>): Promise<Map<Key, Address[]>> {
  const suspects = new Map<Key, Address[]>();
  const isSuspect = (entity: Entity): boolean => buckets.has(bucketOf(keyIn(entity), BUCKETS));
  for await (const page of itemEntities(tables.items))
    for (const entity of page.filter(isSuspect)) suspects.set(keyIn(entity), []);
  for await (const page of tables.index.pages(null)) {
    for (const row of page.filter(isLive).filter(isSuspect)) {
      const addresses = suspects.get(keyIn(row)) ?? [];
      addresses.push({ partitionKey: row.partitionKey, rowKey: row.rowKey });
      suspects.set(keyIn(row), addresses);
    }
  }
  return suspects;
}

async function examine(tables: AzureTables, suspects: Map<Key, Address[]>, repair: boolean): Promise<Finding[]> {
  const items = await getItems(tables.items, suspects.keys());
  const expected = new Map<string, Entity>();
  for (const [key, addresses] of suspects) {
    const revision = items.get(key)?.revision ?? 0;
    for (const address of addresses)
      expected.set(nameOf(address), entityOf({ address, key, revision, text: null, isLikelyNew: false }));
  }
  for (const row of [...items.values()].flatMap(allRowsOf)) expected.set(nameOf(row.address), entityOf(row));
  const stored = new Map((await getMany(tables.index, [...expected.values()])).map((row) => [nameOf(row), row]));
  const wrong = [...expected].filter(([name, row]) => textOf(row) !== textOf(stored.get(name) ?? ({} as Entity)));

  // An item that has not moved since before its rows were read makes it safe to overwrite those versions of them.
  const wrongByKey = groupBy(wrong, ([, row]) => keyIn(row));
  const itemsNow = await getItems(tables.items, wrongByKey.keys());
  const findings: Finding[] = [];
  for (const [key, rows] of wrongByKey) {
    if (!sameRevision(items.get(key), itemsNow.get(key))) continue;
    const mend = ([name, entity]: [string, Entity]): Promise<boolean> =>
      new Fences(tables.index).put([{ entity, etag: stored.get(name)?.etag ?? null }]);
    const repaired = repair && (await Promise.all(rows.map(mend))).every(Boolean);
    const isHarmless = ([name, row]: [string, Entity]): boolean =>
      !isLive(row) && isStepRow(stored.get(name) as Entity);
    if (rows.every(isHarmless)) continue;
    findings.push({
      key,
      message: `${rows.length} of its index rows are stale or missing, or still being written`,
      repaired,
    });
  }
  return findings;
}

/** These are deleted without a tombstone, so a slow writer may leave one behind. */
function isStepRow(row: Entity): boolean {
  return row.rowKey.startsWith(TAG_PREFIX) && isOfStep(JSON.parse(textOf(row) as string));
}

function sameRevision(a: Item | undefined, b: Item | undefined): boolean {
  return a?.revision === b?.revision;
}

function isLive({ state }: Entity): boolean {
  return state === 'live';
}

function nameOf({ partitionKey, rowKey }: Address): string {
  return `${partitionKey} ${rowKey}`;
}
