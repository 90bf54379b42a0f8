/**
 * Eventually consistent transactions. Only one partition changes atomically, so a batch of items also inserts an
 * outbox row that names their stale index rows. The row is deleted once those are put right.
 *
 * An outbox row is *open* from that batch until its delete. Anyone may finish an open one, any number of times: index
 * rows only move to higher revisions. What this trades away is isolation: lists lag while a row is open.
 */
import { randomUUID } from 'node:crypto';
import { PartlineError } from '../../model/errors.ts';
import type { Item } from '../../model/items/item.ts';
import type { Key } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { groupBy } from '../group-by.ts';
import type { Write } from '../store.ts';
import {
  type Address,
  BATCH_ENTITIES,
  cutToFit,
  type Entity,
  lengthOf,
  type Put,
  type StoredEntity,
  textOf,
  withText,
} from './entity.ts';
import { Fences } from './fences.ts';
import { type Job, jobOf, rowsOf } from './index-rows.ts';
import { etagOf, getItems, ITEM_PARTITIONS, itemEntity } from './items.ts';
import { rangeOf } from './keys.ts';
import { getMany } from './multi-get.ts';
import { putNewer, type VersionedRow } from './put-newer.ts';
import type { AzureTables } from './table.ts';

const PREFIX = 'outbox!';
/** Leaves room in the batch, and in the outbox row, for one job as long as its item. */
const ITEMS_LENGTH = LIMITS.itemLength;
/** Index rows fill their batches only when many are written together. These bound the memory that they wait in. */
const MOST_WAITING = { rows: 60_000, length: 20_000_000 };

/** A writer gives up on rows that it derived longer ago than this, so tombstones well past it can be purged. */
export const LEASE_MS = 3_600_000;

interface Planned {
  write: Write;
  put: Put;
  job: Job | null;
  rows: VersionedRow[];
}

/** One writer's open outbox rows, and the index rows that will finish them. */
export class Outbox {
  readonly #tables: AzureTables;
  readonly #fences: Fences;
  #flushed = Promise.resolve();
  #open: Address[] = [];
  #rows: VersionedRow[] = [];
  #length = 0;
  #since = Number.POSITIVE_INFINITY;

  constructor(tables: AzureTables) {
    this.#tables = tables;
    this.#fences = new Fences(tables.index);
  }

  /** Compare-and-swap, a batch at a time. */
  async put(writes: readonly Write[]): Promise<Key[]> {
    const startedAt = Date.now();
    const unversioned = writes.filter(({ previous }) => previous && !etagOf(previous));
    const reread = await getItems(
      this.#tables.items,
      unversioned.map(({ item }) => item.key),
    );
    const losers: Key[] = [];
    const planned: Planned[] = [];
    for (const write of writes) {
      const etag = write.previous && (etagOf(write.previous) ?? etagOfSame(write.previous, reread));
      if (etag === undefined) losers.push(write.item.key);
      else planned.push(planOf(write, etag));
    }
    const replacing = planned.flatMap(({ rows }) => rows.filter((row) => !row.isLikelyNew && !row.isDeleted));
    await this.#fences.read(replacing.map(({ address }) => address.partitionKey));
    const batches = [...groupBy(planned, ({ put }) => put.entity.partitionKey).values()].flatMap((partition) =>
      cutToFit(partition, [BATCH_ENTITIES - 1, ITEMS_LENGTH], ({ put, job }) => [
        1,
        Math.max(lengthOf(put.entity), JSON.stringify(job).length),
      ]),
    );
    const lost = await Promise.all(batches.map((batch) => this.#putBatch(batch, startedAt)));
    if (this.#isFull()) await this.flush();
    return losers.concat(...lost);
  }

  /** Takes over every open row, whoever wrote it, and finishes it from the items as they are now. */
  async recover(): Promise<void> {
    const { items } = this.#tables;
    const firstPages = await Promise.all(ITEM_PARTITIONS.map((partition) => items.page(rangeOf(partition, PREFIX), 1)));
    for (const [at, { entities, next }] of firstPages.entries()) {
      if (entities.length === 0 && next === undefined) continue;
      for await (const page of items.pages(rangeOf(ITEM_PARTITIONS[at] as string, PREFIX))) {
        for (const row of page) await this.#takeOver(row);
      }
    }
    await this.flush();
  }

  /** One after the other, and none after a failure, so that no row overtakes an older one behind the same fence. */
  flush(): Promise<void> {
    const [open, rows, since] = [this.#open, this.#rows, this.#since];
    [this.#open, this.#rows, this.#length, this.#since] = [[], [], 0, Number.POSITIVE_INFINITY];
    this.#flushed = this.#flushed.then(() => this.#finish(open, rows, since));
    return this.#flushed;
  }

  /** If the process dies in here, the outbox rows are still open. */
  async #finish(open: readonly Address[], rows: readonly VersionedRow[], since: number): Promise<void> {
    const beforeWrite = (): void => {
      if (Date.now() - since > LEASE_MS)
        throw new PartlineError('CONTENTION', 'The process was paused for over an hour; run it again.');
    };
    const kept = rows.filter(({ isDeleted }) => !isDeleted);
    await putNewer(this.#tables.index, kept, { fences: this.#fences, beforeWrite });
    const deleted = new Map(rows.flatMap(({ isDeleted, address }) => (isDeleted ? [[address.rowKey, address]] : [])));
    await this.#tables.index.removeConstant([...deleted.values()]);
    await this.#tables.items.removeConstant(open);
  }

  async #putBatch(batch: readonly Planned[], startedAt: number): Promise<Key[]> {
    const puts = batch.map(({ put }) => put);
    const jobs = batch.flatMap(({ job }) => job ?? []);
    const address = { partitionKey: (puts[0] as Put).entity.partitionKey, rowKey: PREFIX + randomUUID() };
    if (jobs.length > 0) puts.push({ entity: withText({ ...address } as Entity, JSON.stringify(jobs)), etag: null });
    if (!(await this.#tables.items.put(puts))) {
      // A retry of a batch that landed is refused like a loser. The outbox row's random name tells them apart.
      const hasLanded = jobs.length > 0 && (await this.#tables.items.get(address)) !== null;
      if (!hasLanded) return this.#putWithoutLosers(batch, startedAt);
    }
    const rows = batch.flatMap((planned) => planned.rows);
    if (jobs.length > 0) this.#add(address, rows, startedAt);
    return [];
  }

  /** One loser fails its whole batch, and the reply does not always name it. */
  async #putWithoutLosers(batch: readonly Planned[], startedAt: number): Promise<Key[]> {
    const stored = await getMany(
      this.#tables.items,
      batch.map(({ put }) => put.entity),
    );
    const etags = new Map(stored.map(({ rowKey, etag }) => [rowKey, etag]));
    const stillHolds = ({ put }: Planned): boolean => (etags.get(put.entity.rowKey) ?? null) === put.etag;
    const keysOf = (some: readonly Planned[]): Key[] => some.map(({ write }) => write.item.key);
    const rest = batch.filter(stillHolds);
    if (rest.length === 0 || rest.length === batch.length) return keysOf(batch);
    return keysOf(batch.filter((planned) => !stillHolds(planned))).concat(await this.#putBatch(rest, startedAt));
  }

  async #takeOver(row: StoredEntity): Promise<void> {
    const readAt = Date.now();
    const jobs: Job[] = JSON.parse(textOf(row) ?? '[]');
    const items = await getItems(
      this.#tables.items,
      jobs.map(({ key }) => key),
    );
    const rows = jobs.flatMap((job) => (items.has(job.key) ? rowsOf(job, items.get(job.key) as Item) : []));
    this.#add({ partitionKey: row.partitionKey, rowKey: row.rowKey }, rows, readAt);
    if (this.#isFull()) await this.flush();
  }

  #add(address: Address, rows: readonly VersionedRow[], derivedAt: number): void {
    this.#open.push(address);
    this.#since = Math.min(this.#since, derivedAt);
    for (const row of rows) {
      this.#rows.push(row);
      this.#length += row.text?.length ?? 0;
    }
  }

  #isFull(): boolean {
    const isOld = Date.now() - this.#since > LEASE_MS / 60;
    return isOld || this.#rows.length >= MOST_WAITING.rows || this.#length >= MOST_WAITING.length;
  }
}

function planOf(write: Write, etag: string | null): Planned {
  const job = jobOf(write);
  const put = { entity: itemEntity(write.item, write.text), etag };
  return { write, put, job, rows: job ? rowsOf(job, write.item) : [] };
}

function etagOfSame(previous: Item, stored: Map<Key, Item>): string | undefined {
  const item = stored.get(previous.key);
  return item?.revision === previous.revision ? etagOf(item) : undefined;
}
