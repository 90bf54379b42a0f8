import { PartlineError } from '../../model/errors.ts';
import { keyOf } from '../../model/keys.ts';
import { quote, RowFault } from '../cells/cell.ts';
import type { FeedHeader } from '../feed.ts';
import type { TextFile } from '../input/text-file.ts';
import { child, children, type Element, keyword, text, texts } from './element.ts';
import { notBmecat, readElements, TRANSACTIONS } from './element-parser.ts';
import { periodOf } from './period.ts';

type Areas = ReadonlyMap<string | undefined, readonly string[]>;

/** What a file says before its first product. */
export interface Head {
  transaction: string;
  feed: FeedHeader;
  language: string | undefined;
  version: string | undefined;
  /** The keys of the catalog's id and of its supplier's, which a reference may name. */
  catalogId: string | undefined;
  supplierIds: string[];
  /** Where the catalog applies, and the territories of each area that it defines. */
  territories: string[];
  areas: Areas;
  currency: string | undefined;
  priceFactor: string | undefined;
  /** The time zone of the generation date. It is used for dates that name no zone. */
  zone: string;
}

export async function readHead(file: TextFile): Promise<Head> {
  // HTML would otherwise be called broken XML. The word is sought anywhere, since a long DOCTYPE may hide the root.
  if (!/bmecat/i.test(file.head) || /^\s*<!doctype html/i.test(file.head)) throw notBmecat(file.name);
  let header: Element | undefined;
  for await (const { elements } of readElements(file, ['HEADER'])) {
    for (const element of elements) {
      if (element.name !== 'HEADER') return headOf(header, element, file.name);
      header = element;
    }
  }
  const message = `The BMEcat file holds no products: it has none of ${TRANSACTIONS.join(', ')}.`;
  throw new PartlineError('FEED_UNUSABLE', message, { file: file.name });
}

function headOf(header: Element | undefined, transaction: Element, file: string): Head {
  const catalog = child(header, 'CATALOG');
  const languages = children(catalog, 'LANGUAGE');
  const language = languages.find((element) => keyword(element, 'default') === 'true') ?? languages[0];
  const full = transaction.name === 'T_NEW_CATALOG';
  const feed: FeedHeader = { source: sourceOf(header), full, counter: full ? undefined : counterOf(transaction, file) };
  let zone = 'Z';
  try {
    const generated = periodOf(catalog, 'generation_date', zone);
    // A date before 1970 is a program's placeholder.
    if (generated && generated.first >= 0) [feed.time, zone] = [generated.first, generated.zone];
  } catch (fault) {
    if (!(fault instanceof RowFault)) throw fault;
    feed.timeDoubt = `${file}:${catalog?.line}: ${fault.message.slice(0, -1)}, so mend it`;
  }
  const areas = new Map(
    children(child(header, 'AREAS'), 'AREA').map((area) => [
      text(area, 'AREA_ID'),
      texts(child(area, 'TERRITORIES'), 'TERRITORY'),
    ]),
  );
  const supplierIds = [
    ...texts(child(header, 'SUPPLIER'), 'SUPPLIER_ID'),
    ...[header, catalog].flatMap((parent) => texts(parent, 'SUPPLIER_IDREF')),
  ];
  return {
    transaction: transaction.name,
    feed,
    language: language?.text.toLowerCase(),
    version: text(catalog, 'CATALOG_VERSION'),
    catalogId: texts(catalog, 'CATALOG_ID').map(keyOf)[0],
    supplierIds: supplierIds.map(keyOf),
    territories: territoriesOf(catalog, areas),
    areas,
    currency: text(catalog, 'CURRENCY'),
    priceFactor: text(catalog, 'PRICE_FACTOR'),
    zone,
  };
}

/** Those that a catalog or a price names, by themselves or as areas. */
export function territoriesOf(parent: Element | undefined, areas: Areas): string[] {
  const ofAreas = texts(child(parent, 'AREA_REFS'), 'AREA_IDREF').flatMap((id) => areas.get(id) ?? id);
  return [...texts(parent, 'TERRITORY'), ...ofAreas].map((territory) => territory.toUpperCase());
}

/** A supplier's catalogs are separate sources, or each would drop the others' products. */
function sourceOf(header: Element | undefined): string | undefined {
  const supplier = child(header, 'SUPPLIER');
  const name = text(supplier, 'SUPPLIER_NAME') ?? text(supplier, 'SUPPLIER_ID') ?? text(header, 'SUPPLIER_IDREF');
  const catalog = text(child(header, 'CATALOG'), 'CATALOG_ID');
  return (name && catalog ? `${name}/${catalog}` : name)?.replace(/\s+/g, ' ');
}

function counterOf(transaction: Element, file: string): number | undefined {
  const written = keyword(transaction, 'prev_version');
  if (written === undefined) return undefined;
  if (/^\d{1,15}$/.test(written)) return Number(written);
  const message = `prev_version counts updates from 0, so it must be a whole number, not ${quote(written)}.`;
  throw new PartlineError('FEED_UNUSABLE', message, { file, line: transaction.line });
}
