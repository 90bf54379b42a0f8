import type { Socket } from 'node:net';
import type pg from 'pg';
import type { Probe } from './silence-watch.ts';

/** `pg_locks` shows the number of an advisory lock as two halves. */
const SESSION_WITH_TOKEN = `FROM pg_locks JOIN pg_stat_activity USING (pid)
  WHERE locktype = 'advisory' AND (classid::bigint << 32 | objid::bigint) = $1`;

export async function openProbe(client: pg.Client): Promise<Probe> {
  // A broken connection fails its query. Without a listener, the event would also end the process.
  await client.on('error', () => {}).connect();
  return {
    socket: socketOf(client),
    async isWorking(token) {
      // The session's state would not do, since it is "active" while a `COPY` waits for rows that never come.
      const sql = `SELECT 1 ${SESSION_WITH_TOKEN} AND wait_event_type IS DISTINCT FROM 'Client'`;
      return (await client.query(sql, [token])).rows.length > 0;
    },
    async endSession(token) {
      await client.query(`SELECT pg_terminate_backend(pid) ${SESSION_WITH_TOKEN}`, [token]);
    },
    close: () => void client.end(),
  };
}

export function socketOf(client: pg.ClientBase): Socket {
  return (client as pg.Client).connection.stream as Socket;
}
