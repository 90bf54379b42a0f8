// Writes one format's fixtures anew, from a built checkout of the release with that format:
//   node test/migration/making/make-fixtures.js CHECKOUT
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { program } from 'commander';
import { createServer } from 'vite';

const [checkout] = program.argument('<checkout>', 'a built checkout that writes an older format').parse().args;

// Node 20 runs no TypeScript, so Vite does.
const vite = await createServer({ configFile: false, server: { middlewareMode: true, ws: false, watch: null } });
try {
  const { writeFixtures } = await vite.ssrLoadModule(fileURLToPath(new URL('write-fixtures.ts', import.meta.url)));
  await writeFixtures(resolve(checkout));
} finally {
  await vite.close();
}
