import { once } from 'node:events';
import { mkdirSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { openCatalog } from '../../src/index.ts';
import { scratchPath } from '../support/files.ts';

/** A price list of so many parts, whose prices all end in these cents. */
export const list = (count: number, cents = 10, header = 'sku,name,price') =>
  `${header}\n${Array.from({ length: count }, (_, n) => `P${100 + n},Pump ${n},${20 + n}.${cents}\n`).join('')}`;

/** A list whose price column has to be asked for. */
export const twoPrices = (count: number, cents = 10) =>
  list(count, cents, 'sku,name,Net 1,Net 2').replace(
    /,(\d+)\.(\d+)\n/g,
    (_, whole) => `,${whole}.${cents},${+whole + 1}.${cents}\n`,
  );

export const day = (n: number) => new Date(Date.UTC(2025, 2, n, 4));

export function put(inbox: string, file: string, content: string | Uint8Array, time?: Date) {
  const path = join(inbox, file);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  if (time) utimesSync(path, time, time);
  return path;
}

/** Each file that is not hidden, as its source, its folder if any, and its name. */
export function filesIn(inbox: string) {
  return readdirSync(inbox, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith('.'))
    .map(({ parentPath, name }) =>
      [
        ...parentPath
          .slice(inbox.length + 1)
          .split('/')
          .slice(0, 2),
        name,
      ].join('/'),
    )
    .sort();
}

/** A catalog with an inbox, in which `acme` is known to send full feeds. */
export async function site(url = scratchPath('catalog.db')) {
  const dir = scratchPath('inbox');
  mkdirSync(dir);
  const catalog = await openCatalog(url);
  onTestFinished(() => catalog.close());
  await catalog.setSource('acme', { sends: 'full', kind: 'supplier' });
  const inbox = catalog.inbox(dir);
  return {
    url,
    dir,
    catalog,
    inbox,
    put: (file: string, content: string | Uint8Array, time?: Date) => put(dir, file, content, time),
    files: () => filesIn(dir),
    run: async () => (await inbox.run({ settle: 0 })).map(({ name, outcome }) => `${name} ${outcome}`),
    feeds: async () => (await catalog.feeds()).map(({ state }) => state),
    concerns: async () => (await catalog.status()).concerns.map(({ kind, source }) => `${kind} ${source}`),
    price: async (sku = 'P100') => (await catalog.resolve(sku)).product?.price,
  };
}

/** A chat service on loopback. Its `status` can be changed, and with 0 it never answers. */
export async function receiver() {
  const hook = { url: '', status: 200, posts: [] as Record<string, string>[], authorization: '' };
  const server = createServer(async (request, response) => {
    const body = (await json(request)) as Record<string, string>;
    hook.authorization = request.headers.authorization ?? '';
    if (hook.status === 200) hook.posts.push(body);
    if (hook.status > 0) response.writeHead(hook.status).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  hook.url = `http://127.0.0.1:${server.address().port}/hooks/s3cret`;
  return hook;
}
