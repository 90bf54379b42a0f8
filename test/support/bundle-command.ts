/**
 * The tests start the `partline` command hundreds of times, and it spends half of a short run on loading some 500
 * modules one by one. So they run a bundle of the built files instead. `test/package` runs those files as they ship.
 */
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { bin, root } from './cli.ts';

const outDir = dirname(bin);
const [builtFrom, bundledFrom] = [join(root, 'dist/.built-from'), join(outDir, '.built-from')];

/** A module finds files from where it was built. Only the server's child processes are pointed at the bundle. */
function transform(code: string, id: string): string {
  return code
    .replaceAll('import.meta.url', JSON.stringify(pathToFileURL(id).href))
    .replaceAll("'#task-process'", JSON.stringify(join(outDir, 'task-process.js')));
}

/** Vitest's global setup. It does nothing if the bundle is of the present build. */
export default async function bundleCommand() {
  if (existsSync(bundledFrom) && readFileSync(bundledFrom).equals(readFileSync(builtFrom))) return;
  const { bin: commands, imports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const input = { main: join(root, commands.partline), 'task-process': join(root, imports['#task-process']) };
  await build({
    root,
    configFile: false,
    logLevel: 'error',
    plugins: [{ name: 'locations', transform }],
    // Other packages have few files, or are loaded only when they are needed.
    ssr: { noExternal: [/zod/, /hono/] },
    build: { ssr: true, outDir, rolldownOptions: { input } },
  });
  cpSync(builtFrom, bundledFrom);
}
