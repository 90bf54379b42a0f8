/**
 * A cursor leads only forward. So a link back gives only an offset, and its cursor is remembered from the way there,
 * or else found by reading forward from the nearest one that is.
 */
import { get } from './api.ts';
import { type Query, urlOf } from './location.ts';

/** The most that the server gives at once. */
const LONGEST_STEP = 1000;

/** For each list, the cursor that leads to each offset. */
const remembered = new Map<string, Map<number, string | undefined>>();

interface Place {
  offset: number;
  after: string | undefined;
  limit: number;
}

export async function getPage<Page extends { products: unknown[]; cursor: string | null }>(
  path: string,
  query: Query,
  { offset, after, limit }: Place,
  signal: AbortSignal,
): Promise<Page> {
  const list = urlOf(path, query);
  const cursors = remembered.get(list) ?? new Map([[0, undefined]]);
  remembered.set(list, cursors);
  let at = after ? offset : Math.max(...[...cursors.keys()].filter((known) => known <= offset));
  let cursor = after ?? cursors.get(at);
  for (;;) {
    const step = Math.min(offset - at, LONGEST_STEP);
    const page = await get<Page>(path, { ...query, after: cursor, limit: step || limit }, signal);
    if (at > 0) cursors.set(at, cursor);
    if (step === 0) return page;
    if (page.cursor === null) return { ...page, products: [] };
    at += step;
    cursor = page.cursor;
  }
}
