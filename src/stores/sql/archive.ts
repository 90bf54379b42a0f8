import { byKey } from '../../model/keys.ts';
import { CONTENDED, LOST, untilWon } from '../contention.ts';
import type { ArchivedCopy } from '../store.ts';
import type { Database } from './database.ts';
import type { SqlRow } from './dialect.ts';
import { lockRevisions } from './put-items.ts';
import { ARCHIVE } from './tables.ts';

export async function getCopies(database: Database, keys: readonly string[]): Promise<ArchivedCopy[]> {
  if (keys.length === 0) return [];
  const sql = `SELECT sku_key, revision, facts FROM ${ARCHIVE.name} WHERE ${database.syntax.isAmong('sku_key')}`;
  return (await database.query(sql, [keys])).map((row) => ({
    key: row[0] as string,
    revision: Number(row[1]),
    text: row[2] as string,
  }));
}

export async function putCopies(database: Database, copies: readonly ArchivedCopy[]): Promise<void> {
  if (copies.length === 0) return;
  const attempt = (): Promise<void> =>
    database.transaction(async (session) => {
      const stored = await lockRevisions(
        session,
        database.syntax,
        ARCHIVE,
        copies.map(({ key }) => key),
      );
      const [inserted, updated]: [SqlRow[], SqlRow[]] = [[], []];
      for (const { key, revision, text } of copies.toSorted(byKey)) {
        if (revision > (stored.get(key) ?? 0)) (stored.has(key) ? updated : inserted).push([key, revision, text]);
      }
      await session.apply([
        { kind: 'insert', table: ARCHIVE, rows: inserted },
        { kind: 'update', table: ARCHIVE, rows: updated },
      ]);
    });
  await untilWon(CONTENDED, 'the archive', () => database.unless('duplicate', LOST, attempt()));
}
