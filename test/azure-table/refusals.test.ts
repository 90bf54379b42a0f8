import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { openCatalog } from '../../src/index.ts';
import { checkLimits, type Put, textOf, withText } from '../../src/stores/azure-table/entity.ts';
import { closedPort } from '../archive/closed-port.ts';
import { onTableStorage } from './emulator.ts';
import { atPort } from './proxy.ts';

const KEY = Buffer.from('not the key of any account').toString('base64');

const put = (properties: Record<string, string> = {}): Put => ({
  entity: { partitionKey: 'p', rowKey: 'r', ...properties },
  etag: null,
});
const properties = (count: number, length: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`p${n}`, 'x'.repeat(length)]));

test.for<[string, Put[], Put[]]>([
  ['entities in a batch', Array(100).fill(put()), Array(101).fill(put())],
  ['the size of a batch', Array(39).fill(put(properties(1, 30_000))), Array(47).fill(put(properties(1, 30_000)))],
  ['the size of an entity', [put(properties(17, 30_000))], [put(properties(18, 30_000))]],
  ['properties', [put(properties(252, 1))], [put(properties(253, 1))]],
  ['the length of a key', [put({ rowKey: 'k'.repeat(255) })], [put({ rowKey: 'k'.repeat(256) })]],
])('the limit on %s is held before a request is sent', ([, within, past]) => {
  expect(() => checkLimits(within)).not.toThrow();
  expect(() => checkLimits(past)).toThrow(expect.objectContaining({ code: 'LIMIT_EXCEEDED' }));
});

test.for([...'/\\#?\t\x7f'])('a key may not hold %j', (character) => {
  for (const name of ['partitionKey', 'rowKey']) expect(() => checkLimits([put({ [name]: character })])).toThrow();
});

test('long text is split into strings that the service takes, never inside a character', () => {
  const text = `x${'🔧'.repeat(40_000)}`;
  const entity = withText(put().entity, text);
  expect(textOf(entity)).toBe(text);
  for (const part of Object.values(entity)) expect(part.length < 32_768 && !/\p{Surrogate}/u.test(part)).toBe(true);
});

onTableStorage((store) => {
  const withKey = (url: string) => url.replace(/AccountKey=[^;]*/, `AccountKey=${KEY}`);

  test.for<[string, (url: string) => string | Promise<string>, string, RegExp]>([
    ['a wrong key', withKey, 'STORE_UNAVAILABLE', /403/],
    ['a closed port', async (url) => atPort(withKey(url), await closedPort()), 'STORE_UNAVAILABLE', /ECONNREFUSED/],
    ['no account name', (url) => withKey(url).replace(/AccountName=[^;]*;/, ''), 'INVALID_OPTION', /AccountName/],
    ['a bad prefix', (url) => `${withKey(url)}_`, 'INVALID_OPTION', /TablePrefix/],
  ])('%s gives one sentence without the key', { timeout: 20_000 }, async ([, spoil, code, cause]) => {
    const error = await openCatalog(await spoil(await store.url())).then(
      () => expect.fail('It opened.'),
      (refusal) => refusal,
    );
    expect(error).toMatchObject({ code, message: expect.stringMatching(cause) });
    expect(error.message).toMatch(/^((?!\. [A-Z]).)+\.$/);
    expect(inspect(error, { depth: null })).not.toContain(KEY.replace(/=+$/, ''));
  });
});
