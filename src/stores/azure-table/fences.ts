/**
 * Spares a writer the reading of each index row before it replaces it. Every batch that may hold a newer row than
 * somebody else's also rewrites its partition's *fence*, a row without content. So a writer that has read the fence
 * before it wrote its items, and finds it unmoved, knows that no row there is newer than its own.
 *
 * To one writer a fence is *unread*, *standing* or *fallen*. A fallen one stays so, and its rows are read one by one.
 * What this trades away: writers that share a partition fell each other's fences, and gain nothing.
 */
import { ANY_VERSION, type Entity, type Put } from './entity.ts';
import type { AzureTable } from './table.ts';

const FALLEN = Symbol('fallen');

/** No other row key begins with this capital. */
function fenceOf(partitionKey: string): Entity {
  return { partitionKey, rowKey: 'Fence' };
}

/** One writer's. It must put the rows of an item in the order of their revisions. */
export class Fences {
  readonly #table: AzureTable;
  /** `null` where the partition has no fence yet. */
  readonly #etags = new Map<string, string | null | typeof FALLEN>();

  constructor(table: AzureTable) {
    this.#table = table;
  }

  /** To be called before the items are written whose rows are to go there. */
  async read(partitions: Iterable<string>): Promise<void> {
    const unread = [...new Set(partitions)].filter((partition) => !this.#etags.has(partition));
    await Promise.all(
      unread.map(async (partition) => {
        const fence = await this.#table.get(fenceOf(partition));
        // Only the first reading is from before all of this writer's items.
        if (!this.#etags.has(partition)) this.#etags.set(partition, fence?.etag ?? null);
      }),
    );
  }

  isStanding(partition: string): boolean {
    return this.#etags.has(partition) && this.#etags.get(partition) !== FALLEN;
  }

  /** One batch, which moves the fence. Rows that replace any version land only where that has stood until now. */
  async put(puts: readonly Put[]): Promise<boolean> {
    const { partitionKey } = (puts[0] as Put).entity;
    const entity = fenceOf(partitionKey);
    const etag = this.#etags.get(partitionKey);
    if (etag === undefined || etag === FALLEN) {
      const isBlind = puts.some((put) => put.etag === ANY_VERSION);
      return !isBlind && (await this.#table.put([{ entity, etag: ANY_VERSION }, ...puts])) !== null;
    }
    const versions = await this.#table.put([{ entity, etag }, ...puts]);
    this.#etags.set(partitionKey, versions?.[0] ?? FALLEN);
    return versions !== null;
  }
}
