import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { PostgresDialect } from '../../../src/stores/sql/dialects/postgres.ts';
import { PGBOUNCER, pgbouncer } from '../../support/servers/pgbouncer.ts';
import { queryPostgres } from '../../support/servers/postgres.ts';
import { ThrowawayServer } from '../../support/servers/throwaway-server.ts';
import { forEachStore, type TestStore } from '../../support/stores.ts';

const SETTINGS = `SELECT ${['search_path', 'enable_seqscan', 'work_mem', 'plan_cache_mode', 'transaction_read_only']
  .map((name) => `current_setting('${name}')`)
  .join(', ')}`;
const PREPARED = 'SELECT count(*)::int FROM pg_prepared_statements';

function withOptions(url: string, options: string): string {
  return `${url.split('?')[0]}?options=${encodeURIComponent(options)}`;
}

function dialectAt(url: string): PostgresDialect {
  const dialect = new PostgresDialect(url);
  onTestFinished(() => dialect.close());
  return dialect;
}

const ask = (dialect: PostgresDialect, sql: string, ...values: string[]) =>
  dialect.session((session) => session.query(sql, values));

function defineTests(store: TestStore) {
  /** `pooler` names no schema; `pooled` and `direct` name the same empty one. */
  async function startPooler(settings: Record<string, string | number>) {
    const direct = await store.url();
    const server = await ThrowawayServer.start(pgbouncer(direct, settings));
    onTestFinished(() => server.remove());
    const { search, searchParams } = new URL(direct);
    return { direct, pooler: server.url, pooled: server.url + search, options: searchParams.get('options') };
  }

  test('a direct connection keeps its settings and its prepared statements', async () => {
    const dialect = dialectAt(await store.url());
    await ask(dialect, 'SELECT ?::text', 'prepared');
    expect(await ask(dialect, PREPARED)).toEqual([[1]]);
    expect((await ask(dialect, SETTINGS))[0]).toContain('force_generic_plan');
  });

  describe.runIf(PGBOUNCER || process.env.CI)('through PgBouncer', () => {
    test.for<[string, Record<string, string | number>]>([
      ['session mode', {}],
      ['transaction mode', { pool_mode: 'transaction', default_pool_size: 2 }],
      ['a mode that ignores options', { pool_mode: 'transaction', ignore_startup_parameters: 'options' }],
      ['a mode that takes few clients', { pool_mode: 'transaction', max_client_conn: 3 }],
    ])('in %s, two importers fill the schema that the URL names', async ([, settings]) => {
      const { direct, pooled } = await startPooler(settings);
      const catalogs = [await store.open(pooled), await store.open(pooled)];
      const parts = Array.from({ length: 40 }, (_, n) => ({ sku: `P${n}`, successor: n < 39 ? `P${n + 1}` : null }));
      await Promise.all(catalogs.map((catalog, n) => catalog.importRecords(parts, { source: `source${n}` })));
      const answers = await Promise.all(parts.map(({ sku }) => catalogs[0].resolve(sku)));
      expect(answers.map(({ current }) => current)).toEqual(parts.map(() => ['P39']));
      expect(await catalogs[1].check()).toMatchObject({ ok: true });
      expect(await queryPostgres(direct, 'SELECT count(*)::int FROM partline_offers')).toEqual([[80]]);
    });

    test('the schema may come from PGOPTIONS', async () => {
      const { direct, pooler, options } = await startPooler({ pool_mode: 'transaction' });
      vi.stubEnv('PGOPTIONS', options);
      onTestFinished(() => void vi.unstubAllEnvs());
      await (await store.open(pooler)).importRecords([{ sku: 'A' }]);
      expect(await queryPostgres(direct, 'SELECT sku FROM partline_products')).toEqual([['A']]);
    });

    test('statements run under the settings of a direct connection, and the next client finds none', async () => {
      // With one session at the server, the next client gets the very same.
      const { direct, pooler } = await startPooler({ pool_mode: 'transaction', default_pool_size: 1 });
      const untouched = await queryPostgres(pooler, SETTINGS);
      const options = String.raw`-c search_path="it's\ odd",b  --work-mem=1MB -cdefault_transaction_read_only=on`;
      const expected = [[`"it's odd",b`, 'off', '1MB', 'force_generic_plan', 'on']];
      expect(await ask(dialectAt(withOptions(direct, options)), SETTINGS)).toEqual(expected);

      const dialect = dialectAt(withOptions(pooler, options));
      expect(await ask(dialect, SETTINGS)).toEqual(expected);
      expect(await dialect.transaction((session) => session.query(SETTINGS))).toEqual(expected);
      await expect(ask(dialect, 'SELECT 1 FROM missing WHERE 1 = ?', '1')).rejects.toThrow(/missing/);
      await ask(dialect, 'SELECT ?::text', 'not prepared');
      expect(await queryPostgres(pooler, SETTINGS)).toEqual(untouched);
      expect(await queryPostgres(pooler, PREPARED)).toEqual([[0]]);
    });

    test('options that cannot be honoured are refused, never dropped', async () => {
      const { pooler } = await startPooler({ ignore_startup_parameters: 'options' });
      const importWith = async (options: string) =>
        (await store.open(withOptions(pooler, options))).importRecords([{ sku: 'A' }]);
      await expect(importWith('search_path=parts')).rejects.toThrow(/only settings, as in -c name=value/);
      await expect(importWith('-c serch_path=parts')).rejects.toThrow(/serch_path/);
      await expect(importWith('-c search_path=not_there')).rejects.toThrow(/no schema/);
    });
  });
}

forEachStore(defineTests, ({ id }) => id === 'postgres');
