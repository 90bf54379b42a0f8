/** The library's answers, for the OpenAPI document. Each route's handler is type-checked against them. */
import { z } from '@hono/zod-openapi';

const skus = z.array(z.string());
const optionalText = z.string().nullable();
const stock = z.record(z.string(), z.number()).openapi({ description: 'Warehouse to quantity.' });
const linkKind = z.enum(['or', 'and']);
const state = z.enum(['active', 'discontinued', 'archived', 'mentioned', 'unknown']);
const chainAnswers = { successors: skus, current: skus, latest: skus };

export const status = z.enum(['active', 'discontinued']);

export const ListedProduct = z
  .object({
    sku: z.string(),
    id: z.int(),
    name: optionalText,
    category: optionalText,
    type: optionalText,
    price: optionalText.openapi({ description: 'Exact decimal text.' }),
    currency: optionalText,
    status,
    archived: z.boolean(),
    stock,
    attributes: z.record(z.string(), z.string()),
  })
  .openapi('ListedProduct');

const StatedLink = z.object({
  successor: z.string(),
  link_quantity: z.int(),
  link_kind: linkKind,
  link_from: optionalText,
  link_until: optionalText,
  link_two_way: z.boolean(),
});

const Product = z.object({ ...ListedProduct.shape, ...chainAnswers, links: z.array(StatedLink) }).openapi('Product');

const StockLine = z.object({ sku: z.string(), warehouse: z.string(), quantity: z.number() }).openapi('StockLine');

const ShortLine = z
  .object({ sku: z.string(), quantity: z.number(), noReplacement: z.literal(true).optional() })
  .openapi('ShortLine');

export const Resolution = z
  .object({
    sku: z.string(),
    state,
    product: z.union([Product, z.null()]),
    predecessors: skus,
    ...chainAnswers,
    available: z.array(StockLine),
    via: skus,
    loops: z.array(skus),
    kit: z.array(ShortLine).nullable(),
    suggestions: skus,
    quantity: z.int().optional(),
    supply: z.array(StockLine).optional(),
    short: z.array(ShortLine).optional(),
    planProblem: z.string().optional(),
  })
  .openapi('Resolution');

const FamilyLink = z
  .object({
    old: z.string(),
    new: z.string(),
    quantity: z.int(),
    kind: linkKind,
    twoWay: z.boolean(),
    from: optionalText,
    until: optionalText,
  })
  .openapi('FamilyLink');

export const Details = z
  .object({
    ...Resolution.shape,
    family: z.object({
      members: z.array(z.object({ sku: z.string(), state, isCurrent: z.boolean(), name: optionalText, stock })),
      links: z.array(FamilyLink),
      upcoming: z.array(FamilyLink),
    }),
    provenance: z.array(
      z.object({
        field: z.string(),
        value: optionalText,
        shown: z.boolean(),
        source: z.string(),
        feed: z.int(),
        asOf: z.string(),
      }),
    ),
    droppedBy: z.array(z.string()),
  })
  .openapi('Details');

export const ResolvedOrder = z
  .object({
    file: z.string(),
    headers: z.array(z.string()),
    delimiter: z.string(),
    lines: z.array(
      z.object({
        line: z.int(),
        cells: z.array(z.string()),
        sku: z.string(),
        quantity: z.number().nullable(),
        fault: optionalText,
        resolution: z.union([Resolution, z.null()]),
      }),
    ),
  })
  .openapi('ResolvedOrder');
