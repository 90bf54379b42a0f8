/** What Partline is compared with on table storage. */
import assert from 'node:assert/strict';
import { TableClient, type TransactionAction } from '@azure/data-tables';
import { job } from '../job.ts';

export const BATCH_ENTITIES = 100;
/** The emulator slows down as a partition grows. */
const PARTITIONS = 100;
const IN_FLIGHT = 16;

interface Batches {
  url: string;
  batches: number;
  /** The characters in each entity. */
  length: number;
}

export const insertBatches = job(import.meta.url, 'bare batches', async ({ url, batches, length }: Batches, timed) => {
  const settings = url.replace('azure-table:', 'DefaultEndpointsProtocol=http;');
  // One of a catalog's own names, so that the table goes when the store is removed.
  const name = `${/TablePrefix=(\w+)/.exec(url)?.[1]}items`;
  const table = TableClient.fromConnectionString(settings, name, { allowInsecureConnection: true });
  const text = 'x'.repeat(length);

  let next = 0;
  async function send(): Promise<void> {
    for (let batch = next++; batch < batches; batch = next++) {
      const partitionKey = String(batch % PARTITIONS);
      const insert = (at: number): TransactionAction => ['create', { partitionKey, rowKey: `${batch}-${at}`, text }];
      await table.submitTransaction([...Array(BATCH_ENTITIES).keys()].map(insert));
    }
  }
  await timed(async () => {
    await table.createTable();
    await Promise.all(Array.from({ length: IN_FLIGHT }, send));
  });

  let stored = 0;
  for await (const page of table.listEntities({ queryOptions: { select: ['RowKey'] } }).byPage()) stored += page.length;
  assert.equal(stored, batches * BATCH_ENTITIES);
});
