import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import type { TableClient } from '@azure/data-tables';

/**
 * Gives a function that makes clients share connections, and close each after `idleMs` without a request.
 *
 * The SDK keeps idle connections for ever. Once a firewall has forgotten them, a request would wait out its deadline
 * on one after another, and run out of patience before it opened a new one.
 */
export function closingIdleConnections(idleMs: number): (client: TableClient) => TableClient {
  const options = { keepAlive: true, timeout: idleMs };
  const [http, https] = [new HttpAgent(options), new HttpsAgent(options)];
  return (client) => {
    client.pipeline.addPolicy(
      {
        name: 'closingIdleConnections',
        sendRequest(request, next) {
          // The SDK has already chosen an agent where the environment names a proxy.
          request.agent ??= request.url.startsWith('https:') ? https : http;
          return next(request);
        },
      },
      { afterPhase: 'Sign' },
    );
    return client;
  };
}
