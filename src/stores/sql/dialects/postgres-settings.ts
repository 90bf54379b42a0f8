/** The settings that Partline's statements run under, and the two ways in which they reach the server. */
import pg from 'pg';
import { PartlineError } from '../../../model/errors.ts';

/**
 * Every query here is meant to walk an index. During a first import the statistics still say that the tables are
 * empty, and the planner would settle on plans that read them whole, or start workers for one lookup.
 */
const SETTINGS = [
  ...['seqscan', 'bitmapscan', 'hashjoin', 'mergejoin', 'material'].map((plan) => `enable_${plan}=off`),
  'jit=off',
  'max_parallel_workers_per_gather=0',
  // A recursive query first clears a hash table as large as its estimate, which took 7 ms a lookup.
  'work_mem=64kB',
  'plan_cache_mode=force_generic_plan',
  'default_transaction_isolation=read\\ committed',
];

/** The user's options come last, so that they override Partline's. */
export function startupOptions(usersOptions: string): string {
  return [...SETTINGS.map((setting) => `-c ${setting}`), usersOptions].join(' ').trim();
}

/**
 * Locks the token for as long as the session lasts, if the session is this connection's own, and says whether it is.
 * Only then does it have a setting that came from the client; a pooler's session is shared, and must keep no lock.
 */
export async function claimSession(client: pg.ClientBase, token: number): Promise<boolean> {
  const sql = `SELECT pg_advisory_lock(${token}) FROM pg_settings WHERE name = 'enable_seqscan' AND source = 'client'`;
  return (await client.query(sql)).rows.length > 0;
}

/** Begins a transaction that has the startup options and locks the token. The session's next user finds neither. */
export function beginUnder(options: string, token: number): string {
  const statements = ['BEGIN'];
  const calls = [`pg_advisory_xact_lock(${token})`];
  for (const [name, value] of settingsIn(options)) {
    // A `default_transaction_…` setting has no effect on a transaction that has begun. So the transaction's own mode is
    // set instead, which must happen before its first query.
    const mode = /^default_(transaction_\w+)$/.exec(name)?.[1];
    if (mode) statements.push(`SET LOCAL ${mode} = ${pg.escapeLiteral(value)}`);
    // Unlike `SET`, this reads a list of schemas as the server reads a startup option.
    else calls.push(`set_config(${pg.escapeLiteral(name)}, ${pg.escapeLiteral(value)}, true)`);
  }
  return [...statements, `SELECT ${calls.join(', ')}`].join('; ');
}

/** Parses startup options, which are separated by spaces unless a backslash escapes the space. */
function settingsIn(options: string): Map<string, string> {
  const settings = new Map<string, string>();
  const rest = options.replace(/(?:-c\s*|--)([\w.-]+)=((?:\\.|[^\s\\])*)\s*/gy, (_, name: string, value: string) => {
    settings.set(name.toLowerCase().replaceAll('-', '_'), value.replace(/\\(.)/g, '$1'));
    return '';
  });
  if (rest === '') return settings;
  const message = "Through a pooler, the URL's options and PGOPTIONS may hold only settings, as in -c name=value.";
  throw new PartlineError('INVALID_OPTION', message);
}
