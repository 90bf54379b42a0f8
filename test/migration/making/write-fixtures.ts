/** Lives the past with the release on every kind of store, and writes down what each holds and answers. */
import { deepStrictEqual } from 'node:assert';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mock } from 'node:test';
import { ThrowawayServer } from '../../support/servers/throwaway-server.ts';
import { chosenKinds, type StoreKind } from '../../support/store-kinds.ts';
import { type Answers, answersOf } from '../answers.ts';
import { ARCHIVE_PLACE, asScript, dumpContents, dumpPath } from '../dumps.ts';
import { liveThePast, THEN } from '../past.ts';
import { Release } from './release.ts';

export async function writeFixtures(checkout: string): Promise<void> {
  const release = new Release(checkout);
  const answers: Answers[] = [];
  for (const kind of chosenKinds()) {
    answers.push(await withTwoStores(kind, (url, archiveUrl) => writeDumps(release, kind, url, archiveUrl)));
    deepStrictEqual(answers.at(-1), answers[0], `${kind.name} answers differently, so one file cannot serve all.`);
  }
  const lines = Object.entries(answers[0]).map((entry) => `${JSON.stringify(entry)}\n`);
  writeFileSync(new URL('../fixtures/answers.jsonl', import.meta.url), lines.join(''));
}

async function writeDumps(release: Release, kind: StoreKind, url: string, archiveUrl: string): Promise<Answers> {
  const schema = kind.query ? asScript(await release.createSchema(kind, url)) : '';
  const catalog = await release.open(url);
  mock.timers.enable({ apis: ['Date'], now: new Date(THEN) });
  try {
    await liveThePast(catalog, archiveUrl);
    const contents = (await dumpContents(kind, url)).replaceAll(await release.locationOf(archiveUrl), ARCHIVE_PLACE);
    writeFileSync(dumpPath(kind, 'catalog'), schema + contents);
    writeFileSync(dumpPath(kind, 'archive'), schema + (await dumpContents(kind, archiveUrl)));
    return await answersOf(catalog);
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
