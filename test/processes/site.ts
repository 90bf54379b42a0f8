import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished } from 'vitest';
import type { Store } from '../../src/stores/store.ts';
import { bin, jsonLines, Workspace } from '../support/cli.ts';
import { type DatedFeed, type PlainRecord, toJsonLines } from '../support/dated-feed.ts';
import { asReplayed } from '../support/snapshot.ts';

export type Running = ReturnType<Workspace['start']>;

export const isRunning = ({ child }: Running) => child.exitCode === null && child.signalCode === null;

/** Real `partline` processes on one store. None outlives the test. */
export class Site {
  readonly url: string;
  readonly #here = new Workspace();
  readonly #started: Running[] = [];

  constructor(url: string) {
    this.url = url;
    onTestFinished(async () => {
      for (const { child } of this.#started) child.kill('SIGKILL');
      await Promise.all(this.#started.map(({ ended }) => ended));
      this.#here.remove();
    });
  }

  start(...args: string[]): Running {
    const running = this.#here.start(process.execPath, [bin, ...args], { PARTLINE_STORE: this.url });
    this.#started.push(running);
    return running;
  }

  /** Writes the feed's file, and gives the arguments that import it, past the guard. */
  importing({ source, asOf, full, records }: DatedFeed): string[] {
    const file = this.#here.write(`${source}-${asOf.slice(0, 10)}.jsonl`, toJsonLines(records));
    return ['import', file, '--source', source, '--as-of', asOf, ...(full ? ['--full', '--force'] : [])];
  }

  /** Runs a command that must succeed, and gives its results. */
  async json(...args: string[]) {
    const { status, stdout, stderr } = await this.start(...args, '--json').ended;
    expect(status, `partline ${args[0]}: ${stderr}`).toBe(0);
    return jsonLines(stdout);
  }

  /** The store is sound, holds just these products, and gives each an id of its own. */
  async expectProducts(expected: object[]): Promise<void> {
    const [products, [check]] = await Promise.all([this.json('export'), this.json('check')]);
    expect(products).toHaveLength(expected.length);
    // One by one, since a difference between two long lists takes long to print.
    for (const [n, product] of products.entries()) expect(asReplayed(product)).toEqual(expected[n]);
    expect(new Set(products.map(({ id }) => id)).size).toBe(products.length);
    expect(check).toMatchObject({ ok: true, damaged: 0, unfinishedFeeds: [] });
  }
}

export async function isWritten(store: Store, { sku, name }: PlainRecord): Promise<boolean> {
  return (await store.exists()) && (await store.get([String(sku)]))[0]?.view.name === name;
}

/** Waits until the importer has written the record, or has ended. */
export async function untilWritten(store: Store, record: PlainRecord, importer: Running): Promise<void> {
  while (isRunning(importer) && !(await isWritten(store, record))) await sleep(5);
}
