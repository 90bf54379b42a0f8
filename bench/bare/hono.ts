/** A server with one route, which sends the JSON that it was started with. It prints its URL as `serve --json` does. */
import { serve } from '@hono/node-server';
import { Hono } from 'hono';

const answer = JSON.parse(process.argv[2] ?? '');
const app = new Hono().get('/api/resolve', (c) => c.json(answer));
serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) =>
  console.log(JSON.stringify({ url: `http://127.0.0.1:${port}` })),
);
