import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { root } from './support/cli.ts';

/** What each layer may import besides itself. The contract is the files at the top of src/stores. */
const MAY_IMPORT: Record<string, string[]> = {
  model: [],
  schemas: ['model', 'packages'],
  spool: ['packages'],
  feeds: ['model', 'spool', 'packages'],
  contract: ['model', 'packages'],
  stores: ['model', 'contract', 'packages'],
  ids: ['model', 'contract', 'packages'],
  catalog: ['model', 'feeds', 'ids', 'contract', 'wording', 'packages'],
  'open-store.ts': ['model', 'contract', 'stores', 'packages'],
  'index.ts': ['model', 'feeds', 'contract', 'stores', 'ids', 'catalog', 'open-store.ts', 'packages'],
  'ids.ts': ['model', 'contract', 'ids', 'open-store.ts'],
  wording: [],
  http: ['index.ts', 'spool', 'packages'],
  cli: ['index.ts', 'http', 'wording', 'packages'],
};

/** The folders of src/catalog. Each may import only those before it. */
const CATALOG_FOLDERS =
  'runs journal search-index bmecat tasks read history sources archive changes check copy import inbox notify migration'.split(
    ' ',
  );

const IMPORT =
  /^(?:import|export)\s[^;'"]*?\bfrom\s+['"](.+?)['"]|^import\s+['"](.+?)['"]|\bimport\(\s*['"](.+?)['"]/gm;

function layerOf(path: string) {
  if (path.startsWith('model/schemas/')) return 'schemas';
  if (path === 'feeds/input/spool.ts') return 'spool';
  return /^stores\/[^/]+$/.test(path) ? 'contract' : path.replace(/\/.*/, '');
}

function specifiersIn(source: string) {
  return [...source.matchAll(IMPORT)].map((match) => match[1] ?? match[2] ?? match[3]);
}

/** The text of each TypeScript file in a folder, by its path there. */
function sourcesIn(folder: string) {
  const names = readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).filter((name) =>
    /\.tsx?$/.test(name),
  );
  return new Map(names.map((name) => [name.replaceAll('\\', '/'), readFileSync(join(root, folder, name), 'utf8')]));
}

function violations(file: string, source: string) {
  const layer = layerOf(file);
  if (!(layer in MAY_IMPORT)) return [`${file} is in no layer`];
  return specifiersIn(source).flatMap((specifier) => {
    const target = specifier.startsWith('.') ? layerOf(posix.join(posix.dirname(file), specifier)) : 'packages';
    // Options and results are the words of every layer.
    return target === layer || target === 'schemas' || MAY_IMPORT[layer].includes(target)
      ? []
      : [`${file} may not import ${specifier}`];
  });
}

const folderOf = (file: string) => file.replace(/\/.*/, '');

function upwardImports(file: string, source: string) {
  const levelOf = (path: string) => CATALOG_FOLDERS.indexOf(folderOf(path));
  const isUpward = (specifier: string) => levelOf(posix.join(posix.dirname(file), specifier)) > levelOf(file);
  return specifiersIn(source)
    .filter(isUpward)
    .map((specifier) => `${file} may not import ${specifier}`);
}

/** One circle for each import that leads back to a file on the way to it. Imports of types count. */
function circlesIn(sources: Map<string, string>) {
  const circles = new Set<string>();
  const visited = new Set<string>();
  function visit(file: string, way: string[]) {
    if (way.includes(file)) circles.add([...way.slice(way.indexOf(file)), file].join(' → '));
    if (visited.has(file)) return;
    visited.add(file);
    for (const specifier of specifiersIn(sources.get(file) ?? '')) {
      if (specifier.startsWith('.')) visit(posix.join(posix.dirname(file), specifier), [...way, file]);
    }
  }
  for (const file of sources.keys()) visit(file, []);
  return [...circles];
}

test('every source file imports only what its layer may', () => {
  const sources = sourcesIn('src');
  expect([...sources.keys()]).toContain('model/keys.ts');
  expect([...sources].flatMap(([file, source]) => violations(file, source))).toEqual([]);
});

test('the folders of the catalog import in one direction', () => {
  const sources = [...sourcesIn('src/catalog')].filter(([file]) => file.includes('/'));
  expect([...new Set(sources.map(([file]) => folderOf(file)))].sort()).toEqual(CATALOG_FOLDERS.toSorted());
  expect(sources.flatMap(([file, source]) => upwardImports(file, source))).toEqual([]);
  expect(upwardImports('journal/admit.ts', "import type { A } from '../import/stage.ts';")).toHaveLength(1);
});

test('no source files import each other in a circle', () => {
  expect(circlesIn(sourcesIn('src'))).toEqual([]);
});

test('a circle is caught even where it goes through a type', () => {
  const sources = new Map([
    ['a.ts', "import { b } from './deep/b.ts';"],
    ['deep/b.ts', "export * from './c.ts';"],
    ['deep/c.ts', "import type { A } from '../a.ts';"],
  ]);
  expect(circlesIn(sources)).toEqual(['a.ts → deep/b.ts → deep/c.ts → a.ts']);
});

test.each([
  [
    'the page takes nothing from the source but the types and roles of the API, the wording and `withChoice`',
    'web',
    /.*\/src\/.*/g,
    /^(import|export) type .* from '..\/src\/http\/types.ts';$|^import .* from '..\/src\/http\/roles.ts';$|^export \* from '..\/src\/(wording\/\w+|model\/with-choice).ts';$/,
  ],
  [
    'the wording takes only types from the rest, so it runs in a browser',
    'src/wording',
    /.*'\.\.\/.*/g,
    /^import type /,
  ],
])('%s', (_, folder, outward, allowed) => {
  const lines = [...sourcesIn(folder).values()].flatMap((source) => source.match(outward) ?? []);
  expect(lines).not.toEqual([]);
  expect(lines.filter((line) => !allowed.test(line))).toEqual([]);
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
