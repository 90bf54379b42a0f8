/**
 * Follows links a round of requests at a time. Each item's copy of its chain tells what later rounds would ask for,
 * so that is fetched along with the next one. A copy that is wrong costs requests, and changes no answer.
 */
import type { Item } from '../../model/items/item.ts';
import { type Key, keyOf } from '../../model/keys.ts';
import { groupBy } from '../group-by.ts';
import { reverseRows } from './index-layout.ts';
import { getItems, keyIn } from './items.ts';
import { readMany } from './multi-get.ts';
import { IS_LIVE } from './put-newer.ts';
import type { AzureTables } from './table.ts';

/** `forward`: go on to the key's successors. `back`: to those that name it. `confirm`: does it still name `to`? */
type Move = { kind: 'forward' | 'back'; key: Key } | { kind: 'confirm'; key: Key; to: Key };

export async function followLinks(tables: AzureTables, keys: readonly Key[], backwardsToo: boolean): Promise<Item[]> {
  const walk = new Walk(tables, backwardsToo);
  let moves = keys.flatMap((key): Move[] =>
    backwardsToo
      ? [
          { kind: 'forward', key },
          { kind: 'back', key },
        ]
      : [{ kind: 'forward', key }],
  );
  while (moves.length > 0) {
    await walk.fetchFor(moves);
    moves = walk.advance(moves);
  }
  return walk.items();
}

class Walk {
  readonly #tables: AzureTables;
  readonly #backwardsToo: boolean;
  readonly #items = new Map<Key, Item | undefined>();
  /** From reverse rows, which may be stale. */
  readonly #namedBy = new Map<Key, Key[]>();
  readonly #made = { forward: new Set<Key>(), back: new Set<Key>() };
  #hints = { items: new Set<Key>(), reverse: new Set<Key>() };

  constructor(tables: AzureTables, backwardsToo: boolean) {
    this.#tables = tables;
    this.#backwardsToo = backwardsToo;
  }

  items(): Item[] {
    return [...this.#items.values()].filter((item) => item !== undefined);
  }

  async fetchFor(moves: readonly Move[]): Promise<void> {
    const wanted = this.#hints;
    this.#hints = { items: new Set(), reverse: new Set() };
    for (const { kind, key } of moves) wanted[kind === 'back' ? 'reverse' : 'items'].add(key);
    const itemKeys = [...wanted.items].filter((key) => !this.#items.has(key));
    const ranges = [...wanted.reverse]
      .filter((key) => !this.#namedBy.has(key))
      .map((key) => ({ key, ...reverseRows(key), filter: IS_LIVE }));
    const [items, rows] = await Promise.all([
      getItems(this.#tables.items, itemKeys),
      readMany(this.#tables.index, ranges),
    ]);

    for (const key of itemKeys) this.#items.set(key, items.get(key));
    const byPrefix = groupBy(rows, ({ rowKey }) => rowKey.slice(0, rowKey.indexOf('!') + 1));
    for (const { key, from } of ranges) this.#namedBy.set(key, byPrefix.get(from)?.map(keyIn) ?? []);
    for (const item of items.values()) this.#noteHints(item);
  }

  /** Makes every move that needs no request, and returns those that do. */
  advance(moves: Move[]): Move[] {
    const waiting: Move[] = [];
    for (const move of moves) {
      const { kind, key } = move;
      if (!(kind === 'back' ? this.#namedBy : this.#items).has(key)) {
        waiting.push(move);
      } else if (kind === 'confirm') {
        if (this.#items.get(key)?.view.links.some((link) => link.key === move.to)) moves.push({ kind: 'back', key });
      } else if (!this.#made[kind].has(key)) {
        this.#made[kind].add(key);
        if (kind === 'back')
          for (const old of this.#namedBy.get(key) ?? []) moves.push({ kind: 'confirm', key: old, to: key });
        else for (const link of this.#items.get(key)?.view.links ?? []) moves.push({ kind, key: link.key });
      }
    }
    return waiting;
  }

  #noteHints({ key, facts }: Item): void {
    const chain = facts.chain?.map(keyOf) ?? [];
    const own = chain.indexOf(key);
    for (const [at, member] of chain.entries()) {
      if (at > own || this.#backwardsToo) this.#hints.items.add(member);
      if (at < own && this.#backwardsToo) this.#hints.reverse.add(member);
    }
  }
}
