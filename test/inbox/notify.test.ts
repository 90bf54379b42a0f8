import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR, setClock } from '../catalog/clock.ts';
import { Killed, openWatched } from '../catalog/watched-store.ts';
import { forEachStore } from '../support/stores.ts';
import { day, list, receiver, site, twoPrices } from './site.ts';

forEachStore((store) => {
  test('a concern is posted once by any number of processes, and again only if it ends and comes back', async () => {
    setClock(+day(1));
    const [{ catalog, url, put, run }, hook] = [await site(await store.url()), await receiver()];
    await catalog.setSource('acme', { expectEvery: '2d' });
    const catalogs = [catalog, await store.open(url), await store.open(url)];
    const counts = [];
    for (const n of [1, 4, 5, 6, 7, 10]) {
      setClock(+day(n));
      if (n === 6) put('acme/list.csv', list(3), day(n));
      await run();
      await Promise.all(catalogs.map((one) => one.notifier(hook.url).send()));
      counts.push(hook.posts.length);
    }
    expect(counts).toEqual([0, 1, 1, 1, 1, 2]);
    expect(hook.posts[0]).toMatchObject({
      kind: 'overdue',
      source: 'acme',
      text: expect.stringContaining('acme is expected'),
    });
  });
});

test('a receiver that is down hears later, even of what has ended, and its URL is kept nowhere', async () => {
  const [{ catalog, url, put, run }, hook] = [await site(), await receiver()];
  const notifier = catalog.notifier(hook.url.replace('//', '//user:s3cret%21@'));
  put('acme/1.json', '[{"sku":"P1', day(1));
  put('acme/2.csv', list(3), day(2));
  put('acme/3.csv', twoPrices(3), day(3));
  await run();
  hook.status = 503;
  const error = await notifier.send().catch((error) => error);
  expect(error).toMatchObject({ code: 'RECEIVER_UNAVAILABLE', message: expect.not.stringMatching(/s3cret|127/) });
  await catalog.undo(3);
  hook.status = 200;
  expect((await notifier.send()).map(({ kind }) => kind)).toEqual(['held', 'failed']);
  expect(await notifier.send()).toEqual([]);
  expect(hook.authorization).toBe(`Basic ${btoa('user:s3cret!')}`);
  for (const name of readdirSync(dirname(url)))
    expect(readFileSync(join(dirname(url), name), 'latin1')).not.toContain('s3cret');
  expect(() => catalog.notifier('hooks/s3cret')).toThrow(/^(?!.*s3cret).*must be a URL/);
});

test('what a process had claimed when it died is posted by the next', async () => {
  const [{ catalog, url, put, run }, hook] = [await site(), await receiver()];
  put('acme/1.csv', twoPrices(3), day(1));
  await run();
  const after = (method: string) => {
    if (method === 'putRecord') throw new Killed();
  };
  await expect((await openWatched(url, { after })).notifier(hook.url).send()).rejects.toBeInstanceOf(Killed);
  expect(await catalog.notifier(hook.url).send()).toEqual([]);
  setClock(Date.now() + HOUR);
  expect(await catalog.notifier(hook.url).send()).toHaveLength(1);
});

test("a supplier's words can neither mention nor link", async () => {
  const [{ catalog, put, run }, hook] = [await site(), await receiver()];
  const name = '<!channel> @all [pay](mailto:a) www.shop.example\n#news.csv';
  put(`acme/${name}`, twoPrices(3), day(1));
  await run();
  await catalog.notifier(hook.url).send();
  const [{ text, file }] = hook.posts;
  expect(file).toBe(name);
  expect(text).toContain('news.csv');
  expect(text).not.toMatch(/[<>@[\]#\n]|mailto:|www\.|\.example/);
});
