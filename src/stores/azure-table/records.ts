/** Records, sequences and the format: one entity each, changed under its ETag. */
import { CONTENDED, LOST, untilWon } from '../contention.ts';
import { knownFormat } from '../format.ts';
import { FORMAT_VERSION, type RecordKind, type RecordRange, type StoredRecord } from '../store.ts';
import { type Address, type Entity, type StoredEntity, textOf, withText } from './entity.ts';
import { rangeOf, sortKey } from './keys.ts';
import type { AzureTable, AzureTables } from './table.ts';

const FORMAT: Address = { partitionKey: 'format', rowKey: 'version' };
const SEQUENCES = 'sequence';

export async function readFormat(table: AzureTable, location: string): Promise<number | null> {
  const format = await table.get(FORMAT, true);
  return format && knownFormat(Number(format.version), location);
}

export function upgradeFormat(table: AzureTable, location: string): Promise<void> {
  return untilWon(CONTENDED, 'the format', async () => {
    const format = await readFormat(table, location);
    if (format === null || format === FORMAT_VERSION) return;
    return (await compareAndSwap(table, { ...FORMAT, version: String(FORMAT_VERSION) }, 'version', format))
      ? undefined
      : LOST;
  });
}

export async function createTables(tables: AzureTables, location: string): Promise<void> {
  if ((await readFormat(tables.records, location)) !== null) return;
  await Promise.all(Object.values(tables).map((table: AzureTable) => table.create()));
  // The version comes last, so a process that dies before it leaves steps that can be repeated.
  await tables.records.put([{ entity: { ...FORMAT, version: String(FORMAT_VERSION) }, etag: null }]);
}

export async function getRecord(table: AzureTable, kind: RecordKind, name: string): Promise<StoredRecord | null> {
  const entity = await table.get({ partitionKey: kind, rowKey: name });
  return entity && recordOf(entity);
}

export async function listRecords(table: AzureTable, kind: RecordKind, range: RecordRange): Promise<StoredRecord[]> {
  return (await table.all(rangeOf(kind, '', range.from), range.limit)).map(recordOf);
}

export async function listRecordNames(table: AzureTable, kind: RecordKind): Promise<string[]> {
  return (await table.all({ ...rangeOf(kind, ''), select: ['RowKey'] })).map(({ rowKey }) => rowKey);
}

export function deleteRecords(table: AzureTable, kind: RecordKind, names: readonly string[]): Promise<void> {
  return table.removeUnconditionally([...new Set(names)].map((rowKey) => ({ partitionKey: kind, rowKey })));
}

export function putRecord(
  table: AzureTable,
  kind: RecordKind,
  { name, revision, text, bytes }: StoredRecord,
): Promise<boolean> {
  const bare = { partitionKey: kind, rowKey: name, revision: String(revision) };
  const entity = bytes
    ? withText({ ...bare, encoding: 'base64' }, Buffer.from(bytes).toString('base64'))
    : withText(bare, text);
  return compareAndSwap(table, entity, 'revision', revision === 1 ? null : revision - 1);
}

export async function getSequence(table: AzureTable, name: string): Promise<number | null> {
  const entity = await table.get(sequenceAddress(name));
  return entity && Number(entity.next);
}

export async function listSequences(table: AzureTable): Promise<{ name: string; next: number }[]> {
  const entities = await table.all(rangeOf(SEQUENCES, ''));
  return entities.map((entity) => ({ name: decodeURIComponent(entity.name ?? ''), next: Number(entity.next) }));
}

/**
 * If a reservation was written but its reply was lost, the retry is refused. The block then counts as lost, and nobody
 * uses its ids.
 */
export function advanceSequence(table: AzureTable, name: string, from: number | null, to: number): Promise<boolean> {
  return compareAndSwap(
    table,
    { ...sequenceAddress(name), name: encodeURIComponent(name), next: String(to) },
    'next',
    from,
  );
}

/** Writes the entity if the stored one has the expected value in that property. `null` expects no stored entity. */
async function compareAndSwap(
  table: AzureTable,
  entity: Entity,
  property: string,
  expected: number | null,
): Promise<boolean> {
  const current = expected === null ? null : await table.get(entity);
  if (expected !== null && current?.[property] !== String(expected)) return false;
  return (await table.put([{ entity, etag: current?.etag ?? null }])) !== null;
}

function sequenceAddress(name: string): Address {
  return { partitionKey: SEQUENCES, rowKey: sortKey(name) };
}

function recordOf(entity: StoredEntity): StoredRecord {
  const record = { name: entity.rowKey, revision: Number(entity.revision), text: textOf(entity) ?? '' };
  return entity.encoding ? { ...record, text: '', bytes: Buffer.from(record.text, 'base64') } : record;
}
