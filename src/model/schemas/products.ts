/** What lists and exports give. An unset field is `null`, and lists of SKUs are sorted by key unless they say otherwise. */
import { z } from 'zod';

export const STATUSES = ['active', 'discontinued'] as const;
export const SOURCE_KINDS = ['own', 'supplier'] as const;
export type SourceKind = (typeof SOURCE_KINDS)[number];
/** The gravest first. */
export const PROBLEM_KINDS = [
  'collision',
  'loop',
  'disagreement',
  'hub',
  'mixed-kinds',
  'missing-successor',
  'dead-end',
  'punctuation',
] as const;
export const NUMBER_KINDS = ['ean', 'oe', 'mpn', 'alternative'] as const;
export type NumberKind = (typeof NUMBER_KINDS)[number];

export const skus = z.array(z.string());
export const textOrNull = z.string().nullable();
export const by = textOrNull.describe("The system's user or the token's name; `null` where none was recorded.");
export const stock = z.record(z.string(), z.number()).describe('Warehouse to quantity.');
export const linkKind = z.enum(['or', 'and']);

export const State = z
  .enum([...STATUSES, 'archived', 'mentioned', 'unknown'])
  .describe('`mentioned`: it is known only from links.');
export type State = z.infer<typeof State>;
export type Status = (typeof STATUSES)[number];

export const price = textOrNull.describe('Exact decimal text.');
export const sourceKey = z.string().describe("The source's name, in lower case.");

const Priced = z.object({
  price: price.describe('Net, for one piece, as exact decimal text.'),
  currency: textOrNull,
  breaks: z
    .array(z.object({ min_quantity: z.number(), price }))
    .optional()
    .describe("A piece's net price from each quantity on, the least first."),
  list_price: z.string().optional().describe('The price of a piece before a discount or tax was taken off.'),
  discount: z.string().optional().describe('In percent.'),
  price_until: z.string().optional().describe('The last day on which the price holds.'),
});

const AnnouncedPrice = Priced.extend({ price_from: z.string().describe('Its first day.') });
export type AnnouncedPrice = z.infer<typeof AnnouncedPrice>;

export const PriceHistory = z
  .object({
    sku: z.string(),
    sources: z.array(
      z.object({
        source: sourceKey,
        prices: z
          .array(AnnouncedPrice)
          .describe(
            'Oldest first, with those still to come. Each holds until the next; `null` is a time without a price.',
          ),
      }),
    ),
  })
  .meta({ id: 'PriceHistory' });
export type PriceHistory = z.infer<typeof PriceHistory>;

export const Offer = z
  .object({
    source: sourceKey,
    name: textOrNull,
    brand: z.string().optional(),
    ...Priced.shape,
    stock,
    status: z.enum(STATUSES),
    min_order: z.number().optional(),
    order_multiple: z.number().optional(),
    lead_days: z.number().optional(),
    attributes: z.record(z.string(), z.string()).optional().describe("The source's own."),
    announced: z.array(AnnouncedPrice).optional().describe('The prices that are still to come, the earliest first.'),
  })
  .meta({ id: 'Offer', description: 'An optional field is there only where the source gives it.' });
export type Offer = z.infer<typeof Offer>;

const OtherNumber = z.object({ kind: z.enum(NUMBER_KINDS), number: z.string() });
export type OtherNumber = z.infer<typeof OtherNumber>;

export const collides = z
  .literal(true)
  .optional()
  .describe(
    'The number stands for different parts. It then has no description, price or stock; `offers` has each part.',
  );

export const ListedProduct = z
  .object({
    sku: z.string(),
    id: z.int(),
    name: textOrNull,
    brand: textOrNull,
    category: textOrNull,
    type: textOrNull,
    price,
    currency: textOrNull,
    status: z.enum(STATUSES),
    archived: z.boolean(),
    stock,
    attributes: z.record(z.string(), z.string()),
    numbers: z.array(OtherNumber).describe('Its other numbers, from every source.'),
    offers: z.array(Offer).describe('What each source that lists it says, by source.'),
    collides,
  })
  .meta({ id: 'ListedProduct' });
export type ListedProduct = z.infer<typeof ListedProduct>;

export const ChainAnswers = z.object({
  successors: skus.describe('The earliest products later than this one. Gaps are bridged.'),
  current: skus.describe('The latest active products that links lead to, this one included.'),
  latest: skus.describe('The latest SKUs that links lead to, this one included, products or not.'),
});
export type ChainAnswers = z.infer<typeof ChainAnswers>;

export const StatedLink = z.object({
  successor: z.string(),
  link_quantity: z.int(),
  link_kind: linkKind,
  link_from: textOrNull,
  link_until: textOrNull.describe('The last day on which it counts.'),
  link_two_way: z.boolean(),
});
export type StatedLink = z.infer<typeof StatedLink>;

export const Product = ListedProduct.extend({
  ...ChainAnswers.shape,
  links: z
    .array(StatedLink)
    .describe(
      'As feeds stated them, whether or not they count today. Those that mean another part by the number are left out.',
    ),
}).meta({ id: 'Product' });
export type Product = z.infer<typeof Product>;

export const ChangedProduct = z.object({
  sku: z.string(),
  product: z.union([Product, z.null()]).describe('As the export gives it; null where that no longer has it.'),
});
export type ChangedProduct = z.infer<typeof ChangedProduct>;

export const ChangedProducts = z
  .object({
    changes: z.array(ChangedProduct).describe('To be applied in this order.'),
    cursor: z.string().describe('The `after` of the next call.'),
    more: z.boolean().describe('False once the follower has caught up.'),
  })
  .meta({ id: 'ChangedProducts' });
export type ChangedProducts = z.infer<typeof ChangedProducts>;

export const StockLine = z
  .object({ sku: z.string(), warehouse: z.string(), quantity: z.number() })
  .meta({ id: 'StockLine' });
export type StockLine = z.infer<typeof StockLine>;

export const Match = ListedProduct.partial()
  .extend({
    sku: z.string(),
    state: State,
    current: ChainAnswers.shape.current,
    currentStock: z.array(StockLine).describe('Stock above zero of `current`.'),
    cursor: z.string().describe('As `after`, it gives the matches that follow this one.'),
  })
  .meta({ id: 'Match', description: "A number that only links name has none of a product's fields." });
export type Match = z.infer<typeof Match>;

export const Page = z.object({
  products: z.array(ListedProduct),
  cursor: textOrNull.describe('`null` on the last page.'),
});
export type Page = z.infer<typeof Page>;

const Facet = z.object({
  name: z.string().describe('Its first spelling in key order.'),
  products: z.int().describe('How many `list` gives for it, together with the other filters.'),
});
export type Facet = z.infer<typeof Facet>;

export const Facets = z.object({ categories: z.array(Facet), types: z.array(Facet), warehouses: z.array(Facet) });
export type Facets = z.infer<typeof Facets>;

export const Problem = z.object({
  kind: z.enum(PROBLEM_KINDS),
  sku: z.string(),
  related: skus,
  message: z.string(),
  choices: z
    .array(z.object({ source: z.string(), links: z.array(StatedLink) }))
    .optional()
    .describe("Of a disagreement: each source's word. A correction with its `links` settles it."),
});
export type Problem = z.infer<typeof Problem>;
export type ProblemKind = Problem['kind'];

export const ProblemPage = z.object({
  problems: z.array(Problem).describe('The gravest kind first, and then by key.'),
  counts: z.partialRecord(z.enum(PROBLEM_KINDS), z.int()).describe('Of the whole catalog, whatever was asked for.'),
});
export type ProblemPage = z.infer<typeof ProblemPage>;
