import { cellsAmong, listsOf, type NumberCell } from '../../model/number-cells.ts';
import { numbersOf } from '../../model/numbers.ts';
import { type Columns, isSamePart, type Place, type RejectedRow, type Row, type RowLink } from '../../model/row.ts';
import { NUMBER_KINDS } from '../../model/schemas/products.ts';
import { brandIn, rejectRow } from '../build-row.ts';
import { checkLabel, quote, RowFault } from '../cells/cell.ts';
import { POINT_IS_DECIMAL } from '../cells/decimal.ts';
import { readTerms, type TermStyles } from '../cells/link-terms.ts';
import { partNumbers, readSku } from '../cells/part-number.ts';
import { attributesOf } from './attributes.ts';
import type { Categories } from './categories.ts';
import { child, children, type Element, keyword, text } from './element.ts';
import type { Head } from './head.ts';
import { type Price, priceAsWritten, priceOf } from './price.ts';

const PRICE: Columns = { sku: true, fields: ['price', 'currency'], attributes: [], stock: false, links: false };
const STATUS: Columns = { ...PRICE, fields: ['status'] };
const PRODUCT: Columns = {
  ...PRICE,
  fields: ['name', 'price', 'currency', 'status', 'brand', ...NUMBER_KINDS],
  attributes: 'all',
  links: true,
};
const PRODUCT_AND_CATEGORY: Columns = { ...PRODUCT, fields: [...PRODUCT.fields, 'category'] };
const TERM_STYLES: TermStyles = { quantityStyle: POINT_IS_DECIMAL, dateStyle: {} };

export interface ProductContext {
  file: string;
  head: Head;
  categories: Categories;
  /** The feed's time, at which a price must be valid. */
  time: number;
  onPriceNotValid(): void;
}

/** A product's values before the cell rules. */
interface Draft {
  sku: string | undefined;
  fields: Row['fields'];
  priceUnit?: string | undefined;
  attributes: [name: string, value: string][];
  followups: { number: string; quantity: string | undefined }[];
}

export function columnsOf({ transaction }: Head): Columns {
  return transaction === 'T_UPDATE_PRICES' ? PRICE : PRODUCT;
}

export function productRow(product: Element, context: ProductContext): Row | RejectedRow {
  const { file, head, categories, time } = context;
  const mode = keyword(product, 'mode') ?? 'new';
  const carried = categories.isComplete ? PRODUCT_AND_CATEGORY : columnsOf(head);
  const columns = mode === 'delete' ? STATUS : carried;
  const draft: Draft = { sku: text(product, 'SUPPLIER_PID'), fields: {}, attributes: [], followups: [] };
  if (mode === 'delete') draft.fields.status = 'discontinued';
  else if (columns !== PRICE) describe(draft, product, context);

  let price: ReturnType<typeof priceOf> | null = null;
  try {
    price = mode === 'delete' ? undefined : priceOf(product, head, time, context.onPriceNotValid);
    if (price) setPrice(draft, price);
    if (!['new', 'update', 'delete'].includes(mode)) {
      throw new RowFault(`The mode ${quote(mode)} is not new, update or delete.`);
    }
    return rowOf(draft, columns, { file, line: product.line });
  } catch (fault) {
    if (price === null) setPrice(draft, priceAsWritten(product, head));
    return {
      ...rejectRow(fault, [draft.sku, draft.fields.brand], { sku: 0, brand: 1, columns }, file, product.line),
      original: jsonOf(draft),
    };
  }
}

function describe(draft: Draft, product: Element, { head, categories }: ProductContext): void {
  const details = child(product, 'PRODUCT_DETAILS');
  const name = text(details, 'DESCRIPTION_SHORT', head.language);
  const brand = brandIn(text(details, 'MANUFACTURER_NAME', head.language));
  const category = categories.of(draft.sku ?? '');
  const statuses = children(details, 'PRODUCT_STATUS').map((status) => keyword(status, 'type'));
  if (name !== undefined) draft.fields.name = name;
  if (brand !== undefined) draft.fields.brand = brand;
  if (category !== undefined) draft.fields.category = category;
  if (statuses.includes('old_article') || statuses.includes('old_product')) draft.fields.status = 'discontinued';
  draft.attributes = attributesOf(product, head.language);
  draft.followups = referencesOf(product, 'followup');
  const similar = referencesOf(product, 'similar').map(({ number }): NumberCell => ['alternative', number]);
  Object.assign(draft.fields, listsOf([...cellsAmong(draft.attributes), ...similar]));
}

function referencesOf(product: Element, type: string): Draft['followups'] {
  return children(product, 'PRODUCT_REFERENCE')
    .filter((reference) => keyword(reference, 'type') === type)
    .map((reference) => ({ number: text(reference, 'PROD_ID_TO') ?? '', quantity: keyword(reference, 'quantity') }));
}

function setPrice(draft: Draft, { amount, unit, currency }: Price): void {
  draft.fields.price = amount;
  draft.priceUnit = unit;
  if (currency !== undefined) draft.fields.currency = currency;
}

function rowOf(draft: Draft, columns: Columns, { file, line }: Place): Row {
  const { fields, attributes } = draft;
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
    priceUnit: draft.priceUnit,
    attributes: attributes.length > 0 ? attributes : null,
    stock: null,
    links: linksOf(sku, draft),
    replaces: columns.attributes === 'all',
    // Few sound rows are ever written out, so the text is made on demand.
    get original(): string {
      return jsonOf(draft);
    },
  };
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
function jsonOf({ sku = '', fields, priceUnit, attributes, followups }: Draft): string {
  const { ean = null, oe = null, mpn = null, alternative = null, ...others } = fields;
  const numbers = numbersOf({ ean, oe, mpn, alternative });
  return JSON.stringify({
    sku,
    ...others,
    ...(numbers.length > 0 && { numbers }),
    // No number, so that it cannot be imported as the price of one piece by mistake.
    ...(priceUnit && { price: `${fields.price} / ${priceUnit} price quantity` }),
    ...(followups.length > 0 && {
      links: followups.map(({ number, quantity }) => ({ successor: number, link_quantity: quantity })),
    }),
    ...(attributes.length > 0 && { attributes: Object.fromEntries(attributes) }),
  });
}
