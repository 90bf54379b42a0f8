// The locks are real ones on the file, each held by a connection of its own.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { SqliteDialect } from '../../src/stores/sql/dialects/sqlite.ts';
import { SqliteThread } from '../../src/stores/sql/dialects/sqlite-thread.ts';
import { forEachStore } from '../support/stores.ts';

function rivalAt(path: string) {
  const rival = new DatabaseSync(path);
  onTestFinished(() => rival.close());
  return rival;
}

forEachStore(
  (kind) => {
    test.for([
      { doing: 'reads', lock: 'BEGIN; SELECT * FROM sqlite_schema' },
      { doing: 'writes', lock: 'BEGIN EXCLUSIVE' },
    ])('creating a catalog waits for another process that $doing the new file', async ({ lock }) => {
      const path = await kind.url();
      const [store, rival] = [await kind.openRaw(path), rivalAt(path)];
      expect(await store.exists()).toBe(false);
      rival.exec(lock);
      // SQLite answers without the event loop, so the first attempt has met the lock by its next turn.
      await Promise.all([store.create(), nextTurn().then(() => rival.exec('COMMIT'))]);
      expect(await store.exists()).toBe(true);
    });

    test('a read that meets a lock on the worker thread counts as busy', async () => {
      const path = await kind.url();
      const [thread, rival] = [new SqliteThread(path), rivalAt(path)];
      onTestFinished(() => thread.close());
      const read = () => thread.query('SELECT name FROM sqlite_schema', []);
      await read();
      rival.exec('BEGIN EXCLUSIVE');
      expect(new SqliteDialect(path).classify(await read().catch((error) => error))).toBe('busy');
      rival.exec('COMMIT');
      expect(await read()).toEqual([]);
    });

    test('calls to a worker thread that has ended fail rather than wait', async () => {
      const thread = new SqliteThread(await kind.url());
      const [closed, underWay] = [thread.close(), thread.query('SELECT 1', [])];
      await expect(underWay).rejects.toThrow('has ended');
      await closed;
      await expect(thread.execute('SELECT 1', [])).rejects.toThrow('has ended');
    });
  },
  ({ id }) => id === 'sqlite',
);
