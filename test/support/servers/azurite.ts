import { createRequire } from 'node:module';
import { TableServiceClient } from '@azure/data-tables';
import type { ServerSoftware, Site } from './software.ts';

const SCHEME = 'azure-table:';
const ACCOUNT = 'partline';
const TABLES = ['items', 'index', 'records', 'archive'];

const require = createRequire(import.meta.url);
const keyOf = ({ password }: Site) => Buffer.from(password).toString('base64');

/** The account behind a store's URL, for a test that goes past Partline. */
export function tableService(url: string): TableServiceClient {
  const settings = url.slice(SCHEME.length);
  const complete = /DefaultEndpointsProtocol=/i.test(settings)
    ? settings
    : `DefaultEndpointsProtocol=https;${settings}`;
  const service = TableServiceClient.fromConnectionString(complete, {
    allowInsecureConnection: true,
    retryOptions: { maxRetries: 0 },
  });
  // The emulator closes idle connections. Nothing is retried here, so a request must not be sent on one just then.
  service.pipeline.addPolicy({
    name: 'newConnection',
    sendRequest: (request, next) => next(Object.assign(request, { disableKeepAlive: true })),
  });
  return service;
}

/** The emulator's table service. It keeps its data in memory, so that does not outlive a crash. */
export const azurite: ServerSoftware = {
  variable: 'PARTLINE_TEST_AZURE',
  crashSignal: 'KILL',
  isInstalled: () => true,

  serve: ({ port }) => [
    process.execPath,
    require.resolve('azurite/dist/src/table/main.js'),
    ...`--tableHost 127.0.0.1 --tablePort ${port} --inMemoryPersistence --disableTelemetry --silent`.split(' '),
  ],
  environment: (site) => ({ AZURITE_ACCOUNTS: `${ACCOUNT}:${keyOf(site)}` }),

  url: (site) =>
    `${SCHEME}AccountName=${ACCOUNT};AccountKey=${keyOf(site)};TableEndpoint=http://127.0.0.1:${site.port}/${ACCOUNT}`,

  async version(url) {
    let server = 'unknown';
    const tables = tableService(url).listTables({
      onResponse: ({ headers }) => {
        server = headers.get('server') ?? server;
      },
    });
    await tables.byPage().next();
    return server;
  },

  // A prefix. The store makes the tables itself.
  async createNamespace(url, name) {
    const prefix = name.replaceAll('_', '');
    const service = tableService(url);
    return {
      url: `${url.replace(/;\s*TablePrefix=[^;]*|;$/gi, '')};TablePrefix=${prefix}`,
      remove: async () => void (await Promise.all(TABLES.map((table) => service.deleteTable(prefix + table)))),
    };
  },
};
