import { expect, test } from 'vitest';
import { forEachStore } from '../support/stores.ts';

forEachStore((store) => {
  test('a token is stored as a hash, counts until it is revoked, and goes with a copy', async () => {
    const [url, target] = [await store.url(), await store.url()];
    const [catalog, other] = [await store.open(url), await store.open(url)];
    await expect(catalog.checkToken()).rejects.toMatchObject({ code: 'STORE_MISSING' });
    await catalog.create();
    expect(await other.checkToken('guess')).toEqual({ needsToken: false, holder: null });

    const [anna, ben] = await Promise.all([
      catalog.addToken('Anna', { role: 'buyer', by: 'root' }),
      other.addToken('ben', { role: 'counter' }),
    ]);
    expect(anna).toEqual({ name: 'Anna', role: 'buyer', token: expect.stringMatching(/^partline_[\da-f]{64}$/) });
    const listed = [
      { name: 'Anna', role: 'buyer', by: 'root', at: expect.any(String) },
      { name: 'ben', role: 'counter', by: null, at: expect.any(String) },
    ];
    expect(await other.tokens()).toEqual(listed);
    const { text } = await (await store.openRaw(url)).getRecord('catalog', 'tokens');
    expect(text).not.toContain(anna.token.slice(-20));
    expect((await other.checkToken(JSON.parse(text)[0].hash)).holder).toBeNull();

    await catalog.removeToken('anna');
    expect((await other.checkToken(anna.token)).holder).toBeNull();
    await catalog.copy(target);
    const copy = await store.open(target);
    expect((await copy.checkToken(ben.token)).holder).toEqual(listed[1]);
    await copy.removeToken('ben');
    expect(await copy.checkToken(ben.token)).toEqual({ needsToken: true, holder: null });
  });

  test('a token needs a role, and a name of its own', async () => {
    const catalog = await store.open();
    await catalog.create();
    await expect(catalog.removeToken('anna')).rejects.toMatchObject({ code: 'NOT_FOUND' });
    await expect(catalog.addToken('anna', {})).rejects.toMatchObject({ option: 'role' });
    expect((await catalog.checkToken()).needsToken).toBe(false);
    await catalog.addToken('anna', { role: 'admin' });
    for (const name of [' ANNA ', '', 'a\nb', 'x'.repeat(101), 'partline_token'])
      await expect(catalog.addToken(name, { role: 'admin' })).rejects.toMatchObject({ code: 'INVALID_OPTION' });
  });
});
