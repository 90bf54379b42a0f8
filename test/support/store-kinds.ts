import { azurite } from './servers/azurite.ts';
import { mariadb, queryMysql } from './servers/mariadb.ts';
import { postgres, queryPostgres } from './servers/postgres.ts';
import type { ServerSoftware } from './servers/software.ts';

export interface StoreKind {
  /** As `PARTLINE_TEST_STORES` names it. */
  id: string;
  name: string;
  /** The share of a heavy test's runs that this store can afford, from 0 to 1. */
  effort: number;
  /** How long an import may keep what it wrote from other readers. */
  groupsCommitsMs?: number;
  /** A store without one is a file. */
  software?: ServerSoftware;
  /** Runs one statement past Partline, as a user's own program would. SQL stores only. */
  query?(url: string, sql: string): Promise<unknown[][]>;
}

async function querySqlite(path: string, sql: string): Promise<unknown[][]> {
  const { DatabaseSync } = await import('@photostructure/sqlite');
  const database = new DatabaseSync(path);
  try {
    const rows = database.prepare(sql).all();
    return rows.map((row) => Object.values(row));
  } finally {
    database.close();
  }
}

const KINDS: StoreKind[] = [
  { id: 'sqlite', name: 'SQLite', effort: 1, groupsCommitsMs: 2000, query: querySqlite },
  { id: 'postgres', name: 'PostgreSQL', effort: 0.1, software: postgres, query: queryPostgres },
  { id: 'mysql', name: 'MySQL', effort: 0.1, software: mariadb, query: queryMysql },
  { id: 'azure', name: 'Azure Table Storage', effort: 0.02, software: azurite },
];

export function chosenKinds(): StoreKind[] {
  const known = KINDS.map(({ id }) => id);
  const chosen = process.env.PARTLINE_TEST_STORES?.match(/[^\s,]+/g) ?? known;
  const unknown = chosen.find((id) => !known.includes(id));
  if (unknown) throw new Error(`PARTLINE_TEST_STORES names "${unknown}"; the stores are ${known.join(', ')}.`);
  return KINDS.filter(({ id }) => chosen.includes(id));
}
