import { once } from 'node:events';
import type { Command } from 'commander';
import { z } from 'zod';
import { InboxOptions } from '../../model/schemas/index.ts';
import { list, text, whole } from '../../model/schemas/option-kinds.ts';
import type { WithCatalog } from '../context.ts';
import { withFlags } from '../flags.ts';
import { NOTIFY, notifierFor } from '../notifying.ts';
import { tell } from '../output.ts';

const FLAGS = z.object({
  host: text('address', 'where to listen (default: 127.0.0.1); any but loopback needs a token'),
  port: whole(0, 65_535, '0 takes any free one (default: 8080)'),
  allowHost: list('list', 'name', 'another name under which the server is reached'),
  inbox: text('dir', 'keep importing the files in its folder for each source, as `inbox --watch` does'),
  settle: InboxOptions.shape.settle,
  notify: NOTIFY,
});

export function addServe(program: Command, run: WithCatalog): void {
  withFlags(program.command('serve'), FLAGS)
    .description('serve the HTTP API and the page')
    .action(({ host = '127.0.0.1', port = 8080, allowHost, inbox, settle, notify }: z.input<typeof FLAGS>) =>
      run(async ({ catalog, store, signal, print, output }) => {
        // Loaded here, so that other commands start without it.
        const { startServer } = await import('../../http/server.ts');
        const server = await startServer(catalog, {
          store,
          host,
          port,
          allowedHosts: allowHost,
          inbox,
          settle,
          notifier: notifierFor(catalog, notify),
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
