import type { StoredEntity } from './entity.ts';
import { SORTED_LENGTH } from './keys.ts';
import { LARGEST_PAGE, type Range, type Table } from './table.ts';

interface Reader {
  range: Range;
  unread: StoredEntity[];
  pageSize: number;
  next: string | undefined;
  isDone: boolean;
}

/**
 * Reads one prefix in several partitions as if it were one range. Each run that it yields sorts before the next one;
 * the caller sorts within a run, and so also puts right the rows whose keys were cut short.
 */
export async function* mergeRanges(
  table: Table,
  ranges: readonly Range[],
  prefix: string,
  firstPageSize: number,
): AsyncIterable<StoredEntity[]> {
  const rankOf = (entity: StoredEntity | undefined): string =>
    entity?.rowKey.slice(0, prefix.length + SORTED_LENGTH) ?? '';
  const readers = ranges.map(
    (range): Reader => ({ range, unread: [], pageSize: firstPageSize, next: undefined, isDone: false }),
  );
  for (let behind = readers; behind.length > 0; ) {
    await Promise.all(behind.map((reader) => readPage(table, reader)));
    const open = readers.filter(({ isDone }) => !isDone);
    // No page that is still to come holds anything before this.
    const [horizon] = open.map(({ unread }) => rankOf(unread.at(-1))).sort();
    const run = readers.flatMap(({ unread }) => {
      const beyond = horizon === undefined ? -1 : unread.findIndex((entity) => rankOf(entity) >= horizon);
      return unread.splice(0, beyond < 0 ? unread.length : beyond);
    });
    if (run.length > 0) yield run;
    behind = open.filter(({ unread }) => rankOf(unread.at(-1)) === horizon);
  }
}

async function readPage(table: Table, reader: Reader): Promise<void> {
  const { entities, next } = await table.page(reader.range, reader.pageSize, reader.next);
  reader.unread.push(...entities);
  reader.next = next;
  reader.isDone = next === undefined;
  reader.pageSize = Math.min(2 * reader.pageSize, LARGEST_PAGE / 2);
}
