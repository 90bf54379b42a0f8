/** Lives the past with the release on every kind of store, and writes down what each holds and answers. */
import { deepStrictEqual } from 'node:assert';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mock } from 'node:test';
import { ThrowawayServer } from '../../support/servers/throwaway-server.ts';
import { chosenKinds, type StoreKind } from '../../support/store-kinds.ts';
import { answersOf } from '../answers.ts';
import { ARCHIVE_PLACE, answersPath, asScript, dumpContents, dumpPath } from '../dumps.ts';
import * as format2 from '../format-2/past.ts';
import { liveThePast, THEN } from '../past.ts';
import { Release } from './release.ts';

export async function writeFixtures(checkout: string): Promise<void> {
  const release = new Release(checkout);
  const answers: object[] = [];
  for (const kind of chosenKinds()) {
    answers.push(await withTwoStores(kind, (url, archiveUrl) => writeDumps(release, kind, url, archiveUrl)));
    deepStrictEqual(answers.at(-1), answers[0], `${kind.name} answers differently, so one file cannot serve all.`);
  }
  const lines = Object.entries(answers[0]).map((entry) => `${JSON.stringify(entry)}\n`);
  writeFileSync(answersPath(await release.format()), lines.join(''));
}

async function writeDumps(release: Release, kind: StoreKind, url: string, archiveUrl: string): Promise<object> {
  const schema = kind.query ? asScript(await release.createSchema(kind, url)) : '';
  const format = await release.format();
  const catalog = await release.open(url);
  mock.timers.enable({ apis: ['Date'], now: new Date(THEN) });
  try {
    const setClock = (time: string) => mock.timers.setTime(Date.parse(time));
    const past =
      format === 1 ? await liveThePast(catalog, archiveUrl) : await format2.liveThePast(catalog, archiveUrl, setClock);
    const contents = (await dumpContents(kind, url, format)).replaceAll(
      await release.locationOf(archiveUrl),
      ARCHIVE_PLACE,
    );
    writeFileSync(dumpPath(format, kind, 'catalog'), schema + contents);
    writeFileSync(dumpPath(format, kind, 'archive'), schema + (await dumpContents(kind, archiveUrl, format)));
    return past ? { ...past, ...(await format2.answersOf(catalog)) } : await answersOf(catalog);
  } finally {
    mock.timers.reset();
    await catalog.close();
  }
}

async function withTwoStores<T>({ software }: StoreKind, work: (one: string, other: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'partline-test-'));
  const server = software && (await ThrowawayServer.start(software));
  const create = async (name: string) =>
    server ? (await software.createNamespace(server.url, name)).url : join(folder, `${name}.db`);
  try {
    return await work(await create('shop'), await create('attic'));
  } finally {
    await server?.remove();
    rmSync(folder, { recursive: true });
  }
}
