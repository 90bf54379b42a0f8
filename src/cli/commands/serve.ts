import { once } from 'node:events';
import type { Command } from 'commander';
import type { Run } from '../context.ts';
import { nonBlank, portNumber, repeated } from '../option-values.ts';
import { tell } from '../output.ts';

interface Flags {
  host: string;
  port: number;
  allowHost?: string[];
}

export function addServe(program: Command, run: Run): void {
  program
    .command('serve')
    .description('serve the HTTP API and the page')
    .option('--host <address>', 'where to listen; any but loopback needs $PARTLINE_TOKEN', nonBlank, '127.0.0.1')
    .option('--port <n>', '0 takes any free one', portNumber, 8080)
    .option('--allow-host <name>', 'another name under which the server is reached; may be repeated', repeated)
    .action(({ host, port, allowHost }: Flags) =>
      run(async ({ catalog, store, signal, print, output }) => {
        // Loaded here, so that other commands start without it.
        const { startServer } = await import('../../http/server.ts');
        const server = await startServer(catalog, {
          store,
          host,
          port,
          allowedHosts: allowHost,
          token: process.env.PARTLINE_TOKEN || undefined,
          readToken: process.env.PARTLINE_READ_TOKEN || undefined,
          log: (message) => tell(`partline: ${message}`),
        });
        try {
          await print({ url: server.url }, ({ url }) => [`Partline is at ${url}`]);
          await output.flush();
          if (!signal.aborted) await once(signal, 'abort');
        } finally {
          await server.stop();
        }
      }),
    );
}
