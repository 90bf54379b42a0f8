/**
 * Fences let a writer replace index rows without reading each one first.
 *
 * Every index partition has a *fence*, a row without content. Any batch that may put a newer row over somebody else's
 * also rewrites the fence, which *moves* it to a new ETag. A writer reads the fence before it writes its items. If
 * nobody else has moved it since, no row in the partition can be newer than that writer's own.
 *
 * Once another writer has moved a fence, this one falls back for good to reading that partition's rows. So writers that
 * share a partition gain nothing from fences.
 */
import { ANY_VERSION, type Entity, type Put } from './entity.ts';
import type { AzureTable } from './table.ts';

const MOVED = Symbol('fallen');

/** No other row key begins with this capital. */
function fenceOf(partitionKey: string): Entity {
  return { partitionKey, rowKey: 'Fence' };
}

/** The fences as one writer has seen them. That writer must put an item's rows in the order of their revisions. */
export class Fences {
  readonly #table: AzureTable;
  /** Each fence's ETag, by partition. It is `null` where the partition has no fence yet. */
  readonly #etags = new Map<string, string | null | typeof MOVED>();

  constructor(table: AzureTable) {
    this.#table = table;
  }

  /** Must be called before writing the items whose index rows will go to these partitions. */
  async read(partitions: Iterable<string>): Promise<void> {
    const unread = [...new Set(partitions)].filter((partition) => !this.#etags.has(partition));
    await Promise.all(
      unread.map(async (partition) => {
        const fence = await this.#table.get(fenceOf(partition));
        // Two puts may read a fence at once. The first reading is kept, since only it precedes all of this writer's
        // items.
        if (!this.#etags.has(partition)) this.#etags.set(partition, fence?.etag ?? null);
      }),
    );
  }

  isUnmoved(partition: string): boolean {
    return this.#etags.has(partition) && this.#etags.get(partition) !== MOVED;
  }

  /**
   * Writes one batch together with the fence. Unconditional puts in it succeed only if nobody else has moved the fence.
   */
  async put(puts: readonly Put[]): Promise<boolean> {
    const { partitionKey } = (puts[0] as Put).entity;
    const entity = fenceOf(partitionKey);
    const etag = this.#etags.get(partitionKey);
    if (etag === undefined || etag === MOVED) {
      const isBlind = puts.some((put) => put.etag === ANY_VERSION);
      return !isBlind && (await this.#table.put([{ entity, etag: ANY_VERSION }, ...puts])) !== null;
    }
    const versions = await this.#table.put([{ entity, etag }, ...puts]);
    this.#etags.set(partitionKey, versions?.[0] ?? MOVED);
    return versions !== null;
  }
}
