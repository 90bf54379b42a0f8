// The simulation and the library as one JavaScript module. Node 20 runs no TypeScript, and Vitest runs it slowly.
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build, normalizePath } from 'vite';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const inRoot = (path) => normalizePath(join(ROOT, path));

/**
 * Calls `work` with the exports of `entry`. A patch is `{ file, find, put }`, and changes only the bundle's copy of the
 * file. Its text must be there exactly once, so one that the source has outgrown fails.
 */
export async function withBundle(entry, patches, work) {
  // Inside the project, so that the bundle finds its dependencies.
  await mkdir(inRoot('build'), { recursive: true });
  const outDir = await mkdtemp(inRoot('build/simulation-'));
  try {
    await build({
      root: ROOT,
      configFile: false,
      logLevel: 'error',
      resolve: { alias: [{ find: /^.*\/local-file\.ts$/, replacement: inRoot('test/simulation/files-in-memory.ts') }] },
      plugins: patches.map(pluginFor),
      build: { ssr: inRoot(entry), outDir, rolldownOptions: { output: { entryFileNames: 'main.js' } } },
    });
    return await work(await import(pathToFileURL(join(outDir, 'main.js')).href));
  } finally {
    await rm(outDir, { recursive: true, force: true });
  }
}

function pluginFor({ file, find, put }) {
  let matches = 0;
  return {
    name: 'patch',
    enforce: 'pre',
    transform(code, id) {
      if (id !== inRoot(file)) return null;
      const parts = code.split(find);
      matches = parts.length - 1;
      return parts.join(put);
    },
    buildEnd() {
      if (matches !== 1) this.error(`${file} has "${find}" ${matches} times, not once; bring the patch up to date.`);
    },
  };
}
