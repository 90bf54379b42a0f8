/** What differs between SQL databases. Statements are written once, with `?` for each parameter. */

export type SqlValue = string | number | null;
export type SqlRow = SqlValue[];
/** A list of keys goes with `Syntax.isAmong`. */
export type Parameter = SqlValue | readonly string[];

export type ColumnType = 'key' | 'tag' | 'text' | 'integer' | 'real';

interface Index {
  readonly columns: string;
  /** The only rows that it needs to hold. */
  readonly where?: string;
}

export interface SqlTable {
  readonly name: string;
  readonly columns: Readonly<Record<string, ColumnType>>;
  readonly primaryKey: string;
  readonly indexes: Readonly<Record<string, Index>>;
  /** Its rows are little more than their key. */
  readonly isNarrow: boolean;
}

export interface Syntax {
  /** Keys and tags compare byte for byte. */
  readonly types: Readonly<Record<ColumnType, string>>;
  tableOptions(table: SqlTable): string;
  /** Whether an index may leave rows out. */
  readonly hasPartialIndexes: boolean;
  readonly hasLateralJoins: boolean;
  /** The day in UTC, comparable with a key. */
  readonly today: string;
  /** A query for the names of a table's columns, with the table's name as its parameter. */
  readonly columnsOfTable: string;
  /** A query for the statements that give a new table the rights that users have on another; both are parameters. */
  readonly grantsLike?: string;
  /** Ends a `SELECT` that locks its rows until the transaction ends. */
  readonly forUpdate: string;
  /** Follows a table in a query, to name the index that serves it. */
  through(index: string): string;
  /** A join that takes the rows on its left one by one, where the planner has to be told so. */
  readonly joinInOrder: string;
  /**
   * A condition with one parameter, a list of keys. A dialect may send the statement once for each part of a long
   * list, in key order, and join the results. So a statement that uses this twice must give the same list both times.
   */
  isAmong(column: string): string;
  /** A condition that two columns sort after two values, in a form that an index serves; then its parameters. */
  isAfterPair(first: string, second: string, values: [string, string]): [string, ...string[]];
}

/**
 * - `insert`: whole rows.
 * - `update`: rows that exist. Each holds the table's first columns, starting with its key.
 * - `add`: the rows of a table of one column, which are spelled quicker as one list.
 * - `delete`: the rows that have one of the values in their first column.
 */
export type Change =
  | { readonly kind: 'insert' | 'update'; readonly table: SqlTable; readonly rows: readonly SqlRow[] }
  | { readonly kind: 'add' | 'delete'; readonly table: SqlTable; readonly rows: readonly string[] };

export interface Session {
  query(sql: string, parameters?: readonly Parameter[]): Promise<SqlRow[]>;
  /** Returns the number of rows that matched. */
  execute(sql: string, parameters?: readonly Parameter[]): Promise<number>;
  /** In order, each as a set. */
  apply(changes: readonly Change[]): Promise<void>;
}

/**
 * - `busy`: a deadlock, a conflict or a lock timeout.
 * - `disconnected`: the connection broke or went silent, perhaps after a commit.
 * - `read-only`: the server takes no writes, because it is a replica or is being failed over.
 * - `crowded`: the server allows no further connection.
 * - `foreign`: the file is not a database.
 */
export type Failure =
  'duplicate' | 'missing-table' | 'busy' | 'disconnected' | 'read-only' | 'crowded' | 'foreign' | 'other';

/** A read-only connection is among these, because it may lead to a demoted server while a new one would not. */
export function needsNewConnection(failure: Failure): boolean {
  return failure === 'disconnected' || failure === 'read-only' || failure === 'other';
}

export interface Dialect {
  readonly location: string;
  readonly address: string | null;
  readonly syntax: Syntax;
  /** How many transactions keep the database busy. More would only wait, in memory. */
  readonly writesAtOnce: number;
  /** False where the database is blank, or not there yet. Throws where Partline cannot use it. Creates nothing. */
  hasDatabase(): Promise<boolean>;
  /** For work that needs no transaction. All of it has committed when this returns. */
  session<T>(work: (session: Session) => Promise<T>): Promise<T>;
  /** Sees what others have committed, and rolls back on any error. */
  transaction<T>(work: (session: Session) => Promise<T>): Promise<T>;
  /** Runs changes to the schema, while other callers wait. */
  migration(work: (session: Session) => Promise<void>): Promise<void>;
  /** Opens another connection, which commits many transactions as one, and the last when it closes. */
  groupingCommits?(): Dialect | null;
  classify(error: unknown): Failure;
  /** The cause and the way out, where the driver's message does not give them. */
  explain?(message: string): string | undefined;
  close(): Promise<void>;
}

export function hasRows({ rows }: Change): boolean {
  return rows.length > 0;
}

export function deletionFrom({ name, columns }: SqlTable, isAmong: Syntax['isAmong']): string {
  return `DELETE FROM ${name} WHERE ${isAmong(Object.keys(columns)[0] as string)}`;
}

export async function inTransaction<T>(
  session: Session,
  begin: string,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  await session.execute(begin);
  try {
    const result = await work(session);
    await session.execute('COMMIT');
    return result;
  } catch (error) {
    // Some errors undo only their statement. After others there is nothing to roll back, or no connection.
    await session.execute('ROLLBACK').catch(() => {});
    throw error;
  }
}
