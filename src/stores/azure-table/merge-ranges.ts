import type { StoredEntity } from './entity.ts';
import { SORTED_LENGTH } from './keys.ts';
import { type AzureTable, LARGEST_PAGE, type Range } from './table.ts';

interface Cursor {
  range: Range;
  unread: StoredEntity[];
  pageSize: number;
  next: string | undefined;
  isDone: boolean;
}

/**
 * Reads one prefix in several partitions as if it were one range. Each stretch that it yields sorts before the next one;
 * the caller sorts within a stretch, and so also puts right the rows whose keys were cut short.
 */
export async function* mergeRanges(
  table: AzureTable,
  ranges: readonly Range[],
  prefix: string,
  firstPageSize: number,
): AsyncIterable<StoredEntity[]> {
  const rankOf = (entity: StoredEntity | undefined): string =>
    entity?.rowKey.slice(0, prefix.length + SORTED_LENGTH) ?? '';
  const cursors = ranges.map(
    (range): Cursor => ({ range, unread: [], pageSize: firstPageSize, next: undefined, isDone: false }),
  );
  for (let behind = cursors; behind.length > 0; ) {
    await Promise.all(behind.map((cursor) => readPage(table, cursor)));
    const open = cursors.filter(({ isDone }) => !isDone);
    // No page that is still to come holds anything before this.
    const [horizon] = open.map(({ unread }) => rankOf(unread.at(-1))).sort();
    const stretch = cursors.flatMap(({ unread }) => {
      const beyond = horizon === undefined ? -1 : unread.findIndex((entity) => rankOf(entity) >= horizon);
      return unread.splice(0, beyond < 0 ? unread.length : beyond);
    });
    if (stretch.length > 0) yield stretch;
    behind = open.filter(({ unread }) => rankOf(unread.at(-1)) === horizon);
  }
}

async function readPage(table: AzureTable, cursor: Cursor): Promise<void> {
  const { entities, next } = await table.page(cursor.range, cursor.pageSize, cursor.next);
  cursor.unread.push(...entities);
  cursor.next = next;
  cursor.isDone = next === undefined;
  cursor.pageSize = Math.min(2 * cursor.pageSize, LARGEST_PAGE / 2);
}
