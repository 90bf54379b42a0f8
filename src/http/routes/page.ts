import { readdirSync, readFileSync } from 'node:fs';
import { getMimeType } from 'hono/utils/mime';
import type { App } from '../context.ts';

const BUILT = new URL('../../../dist/web/', import.meta.url);

const VIEWS = [
  '/part',
  '/browse',
  '/order',
  '/import',
  '/problems',
  '/feeds',
  '/feed',
  '/sources',
  '/corrections',
  '/tokens',
];

/** Each built file gets its own route when the server starts, so no part of a URL is ever used as a file path. */
export function addPage(app: App): void {
  for (const name of readdirSync(new URL('assets/', BUILT))) {
    const content = readFileSync(new URL(`assets/${name}`, BUILT));
    // An asset's name holds a hash of its content, so browsers may cache it for good.
    const headers = {
      'Content-Type': getMimeType(name) ?? 'application/octet-stream',
      'Cache-Control': 'max-age=31536000, immutable',
    };
    app.get(`/assets/${name}`, (c) => c.body(content, 200, headers));
  }
  const page = readFileSync(new URL('index.html', BUILT), 'utf8');
  for (const path of ['/', ...VIEWS]) app.get(path, (c) => c.html(page));
  for (const path of VIEWS) app.get(`${path}/`, (c) => c.redirect(path + new URL(c.req.url).search));
  // A browser that asks for an unknown URL gets the page, which explains that. A program gets the problem document.
  app.get('*', (c) =>
    c.req.header('accept')?.includes('text/html') && !c.req.path.startsWith('/api/') ? c.html(page, 404) : c.notFound(),
  );
}
