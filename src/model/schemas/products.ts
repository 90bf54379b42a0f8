/** What lookups and lists give. An unset field is `null`, and lists of SKUs are sorted by key unless they say otherwise. */
import { z } from 'zod';

export const STATUSES = ['active', 'discontinued'] as const;
export const PROBLEM_KINDS = [
  'loop',
  'dead-end',
  'missing-successor',
  'hub',
  'mixed-kinds',
  'disagreement',
  'collision',
] as const;

const skus = z.array(z.string());
const textOrNull = z.string().nullable();
const stock = z.record(z.string(), z.number()).describe('Warehouse to quantity.');
const linkKind = z.enum(['or', 'and']);

const State = z.enum([...STATUSES, 'archived', 'mentioned', 'unknown']).describe('`mentioned`: only links name it.');
export type State = z.infer<typeof State>;
export type Status = (typeof STATUSES)[number];

const price = textOrNull.describe('Exact decimal text.');
const sourceKey = z.string().describe("The source's name, in lower case.");

const Offer = z
  .object({
    source: sourceKey,
    name: textOrNull,
    brand: z.string().optional().describe('Where the source gives one.'),
    price,
    currency: textOrNull,
    stock,
    status: z.enum(STATUSES),
  })
  .meta({ id: 'Offer' });
export type Offer = z.infer<typeof Offer>;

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
    offers: z.array(Offer).describe('What each source that carries it says, by source.'),
  })
  .meta({ id: 'ListedProduct' });
export type ListedProduct = z.infer<typeof ListedProduct>;

const ChainAnswers = z.object({
  successors: skus.describe('The earliest products later than this one. Gaps are bridged.'),
  current: skus.describe('The latest active products that links lead to, this one included.'),
  latest: skus.describe('The latest SKUs that links lead to, this one included, products or not.'),
});
export type ChainAnswers = z.infer<typeof ChainAnswers>;

const StatedLink = z.object({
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
  links: z.array(StatedLink).describe('As feeds stated them, whether or not they count today.'),
}).meta({ id: 'Product' });
export type Product = z.infer<typeof Product>;

const StockLine = z.object({ sku: z.string(), warehouse: z.string(), quantity: z.number() }).meta({ id: 'StockLine' });
export type StockLine = z.infer<typeof StockLine>;

const ShortLine = z
  .object({
    sku: z.string(),
    quantity: z.number(),
    noReplacement: z.literal(true).optional().describe('There is no current product to order in its place.'),
  })
  .meta({ id: 'ShortLine' });
export type ShortLine = z.infer<typeof ShortLine>;

const Plan = z.object({
  supply: z.array(StockLine),
  short: z.array(ShortLine),
  planProblem: z
    .string()
    .optional()
    .describe('Why the plan does not follow the links, and is short on the part itself.'),
});
export type Plan = z.infer<typeof Plan>;

const Seller = z.object({ sku: z.string(), source: sourceKey, price, currency: textOrNull });
export type Seller = z.infer<typeof Seller>;

export const Resolution = z
  .object({
    sku: z.string().describe('As the catalog spells it, or as asked where it is unknown.'),
    state: State,
    product: z.union([Product, z.null()]),
    predecessors: skus,
    ...ChainAnswers.shape,
    available: z.array(StockLine).describe('Stock above zero, of this number and of all that follow it.'),
    via: skus.describe('The SKUs on the way from this one to `current`, oldest first.'),
    loops: z.array(skus).describe('The members of each loop that links lead into.'),
    kit: z.array(ShortLine).nullable().describe('What to order for one, where that is more than one of `current`.'),
    collision: z
      .array(Offer.extend({ sku: z.string() }))
      .nullable()
      .describe(
        'The offers that conflict, where this number or one after it stands for two parts. There is then no answer.',
      ),
    suggestions: skus.describe('For an unknown number: known ones that differ only in punctuation or leading zeros.'),
    quantity: z.int().optional().describe('As asked. Only then is there a plan.'),
    ...Plan.partial().shape,
    orderFrom: z.array(Seller).optional().describe('Who offers the parts that the plan is short of.'),
  })
  .meta({ id: 'Resolution' });
export type Resolution = z.infer<typeof Resolution>;

const OrderLine = z.object({
  line: z.int(),
  cells: z.array(z.string()).describe('As the file has them.'),
  sku: z.string(),
  quantity: z.number().nullable(),
  fault: textOrNull.describe('Why the line cannot be read. A line has a fault or a resolution.'),
  option: z.string().optional().describe('The option that would settle the fault.'),
  resolution: z.union([Resolution, z.null()]),
});

export const ResolvedOrder = z
  .object({
    file: z.string(),
    headers: z.array(z.string()).readonly(),
    delimiter: z.string(),
    lines: z.array(OrderLine),
  })
  .meta({ id: 'ResolvedOrder' });
export type ResolvedOrder = z.infer<typeof ResolvedOrder>;

const FamilyMember = z.object({
  sku: z.string(),
  state: State,
  isCurrent: z.boolean().describe('It is active, and no active product is later.'),
  name: textOrNull,
  stock,
});
export type FamilyMember = z.infer<typeof FamilyMember>;

const FamilyLink = z
  .object({
    old: z.string(),
    new: z.string(),
    quantity: z.int(),
    kind: linkKind,
    twoWay: z.boolean(),
    from: textOrNull,
    until: textOrNull,
  })
  .meta({ id: 'FamilyLink' });
export type FamilyLink = z.infer<typeof FamilyLink>;

const Provenance = z.object({
  field: z.string().describe("`sku`, a field's name, `successors`, `stock:<warehouse>` or `attribute:<name>`."),
  value: textOrNull.describe('`null` states "empty".'),
  shown: z.boolean().describe("False where a correction, or another source's statement, hides it."),
  source: z.string(),
  feed: z.int(),
  asOf: z.string(),
});
export type Provenance = z.infer<typeof Provenance>;

export const CorrectionSummary = z
  .object({
    sku: z.string(),
    field: z.string().describe('A field of a feed, `successor`, or `attribute:<name>`.'),
    value: textOrNull,
    currency: textOrNull.optional().describe('Of a price.'),
    why: z.string(),
    at: z.string(),
    state: z
      .enum(['unchanged', 'changed', 'agreed'])
      .describe('`agreed`: releasing it would change nothing. Else `changed`, if a source has changed its word since.'),
    sources: z
      .array(z.object({ source: sourceKey, before: textOrNull, now: textOrNull }))
      .describe('What each source said of the field when it was corrected, and what it says now.'),
  })
  .meta({ id: 'Correction' });
export type CorrectionSummary = z.infer<typeof CorrectionSummary>;

export const Details = Resolution.extend({
  family: z
    .object({ members: z.array(FamilyMember), links: z.array(FamilyLink), upcoming: z.array(FamilyLink) })
    .describe('Every SKU that links connect to this one, oldest first; those links; and the ones still to come.'),
  provenance: z.array(Provenance).describe('Which feed said what.'),
  corrections: z.array(CorrectionSummary),
  droppedBy: z.array(z.string()).describe('Sources whose newest full feed no longer lists the product.'),
}).meta({ id: 'Details' });
export type Details = z.infer<typeof Details>;

export const Page = z.object({
  products: z.array(ListedProduct),
  cursor: textOrNull.describe('`null` on the last page.'),
});
export type Page = z.infer<typeof Page>;

const Facet = z.object({
  name: z.string().describe('Its first spelling in key order.'),
  products: z.int().describe('How many `list` gives for it.'),
});
export type Facet = z.infer<typeof Facet>;

export const Facets = z.object({ categories: z.array(Facet), types: z.array(Facet), warehouses: z.array(Facet) });
export type Facets = z.infer<typeof Facets>;

export const Problem = z.object({ kind: z.enum(PROBLEM_KINDS), sku: z.string(), related: skus, message: z.string() });
export type Problem = z.infer<typeof Problem>;
export type ProblemKind = Problem['kind'];
