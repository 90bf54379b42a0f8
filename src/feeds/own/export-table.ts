import { type Item, itemOn, productOf } from '../../model/items/item.ts';
import { type Link, statedLinkOf } from '../../model/links/links.ts';
import { isNumberKind } from '../../model/numbers/numbers.ts';
import { type Day, FIELDS } from '../../model/rows/row.ts';
import type { Offer } from '../../model/schemas/index.ts';
import { NUMBER_KINDS } from '../../model/schemas/products.ts';
import { ATTRIBUTE_PREFIX, EXPORT_MARK, OWN_PREFIX } from './own-columns.ts';
import { BYTE_ORDER_MARK, csvLine } from './spreadsheet-text.ts';

const LINK_COLUMNS = ['successor', 'link_quantity', 'link_kind', 'link_from', 'link_until', 'link_two_way'] as const;
/** The brand and the other numbers come later, so that programs which count columns find these in their places. */
const DESCRIPTION = FIELDS.filter((field) => field !== 'brand' && !isNumberKind(field));
const COLUMNS = [
  EXPORT_MARK,
  'sku',
  ...DESCRIPTION,
  'warehouse',
  'quantity',
  'predecessor',
  ...LINK_COLUMNS,
  `${OWN_PREFIX}current`,
  'brand',
  `${OWN_PREFIX}offers`,
  ...NUMBER_KINDS,
];

/** The catalog as a feed. A product has a row for each warehouse or stated link, whichever it has more of. */
export class ExportTable {
  readonly #attributes: readonly string[];

  constructor(attributes: readonly string[]) {
    this.#attributes = attributes;
  }

  header(): string {
    return BYTE_ORDER_MARK + csvLine([...COLUMNS, ...this.#attributes.map((name) => ATTRIBUTE_PREFIX + name)]);
  }

  product(stored: Item, day: Day, current: readonly string[], links: readonly Link[]): string {
    const item = itemOn(stored, day);
    const { view } = item;
    const { attributes, offers, collides } = productOf(item, day);
    const described = [item.id, view.sku, ...DESCRIPTION.map((field) => view[field])];
    let lines = '';
    for (let at = 0; at < Math.max(1, view.stock.length, links.length); at++) {
      const stock = view.stock[at];
      const ofFirstRow = [
        at === 0 ? current.join(', ') : null,
        view.brand,
        at === 0 ? offers.map(collides ? describePart : describeOffer).join(' | ') : null,
        ...NUMBER_KINDS.map((kind) => (at === 0 ? view[kind] : null)),
        ...this.#attributes.map((name) => (at === 0 && Object.hasOwn(attributes, name) ? attributes[name] : null)),
      ];
      lines += csvLine([...described, stock?.name, stock?.value, null, ...linkCells(links[at]), ...ofFirstRow]);
    }
    return lines;
  }

  /** For a SKU that is not exported as a product: chains that pass through it must stay whole. */
  linksOnly({ view }: Item, links: readonly Link[]): string {
    const before = new Array<null>(COLUMNS.indexOf('predecessor')).fill(null);
    const after = new Array<null>(
      COLUMNS.length - before.length - 1 - LINK_COLUMNS.length + this.#attributes.length,
    ).fill(null);
    return links.map((link) => csvLine([...before, view.sku, ...linkCells(link), ...after])).join('');
  }
}

function describeOffer({ source, price, currency }: Offer): string {
  return price === null ? source : `${source}: ${price}${currency === null ? '' : ` ${currency}`}`;
}

/** The row of a collision has no name or brand, so its offers must tell the parts apart. */
function describePart(offer: Offer): string {
  return `${describeOffer(offer)} (${[offer.brand, offer.name].join(' ').trim()})`;
}

function linkCells(link: Link | undefined): (string | null)[] {
  const stated = link && statedLinkOf(link);
  return LINK_COLUMNS.map((column) => stated?.[column]?.toString() ?? null);
}
