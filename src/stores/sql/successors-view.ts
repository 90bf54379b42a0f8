import type { Syntax } from './dialect.ts';
import { LINKS, PRODUCTS } from './tables.ts';

const VIEW = 'partline_successors';

/** For users' own queries: from each product along today's links, through gaps, to the first product on each way. */
export function createSuccessorsView({ today, hasLateralJoins }: Syntax): string[] {
  const counts = `l.valid_from <= ${today} AND (l.valid_until IS NULL OR l.valid_until >= ${today})`;
  const walk = (start: string): string => `WITH RECURSIVE walk(origin, reached) AS (
    SELECT l.sku_key, l.successor_key FROM ${LINKS.name} l ${start} AND ${counts}
    UNION
    SELECT walk.origin, l.successor_key FROM walk
    JOIN ${PRODUCTS.name} gap ON gap.sku_key = walk.reached AND gap.id IS NULL
    JOIN ${LINKS.name} l ON l.sku_key = walk.reached AND ${counts})`;
  const select = (from: string): string => `
    SELECT p.sku_key, p.id, p.sku, s.sku_key AS successor_key, s.id AS successor_id, s.sku AS successor
    FROM ${from} JOIN ${PRODUCTS.name} s ON s.sku_key = walk.reached
    WHERE p.id IS NOT NULL AND s.id IS NOT NULL AND s.sku_key <> p.sku_key`;

  // A lateral join walks from only the products that a query asks for. Without one, the database walks from all.
  const query = hasLateralJoins
    ? select(
        `${PRODUCTS.name} p CROSS JOIN LATERAL (${walk('WHERE l.sku_key = p.sku_key')} SELECT reached FROM walk) walk`,
      )
    : walk(`JOIN ${PRODUCTS.name} o ON o.sku_key = l.sku_key AND o.id IS NOT NULL`) +
      select(`walk JOIN ${PRODUCTS.name} p ON p.sku_key = walk.origin`);
  return [`DROP VIEW IF EXISTS ${VIEW}`, `CREATE VIEW ${VIEW} AS ${query}`];
}
