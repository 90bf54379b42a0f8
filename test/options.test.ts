// One schema serves the library, the command line and the HTTP API.
import { existsSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { openCatalog } from '../src/index.ts';
import { ImportOptions } from '../src/model/schemas/index.ts';
import { nameOptions } from '../src/wording/options.ts';
import { Workspace } from './support/cli.ts';
import { fileOf, scratchPath } from './support/files.ts';
import { serve } from './support/served.ts';
import { collect } from './support/snapshot.ts';

const AMBIGUOUS = 'sku,price\nA,"1,234"\n';

async function open(path = ':memory:') {
  const catalog = await openCatalog(path);
  onTestFinished(() => catalog.close());
  return catalog;
}

test('a misspelt dry run is refused, and writes nothing', async () => {
  const path = scratchPath('catalog.db');
  await expect((await open(path)).importRecords([{ sku: 'A' }], { dryrun: true })).rejects.toMatchObject({
    code: 'INVALID_OPTION',
    message: expect.stringMatching(/"dryrun" is unknown.*dryRun/),
  });
  expect(existsSync(path)).toBe(false);
});

test('every call refuses an option that it does not know', async () => {
  const catalog = await open();
  await catalog.importRecords([{ sku: 'A' }]);
  const slip = { dryrun: true };
  const calls = [
    ...['resolve', 'show', 'search', 'history', 'restore'].map((name) => catalog[name]('A', slip)),
    ...['finish', 'undo', 'feed'].map((name) => catalog[name](1, slip)),
    ...['list', 'feeds', 'settings', 'stats', 'check', 'archive'].map((name) => catalog[name](slip)),
    ...['listAll', 'export', 'exportCsv', 'problems'].map((name) => collect(catalog[name](slip))),
    ...['feedChanges', 'feedRejects'].map((name) => collect(catalog[name](1, slip))),
    ...['import', 'resolveFile'].map((name) => catalog[name](fileOf('sku\nA\n'), slip)),
    catalog.copy(':memory:', slip),
    openCatalog(':memory:', slip),
    (async () => catalog.ids.sequence('orders', slip))(),
  ];
  const messages = (await Promise.allSettled(calls)).map(({ reason }) => reason?.message);
  expect(messages).toEqual(calls.map(() => expect.stringContaining('"dryrun" is unknown')));
  expect(await catalog.feeds()).toMatchObject([{ state: 'finished' }]);
});

test.for([
  ['dryRun', 'false', 'true or false'],
  ['decimal', 'dot', 'one of point, comma'],
  ['ignore', 'Note', 'a list of texts'],
  ['asOf', 'last Tuesday', 'a date'],
])('a wrong %s is named in the error', async ([option, value, expected]) => {
  await expect((await open()).importRecords([{ sku: 'A' }], { [option]: value })).rejects.toMatchObject({
    code: 'INVALID_OPTION',
    option,
    message: expect.stringContaining(`\`${option}\` must be ${expected}`),
  });
});

test('a rejected row carries the option that would settle it', async () => {
  const { rejections } = await (await open()).import(fileOf(AMBIGUOUS));
  expect(rejections).toMatchObject([{ option: 'decimal', cause: expect.stringContaining('`decimal`') }]);
});

test("a user's own text is never taken for an option", () => {
  const message = 'The price "`map`" is ambiguous; give `decimal`.';
  expect(nameOptions(message, 'decimal', (name) => `--${name}`)).toBe(
    'The price "`map`" is ambiguous; give --decimal.',
  );
});

test('the command line names flags', async () => {
  const here = new Workspace();
  onTestFinished(() => here.remove());
  const file = here.write('parts.csv', AMBIGUOUS);
  expect((await here.partline('import', file)).stderr).toMatch(/^parts.csv:2: .* --decimal point or --decimal comma/);
  expect(await here.partline('import', file, '--as-of', 'soon')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^partline: --as-of must be a date/),
  });
});

test('the API names parameters, and takes every import option but those that are not for a request', async () => {
  const { get, post } = await serve();
  expect((await post('/api/imports?wait&full', AMBIGUOUS)).json).toMatchObject({
    option: 'source',
    detail: expect.stringContaining('give `source`'),
  });
  expect((await post('/api/imports?decimal=dot', AMBIGUOUS)).json).toMatchObject({ status: 400, option: 'decimal' });

  const { parameters } = (await get('/openapi.json')).json.paths['/api/imports'].post;
  const local = [
    'by',
    'answersOnly',
    'signal',
    'onProgress',
    'onOpened',
    'onRegistered',
    'onRejected',
    'onRejectsText',
    'rejects',
  ];
  expect(parameters.map(({ name }) => name)).toEqual([
    'wait',
    'name',
    'upload',
    ...Object.keys(ImportOptions.shape).filter((name) => !local.includes(name)),
  ]);
  const schemas = Object.fromEntries(parameters.map(({ name, schema }) => [name, schema]));
  expect(schemas).toMatchObject({
    asOf: { type: 'string' },
    full: { type: 'boolean' },
    map: { type: 'array', items: { type: 'string' } },
    columns: { type: 'string' },
    decimal: { enum: ['point', 'comma'] },
  });
});
