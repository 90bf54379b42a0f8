import { keyOf } from '../../model/keys.ts';
import { cellsAmong, listsOf, type NumberCell } from '../../model/numbers/number-cells.ts';
import { listOfNumbers, numbersIn, numbersOf } from '../../model/numbers/numbers.ts';
import {
  type Columns,
  isSamePart,
  ORDER_TERMS,
  type Place,
  type RejectedRow,
  type Row,
  type RowLink,
  type RowPrice,
} from '../../model/rows/row.ts';
import type { ReadingOptions } from '../../model/schemas/index.ts';
import { NUMBER_KINDS } from '../../model/schemas/products.ts';
import { brandIn, rejectRow } from '../build-row.ts';
import { checkLabel, isBlankMark, quote, RowFault } from '../cells/cell.ts';
import { POINT_IS_DECIMAL } from '../cells/decimal.ts';
import { readTerms, type TermStyles } from '../cells/link-terms.ts';
import { readLeadDays, readMinOrder, readOrderMultiple } from '../cells/offer-terms.ts';
import { partNumbers, readSku } from '../cells/part-number.ts';
import { attributesOf } from './attributes.ts';
import type { Categories } from './categories.ts';
import { CATALOG_GROUP } from './editions.ts';
import { child, children, type Element, keyword, text } from './element.ts';
import type { Head } from './head.ts';
import { type Prices, priceAsWritten, pricesOf } from './price.ts';
import { priceKeys } from './price-keys.ts';

const PRICE: Columns = { sku: true, fields: ['price', 'currency'], attributes: [], stock: false, links: false };
const STATUS: Columns = { ...PRICE, fields: ['status'] };
const GROUP: Columns = { ...PRICE, fields: ['category'], attributes: [CATALOG_GROUP] };
const PRODUCT: Columns = {
  ...PRICE,
  fields: ['name', 'price', 'currency', 'status', 'brand', ...NUMBER_KINDS, 'price_unit', ...ORDER_TERMS],
  attributes: 'all',
  links: true,
};
const PRODUCT_AND_CATEGORY: Columns = { ...PRODUCT, fields: [...PRODUCT.fields, 'category'] };
const ORDER_ELEMENTS = [
  ['min_order', 'PRODUCT_ORDER_DETAILS', 'QUANTITY_MIN', readMinOrder],
  ['order_multiple', 'PRODUCT_ORDER_DETAILS', 'QUANTITY_INTERVAL', readOrderMultiple],
  ['lead_days', 'PRODUCT_DETAILS', 'DELIVERY_TIME', readLeadDays],
] as const;
const TERM_STYLES: TermStyles = { quantityStyle: POINT_IS_DECIMAL, dateStyle: {} };

export interface ProductContext {
  file: string;
  head: Head;
  categories: Categories;
  options: ReadingOptions;
}

/** A product's values before the cell rules. */
interface Draft {
  sku: string | undefined;
  fields: Row['fields'];
  prices: RowPrice[];
  attributes: [name: string, value: string][];
  followups: Reference[];
  notes: string[];
}

interface Reference {
  number: string;
  quantity: string | undefined;
  /** The other catalog or supplier whose number it is. */
  elsewhere: string | undefined;
}

export function columnsOf({ transaction }: Head): Columns {
  return transaction === 'T_UPDATE_PRICES' ? PRICE : PRODUCT;
}

export function productRow(product: Element, context: ProductContext): Row | RejectedRow {
  const { file, head, categories, options } = context;
  const mode = keyword(product, 'mode') ?? 'new';
  const carried = categories.isComplete ? PRODUCT_AND_CATEGORY : columnsOf(head);
  const columns = mode === 'delete' ? STATUS : carried;
  const draft: Draft = draftOf(text(product, 'SUPPLIER_PID'));
  if (mode === 'delete') draft.fields.status = 'discontinued';
  else if (columns !== PRICE) describe(draft, product, context);

  let isPriceRead = mode === 'delete';
  try {
    if (mode !== 'delete') {
      setPrices(draft, pricesOf(product, head, options, Math.max(1, Number(draft.fields.min_order) || 1)));
      isPriceRead = true;
      readOrderTerms(draft);
    }
    if (!['new', 'update', 'delete'].includes(mode)) {
      throw new RowFault(`The mode ${quote(mode)} is not new, update or delete.`);
    }
    // A price update takes the place of all earlier prices, even with none that can be used.
    const isPriceGone =
      columns === PRICE && draft.prices.length === 0 && child(product, 'PRODUCT_PRICE_DETAILS') !== undefined;
    return rowOf(draft, columns, { file, line: product.line }, columns.attributes === 'all' || isPriceGone);
  } catch (fault) {
    if (!isPriceRead) Object.assign(draft.fields, priceAsWritten(product, head), { price_unit: '1' });
    return rejected(fault, draft, columns, { file, line: product.line });
  }
}

/** An update may move a product to another group without sending the product. */
export function groupRow(map: Element, { file, categories }: ProductContext): Row | RejectedRow {
  const [draft, place] = [draftOf(text(map, 'PROD_ID')), { file, line: map.line }];
  setGroup(draft, categories);
  try {
    return rowOf(draft, GROUP, place, false);
  } catch (fault) {
    return rejected(fault, draft, GROUP, place);
  }
}

function draftOf(sku: string | undefined): Draft {
  return { sku, fields: {}, prices: [], attributes: [], followups: [], notes: [] };
}

function rejected(fault: unknown, draft: Draft, columns: Columns, { file, line }: Place): RejectedRow {
  const row = rejectRow(fault, [draft.sku, draft.fields.brand], { sku: 0, brand: 1, columns }, file, line);
  return { ...row, original: jsonOf(draft) };
}

function describe(draft: Draft, product: Element, { head, categories }: ProductContext): void {
  const details = child(product, 'PRODUCT_DETAILS');
  const name = text(details, 'DESCRIPTION_SHORT', head.language);
  const brand = brandIn(text(details, 'MANUFACTURER_NAME', head.language));
  const statuses = children(details, 'PRODUCT_STATUS').map((status) => keyword(status, 'type'));
  if (name !== undefined) draft.fields.name = name;
  if (brand !== undefined) draft.fields.brand = brand;
  if (statuses.includes('old_article') || statuses.includes('old_product')) draft.fields.status = 'discontinued';
  for (const [term, parent, element] of ORDER_ELEMENTS) {
    const written = text(child(product, parent), element);
    if (written && !isBlankMark(written)) draft.fields[term] = written;
  }
  draft.attributes = attributesOf(product, head.language);
  setGroup(draft, categories);
  setFollowups(draft, referencesOf(product, 'followup', head));
  setNumbers(draft, referencesOf(product, 'similar', head));
}

function setGroup(draft: Draft, categories: Categories): void {
  const group = categories.of(draft.sku ?? '');
  if (group?.name !== undefined) draft.fields.category = group.name;
  else if (group) draft.attributes.push([CATALOG_GROUP, group.id]);
}

/** A successor in another catalog makes no link, since its number may mean a different part in this one. */
function setFollowups(draft: Draft, references: readonly Reference[]): void {
  draft.followups = references.filter(({ elsewhere }) => !elsewhere);
  const others = references.flatMap(({ number, elsewhere }) => (elsewhere ? `${number} (${elsewhere})` : []));
  if (others.length === 0) return;
  draft.attributes.push(['Successor in another catalog', others.join('; ')]);
  draft.notes.push(`is followed by ${quote(others.join('; '))} in another catalog; that link is left out`);
}

function setNumbers({ sku = '', fields, attributes }: Draft, similar: readonly Reference[]): void {
  const local = similar.filter(({ elsewhere }) => !elsewhere).map(({ number }): NumberCell => ['alternative', number]);
  const { alternative = null, ...lists } = listsOf([...cellsAmong(attributes), ...local]);
  // Exporters fill SUPPLIER_ALT_AID with the article's own number.
  const others = listOfNumbers(numbersIn(alternative).filter((number) => !isSamePart(number, sku)));
  Object.assign(fields, lists, others && { alternative: others });
}

function referencesOf(product: Element, type: string, { catalogId, supplierIds }: Head): Reference[] {
  return children(product, 'PRODUCT_REFERENCE')
    .filter((reference) => keyword(reference, 'type') === type)
    .map((reference) => {
      const [catalog, supplier] = [text(reference, 'CATALOG_ID'), text(reference, 'SUPPLIER_IDREF')];
      const suppliers = [text(product, 'SUPPLIER_IDREF') ?? []].flat().map(keyOf).concat(supplierIds);
      const isOtherSupplier = supplier && suppliers.length > 0 && !suppliers.includes(keyOf(supplier));
      return {
        number: text(reference, 'PROD_ID_TO') ?? '',
        quantity: keyword(reference, 'quantity'),
        elsewhere: catalog && keyOf(catalog) !== catalogId ? catalog : isOtherSupplier ? supplier : undefined,
      };
    });
}

function setPrices(draft: Draft, { prices, unit, notes }: Prices): void {
  const [first] = prices;
  if (!first) return;
  Object.assign(
    draft.fields,
    { price: first.amount },
    first.currency && { currency: first.currency },
    unit && { price_unit: unit },
  );
  draft.prices = prices;
  draft.notes.push(...notes);
}

function readOrderTerms({ fields }: Draft): void {
  for (const [term, , , read] of ORDER_ELEMENTS) {
    const written = fields[term];
    if (written) fields[term] = read(written, POINT_IS_DECIMAL);
  }
}

function rowOf(draft: Draft, columns: Columns, { file, line }: Place, replaces: boolean): Row {
  const { fields, prices, attributes } = draft;
  const sku = readSku(draft.sku);
  if (sku === null) throw new RowFault('The product has no SUPPLIER_AID or SUPPLIER_PID.');
  checkLabel(fields.category ?? '', 'category');
  checkLabel(fields.currency ?? '', 'currency');
  for (const [name] of attributes) checkLabel(name, 'attribute name');
  return {
    file,
    line,
    sku,
    columns,
    fields,
    prices: prices.some(saysMore) ? prices : undefined,
    attributes: attributes.length > 0 ? attributes : null,
    stock: null,
    links: linksOf(sku, draft),
    replaces,
    notes: draft.notes,
    // Few sound rows are ever written out, so the text is made on demand.
    get original(): string {
      return jsonOf(draft);
    },
  };
}

/** Whether there is more to say of a price than the row's fields do. */
function saysMore({ amount, currency, ...more }: RowPrice): boolean {
  return Object.values(more).some((value) => value !== undefined);
}

function linksOf(old: string, { followups }: Draft): RowLink[] {
  return followups.flatMap(({ number, quantity }) => {
    const [next] = partNumbers([number]);
    if (next === undefined) return [];
    if (isSamePart(old, next)) return { old, new: next };
    const terms = readTerms((role) => (role === 'link_quantity' ? quantity : undefined), TERM_STYLES);
    return terms ? { old, new: next, terms } : { old, new: next };
  });
}

/** The product as a line of JSON Lines. */
function jsonOf({ sku = '', fields, prices, attributes, followups }: Draft): string {
  const { ean = null, oe = null, mpn = null, alternative = null, ...others } = fields;
  const numbers = numbersOf({ ean, oe, mpn, alternative });
  return JSON.stringify({
    sku,
    ...others,
    ...(numbers.length > 0 && { numbers }),
    ...(prices.length > 0 && { price: undefined, ...priceKeys(prices) }),
    ...(followups.length > 0 && {
      links: followups.map(({ number, quantity }) => ({ successor: number, link_quantity: quantity })),
    }),
    ...(attributes.length > 0 && { attributes: Object.fromEntries(attributes) }),
  });
}
