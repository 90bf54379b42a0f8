import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { azurite } from '../test/support/servers/azurite.ts';
import { mariadb } from '../test/support/servers/mariadb.ts';
import { postgres } from '../test/support/servers/postgres.ts';
import type { Namespace, ServerSoftware } from '../test/support/servers/software.ts';
import { ThrowawayServer } from '../test/support/servers/throwaway-server.ts';
import { connect } from './bare/database.ts';
import { type Feed, type FeedContent, writeFeed } from './feeds/feed.ts';
import { median } from './statistics.ts';

export type StoreId = 'sqlite' | 'postgres' | 'mysql' | 'azure';

export const STORES: Record<StoreId, { name: string; software?: ServerSoftware }> = {
  sqlite: { name: 'SQLite' },
  postgres: { name: 'PostgreSQL', software: postgres },
  mysql: { name: 'MariaDB', software: mariadb },
  azure: { name: 'Azurite', software: azurite },
};

export interface Settings {
  runs: number;
  scale: number;
  stores?: StoreId[];
  /** The library of an earlier release. */
  release?: string;
  /** That of the release after it. */
  previous?: string;
  /** The folder of real files for `reading`, the list of their truths, and a pattern for their names. */
  files?: string;
  truths: string;
  only?: string;
  verbose?: true;
}

const scratch = mkdtempSync(join(tmpdir(), 'partline-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** What a suite measures with: one store, on a throwaway server, and a folder for its feeds. */
export class Rig {
  readonly store: StoreId;
  readonly settings: Settings;
  readonly #server: ThrowawayServer | undefined;
  readonly #folder = mkdtempSync(join(scratch, 'rig-'));
  #names = 0;

  static async start(store: StoreId, settings: Settings): Promise<Rig> {
    const { name, software } = STORES[store];
    if (software && !software.isInstalled()) {
      throw new Error(`${name} is missing: run \`apt-get install ${software.debianPackage}\`, or use --stores.`);
    }
    return new Rig(store, settings, software && (await ThrowawayServer.start(software, { durable: true })));
  }

  private constructor(store: StoreId, settings: Settings, server: ThrowawayServer | undefined) {
    this.store = store;
    this.settings = settings;
    this.#server = server;
  }

  get release(): string | undefined {
    return this.settings.release;
  }

  scaled(size: number): number {
    return Math.ceil(size * this.settings.scale);
  }

  feed(content: FeedContent): Feed {
    return writeFeed(this.newFile(), content);
  }

  newFile(): string {
    return join(this.#folder, `${this.#newName()}.csv`);
  }

  /** Does the work once a run, and gives the median of each of its numbers. All sides of a comparison go in one. */
  async medians<Name extends string>(
    work: (run: number) => Promise<Record<Name, number>>,
  ): Promise<Record<Name, number>> {
    const runs: Record<Name, number>[] = [];
    for (let run = 1; run <= this.settings.runs; run++) runs.push(await work(run));
    const names = Object.keys(runs[0] ?? {}) as Name[];
    const medians = names.map((name) => [name, median(runs.map((run) => run[name]))]);
    return Object.fromEntries(medians);
  }

  /** Lends out the URL of an empty store. */
  async inEmptyStore<T>(work: (url: string) => Promise<T>): Promise<T> {
    const namespace = await this.#createNamespace();
    try {
      return await work(namespace.url);
    } finally {
      await namespace.remove();
    }
  }

  async version(): Promise<string> {
    const { software } = STORES[this.store];
    const said = software && this.#server ? await software.version(this.#server.url) : await sqliteVersion();
    return /\d+(\.\d+)+/.exec(said)?.[0] ?? said;
  }

  async stop(): Promise<void> {
    await this.#server?.remove();
    rmSync(this.#folder, { recursive: true });
  }

  async #createNamespace(): Promise<Namespace> {
    const { software } = STORES[this.store];
    if (software && this.#server) return software.createNamespace(this.#server.url, this.#newName());
    const folder = mkdtempSync(join(this.#folder, 'store-'));
    return { url: join(folder, 'parts.db'), remove: async () => rmSync(folder, { recursive: true }) };
  }

  #newName(): string {
    return `bench${++this.#names}`;
  }
}

async function sqliteVersion(): Promise<string> {
  const database = await connect(':memory:');
  const [row] = await database.query('SELECT sqlite_version()');
  await database.close();
  return String(row?.[0]);
}
