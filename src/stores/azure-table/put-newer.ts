import type { Key } from '../../model/keys.ts';
import { CONTENDED, LOST, untilWon } from '../contention.ts';
import { groupBy } from '../group-by.ts';
import {
  type Address,
  BATCH_ENTITIES,
  BATCH_LENGTH,
  cutToFit,
  type Entity,
  lengthOf,
  type Put,
  type Size,
  withText,
} from './entity.ts';
import { keyProperty } from './items.ts';
import { getMany } from './multi-get.ts';
import type { AzureTable } from './table.ts';

/** A row that is derived from one revision of an item. */
export interface VersionedRow {
  address: Address;
  key: Key;
  revision: number;
  /** `null` for a tombstone, which keeps a paused writer from putting an older row back. */
  text: string | null;
  /** Worth inserting without a read first. */
  isLikelyNew: boolean;
  /** In place of a tombstone: it never comes back, and does no harm where a paused writer puts it back. */
  isDeleted?: boolean;
}

/** Only rows that are not tombstones pass. */
export const IS_LIVE = "state eq 'live'";

const BATCH: Size = [BATCH_ENTITIES, BATCH_LENGTH];
const PARTITIONS_AT_ONCE = 16;

export function entityOf({ address, key, revision, text }: VersionedRow): Entity {
  const { partitionKey, rowKey } = address;
  const entity = {
    partitionKey,
    rowKey,
    sku: keyProperty(key),
    revision: String(revision),
    state: text === null ? 'gone' : 'live',
  };
  return withText(entity, text ?? '');
}

/** Puts each row unless the stored one has the same revision or a later one. `beforeWrite` may throw to call it off. */
export async function putNewer(
  table: AzureTable,
  rows: Iterable<VersionedRow>,
  beforeWrite?: () => void,
): Promise<void> {
  const partitions = groupBy(rows, ({ address }) => address.partitionKey).values();
  const work = async (): Promise<void> => {
    for (const partition of partitions) await putPartition(table, partition, beforeWrite);
  };
  await Promise.all(Array.from({ length: PARTITIONS_AT_ONCE }, work));
}

async function putPartition(table: AzureTable, rows: readonly VersionedRow[], beforeWrite?: () => void): Promise<void> {
  const pending = new Map<string, VersionedRow>();
  for (const row of rows) {
    if (row.revision >= (pending.get(row.address.rowKey)?.revision ?? 0)) pending.set(row.address.rowKey, row);
  }
  let hasLost = false;
  await untilWon(CONTENDED, 'the same index rows', async () => {
    const doubtful = [...pending.values()].filter(({ isLikelyNew }) => hasLost || !isLikelyNew);
    const found = await getMany(
      table,
      doubtful.map(({ address }) => address),
    );
    const stored = new Map(found.map((entity) => [entity.rowKey, entity]));
    const puts: Put[] = [];
    for (const [rowKey, row] of pending) {
      const held = stored.get(rowKey);
      if (held && Number(held.revision) >= row.revision) pending.delete(rowKey);
      else puts.push({ entity: entityOf(row), etag: held?.etag ?? null });
    }
    for (const batch of inBatches(puts)) {
      beforeWrite?.();
      if (await table.put(batch)) for (const { entity } of batch) pending.delete(entity.rowKey);
    }
    hasLost = pending.size > 0;
    return hasLost ? LOST : undefined;
  });
}

/** The copies of one product stay in one batch, and so change together, unless they alone are too many for one. */
function inBatches(puts: readonly Put[]): Put[][] {
  const sizeOf = (some: readonly Put[]): Size => [
    some.length,
    some.reduce((sum, { entity }) => sum + lengthOf(entity), 0),
  ];
  const products = [...groupBy(puts, ({ entity }) => entity.sku as string).values()];
  const units = products.flatMap((copies) => cutToFit(copies, BATCH, (put) => sizeOf([put])));
  return cutToFit(units, BATCH, sizeOf).map((batch) => batch.flat());
}
