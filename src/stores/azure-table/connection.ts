import { TableClient } from '@azure/data-tables';
import { PartlineError } from '../../model/errors.ts';

export const SCHEME = 'azure-table:';

export interface Connection {
  /** The endpoint and the tables' prefix. */
  readonly location: string;
  readonly holdsSecret: boolean;
  clientFor(table: string): TableClient;
}

/** Reads `azure-table:<connection string>`, to which Partline adds one setting of its own, `TablePrefix`. */
export function connectionOf(url: string): Connection {
  const text = url.slice(SCHEME.length);
  const setting = (name: string): string | undefined =>
    new RegExp(`(?:^|;)\\s*${name}=([^;]*)`, 'i').exec(text)?.[1]?.trim();
  // The emulator does not roll a batch back where a table is addressed in another case than its own.
  const prefix = (setting('TablePrefix') ?? 'partline').toLowerCase();
  if (!/^[a-z][a-z\d]{0,49}$/.test(prefix))
    throw invalid('needs a TablePrefix of up to 50 letters and digits, a letter first');

  const protocol = setting('DefaultEndpointsProtocol');
  const allowInsecureConnection = /^http(:|$)/i.test(setting('TableEndpoint') ?? protocol ?? '');
  // The SDK insists on a protocol beside a key, even where the endpoint gives one.
  const complete = protocol === undefined ? `DefaultEndpointsProtocol=https;${text}` : text;
  // Its own retries would hide requests from the count, and cannot see into a batch's reply.
  const options = { allowInsecureConnection, retryOptions: { maxRetries: 0 } };
  const clientFor = (table: string): TableClient =>
    TableClient.fromConnectionString(complete, prefix + table, { ...options });

  const endpoint = endpointOf(clientFor);
  if (/\.cosmos(db)?\./i.test(endpoint.hostname))
    throw invalid('names Cosmos DB, whose unsorted results would give wrong lists');
  return {
    location: `${SCHEME}${endpoint.origin}${endpoint.pathname.replace(/\/$/, '')}/${prefix}`,
    holdsSecret: (setting('AccountKey') ?? setting('SharedAccessSignature')) !== undefined || endpoint.search !== '',
    clientFor,
  };
}

function endpointOf(clientFor: Connection['clientFor']): URL {
  try {
    return new URL(clientFor('items').url);
  } catch {
    // The SDK's error may quote the key.
    throw invalid('needs AccountName and AccountKey, or TableEndpoint and SharedAccessSignature');
  }
}

function invalid(rule: string): PartlineError {
  return new PartlineError('INVALID_OPTION', `The connection string after ${SCHEME} ${rule}.`);
}
