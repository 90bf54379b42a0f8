import type { Socket } from 'node:net';
import { type Connection, type ConnectionOptions, createConnection, type RowDataPacket } from 'mysql2/promise';
import type { Probe } from './silence-watch.ts';

export function lockNameOf(token: number): string {
  return `partline:${token}`;
}

export async function openProbe(options: ConnectionOptions): Promise<Probe> {
  const connection = await createConnection({ ...options, rowsAsArray: false });
  // A broken connection fails its query. Without a listener, the event would also end the process.
  connection.on('error', () => {});
  const sessionWith = async (token: number): Promise<RowDataPacket | undefined> => {
    const sql = 'SELECT id AS id, command AS command FROM information_schema.processlist WHERE id = IS_USED_LOCK(?)';
    return (await connection.query<RowDataPacket[]>(sql, [lockNameOf(token)]))[0][0];
  };
  return {
    socket: socketOf(connection),
    async isWorking(token) {
      const session = await sessionWith(token);
      return session !== undefined && session.command !== 'Sleep';
    },
    async endSession(token) {
      const session = await sessionWith(token);
      if (session) await connection.query(`KILL ${Number(session.id)}`);
    },
    close: () => void connection.end().catch(() => {}),
  };
}

/** The driver's types leave the socket out. */
export function socketOf(connection: Connection): Socket {
  return (connection as unknown as { connection: { stream: Socket } }).connection.stream;
}
