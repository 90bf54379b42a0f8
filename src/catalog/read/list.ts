import { invalidOption, PartlineError, throwIfAborted } from '../../model/errors.ts';
import { type Key, keyOf, nameKeyOf } from '../../model/keys.ts';
import type { FacetOptions, Facets, ListedProduct, ListOptions, Page } from '../../model/schemas/index.ts';
import { isStorable } from '../../model/text.ts';
import { dayAt } from '../../model/time.ts';
import type { ListQuery } from '../../stores/store.ts';
import type { Services } from '../services.ts';
import { facetsOfArchived, listArchived } from './list-archived.ts';

const DEFAULT_PAGE = 50;

/** What a cursor begins with. Format 2 sorted names otherwise, so its cursors, which begin with `name`, must be refused. */
const CURSOR_KINDS = { sku: 'sku', name: 'name2' };

export async function listPage(services: Services, options: ListOptions): Promise<Page> {
  throwIfAborted(options.signal);
  const query = queryOf(options);
  // Fetching one product more than was asked for shows whether there is a next page.
  const oneMore = { ...query, limit: query.limit + 1 };
  const found = await (options.archived
    ? listArchived(services, oneMore, options.signal)
    : services.store.list(oneMore));
  const products = found.slice(0, query.limit);
  return {
    products,
    cursor: found.length > query.limit ? cursorOf(products.at(-1) as ListedProduct, query.sort) : null,
  };
}

export function facets(services: Services, options: FacetOptions): Promise<Facets> {
  throwIfAborted(options.signal);
  const filters = queryOf(options);
  return options.archived ? facetsOfArchived(services, filters, options.signal) : services.store.facets(filters);
}

function queryOf({
  category,
  type,
  warehouse,
  source,
  status,
  sort = 'sku',
  limit = DEFAULT_PAGE,
  after,
}: ListOptions): ListQuery {
  const filters = {
    category: filterKey(category),
    type: filterKey(type),
    warehouse: filterKey(warehouse),
    source: filterKey(source),
    status,
  };
  return {
    ...filters,
    day: dayAt(undefined),
    sort,
    limit,
    after: after === undefined ? undefined : positionOf(after, sort),
  };
}

function filterKey(label: string | undefined): Key | undefined {
  if (label !== undefined && !isStorable(label))
    throw new PartlineError('INVALID_OPTION', 'A filter must be plain text.');
  return label === undefined ? undefined : keyOf(label);
}

/** A cursor is the last product's place in the order, so it stays valid while the catalog changes. */
function cursorOf({ sku, name }: ListedProduct, sort: ListQuery['sort']): string {
  return Buffer.from([CURSOR_KINDS[sort], keyOf(sku), sort === 'name' ? nameKeyOf(name) : ''].join('\0')).toString(
    'base64url',
  );
}

function positionOf(cursor: string, sort: ListQuery['sort']): ListQuery['after'] {
  const [cursorSort, key, nameKey] = Buffer.from(cursor, 'base64url').toString().split('\0');
  if (cursorSort === CURSOR_KINDS[sort] && key !== undefined && nameKey !== undefined) return { key, nameKey };
  const message = `That is no cursor of a list sorted by ${sort}; use the one that ended the page before, or start without one.`;
  throw invalidOption('after', message);
}
