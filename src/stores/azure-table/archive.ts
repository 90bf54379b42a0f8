import type { ArchivedCopy } from '../store.ts';
import { type Address, textOf } from './entity.ts';
import { keyIn } from './items.ts';
import { partitionOf, SPREAD, sortKey } from './keys.ts';
import { getMany } from './multi-get.ts';
import { putNewer } from './put-newer.ts';
import type { AzureTable } from './table.ts';

export async function getCopies(table: AzureTable, keys: readonly string[]): Promise<ArchivedCopy[]> {
  const entities = await getMany(table, keys.map(addressOf));
  return entities.map((entity) => ({
    key: keyIn(entity),
    revision: Number(entity.revision),
    text: textOf(entity) ?? '',
  }));
}

export function putCopies(table: AzureTable, copies: readonly ArchivedCopy[]): Promise<void> {
  return putNewer(
    table,
    copies.map((copy) => ({ ...copy, address: addressOf(copy.key), isLikelyNew: true })),
  );
}

function addressOf(key: string): Address {
  return { partitionKey: partitionOf('archive', key, SPREAD.items), rowKey: sortKey(key) };
}
