import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { root } from './support/cli.ts';

/** What each layer may import besides itself. The contract is the files at the top of src/stores. */
const MAY_IMPORT: Record<string, string[]> = {
  model: [],
  feeds: ['model', 'packages'],
  contract: ['model', 'packages'],
  stores: ['model', 'contract', 'packages'],
  ids: ['model', 'contract', 'packages'],
  catalog: ['model', 'feeds', 'ids', 'contract', 'packages'],
  'open-store.ts': ['model', 'contract', 'stores', 'packages'],
  'index.ts': ['model', 'feeds', 'contract', 'stores', 'ids', 'catalog', 'open-store.ts', 'packages'],
  'ids.ts': ['model', 'contract', 'ids', 'open-store.ts'],
  http: ['index.ts', 'packages'],
  cli: ['index.ts', 'http', 'packages'],
};

const IMPORT =
  /^(?:import|export)\s[^;'"]*?\bfrom\s+['"](.+?)['"]|^import\s+['"](.+?)['"]|\bimport\(\s*['"](.+?)['"]/gm;

function layerOf(path: string) {
  return /^stores\/[^/]+$/.test(path) ? 'contract' : path.replace(/\/.*/, '');
}

function violations(file: string, source: string) {
  const layer = layerOf(file);
  if (!(layer in MAY_IMPORT)) return [`${file} is in no layer`];
  return [...source.matchAll(IMPORT)].flatMap((match) => {
    const specifier = match[1] ?? match[2] ?? match[3];
    const target = specifier.startsWith('.') ? layerOf(posix.join(posix.dirname(file), specifier)) : 'packages';
    return target === layer || MAY_IMPORT[layer].includes(target) ? [] : [`${file} may not import ${specifier}`];
  });
}

test('every source file imports only what its layer may', () => {
  const src = join(root, 'src');
  const files = readdirSync(src, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => name.replaceAll('\\', '/'));
  expect(files).toContain('model/keys.ts');
  expect(files.flatMap((file) => violations(file, readFileSync(join(src, file), 'utf8')))).toEqual([]);
});

test('the page takes nothing from the source but the types of the API', () => {
  const files = readdirSync(join(root, 'web'), { recursive: true, encoding: 'utf8' }).filter((name) =>
    /\.tsx?$/.test(name),
  );
  const lines = files.flatMap((name) => readFileSync(join(root, 'web', name), 'utf8').match(/.*\/src\/.*/g) ?? []);
  expect(lines).not.toEqual([]);
  expect(lines.filter((line) => !/^(import|export) type .* from '..\/src\/http\/types.ts';$/.test(line))).toEqual([]);
});

test.each([
  ['model/merge.ts', "import { createHash } from 'node:crypto';"],
  ['model/merge.ts', "import type { Feed } from '../feeds/feed.ts';"],
  ['feeds/csv.ts', "import {\n  a,\n  b,\n} from '../stores/store.ts';"],
  ['stores/store.ts', "export * from './sql/sqlite.ts';"],
  ['stores/sql/sqlite.ts', "import '../../catalog/catalog.ts';"],
  ['ids/allocator.ts', "import { a } from '../stores/sql/sqlite.ts';"],
  ['catalog/import.ts', "const store = await import('../stores/sql/sqlite.ts');"],
  ['cli/commands/list.ts', "import { keyOf } from '../../model/keys.ts';"],
  ['http/server.ts', "import { tell } from '../cli/output.ts';"],
  ['elsewhere/file.ts', ''],
])('%s is caught with %j', (file, source) => {
  expect(violations(file, source)).toHaveLength(1);
});
