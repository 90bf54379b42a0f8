/** One version of a catalog may come in several languages. The first is the catalog, and the others add only texts. */
import { compareKeys, keyOf } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { type Columns, isRejected, type RejectedRow, type Row } from '../../model/rows/row.ts';
import type { Edition, RowChunk } from '../feed.ts';
import type { FileReader } from '../reader.ts';

export const LONG_DESCRIPTION = 'Long description';
/** The attribute for the id of a group that an update leaves to its catalog to name. */
export const CATALOG_GROUP = 'Catalog group';

const TEXTS: Columns = { sku: true, fields: [], attributes: [], stock: false, links: false };
const TRANSLATED = new RegExp(`^(?:Name|${LONG_DESCRIPTION}) \\(\\w+\\)$`);

/** A full catalog, as a file or as a feed. */
export interface Catalog {
  edition?: Edition | undefined;
  time: number;
  size: number;
}

export function editionOf(version: string | undefined, language: string | undefined): Edition | undefined {
  const code = /^[a-z]{2,3}(?![a-z])/.exec(language ?? '')?.[0];
  if (version === undefined || code === undefined) return undefined;
  // "deu", "ger" and "de" are one language.
  return { version: keyOf(version).slice(0, LIMITS.labelLength), language: new Intl.Locale(code).language };
}

/** The catalog's language, if it is not that of its version's oldest catalog. Of two as old, the larger counts. */
export function translationIn(catalog: Catalog, others: readonly Catalog[]): string | undefined {
  const { edition } = catalog;
  if (!edition) return undefined;
  const languageOf = (one: Catalog): string => one.edition?.language ?? '';
  const [first = catalog] = [catalog, ...others]
    .filter((other) => other.edition?.version === edition.version)
    .sort((a, b) => a.time - b.time || b.size - a.size || compareKeys(languageOf(a), languageOf(b)));
  return languageOf(first) === edition.language ? undefined : edition.language;
}

/** The attributes that a translation gives a product, from the name and the attributes that it has there. */
export function translatedTexts(
  name: string | null | undefined,
  attributes: readonly (readonly [string, string | null])[],
  language: string,
): [name: string, value: string][] {
  const texts = attributes.flatMap(([label, value]): [string, string][] => {
    if (value === null) return [];
    if (label === LONG_DESCRIPTION) return [[`${label} (${language})`, value]];
    return TRANSLATED.test(label) ? [[label, value]] : [];
  });
  return name ? [[`Name (${language})`, name], ...texts] : texts;
}

export function translationNote(language: string): string {
  return `is from a translation (${language}) of the same catalog version, so its file adds only texts; a catalog of its own needs its own source`;
}

/** The readers of one feed, with those of translations reduced to their texts. `files` has the file of each reader. */
export function withTranslations(readers: readonly FileReader[], files: readonly { size: number }[]): FileReader[] {
  const catalogs = readers.map(({ header }, at) => ({
    source: keyOf(header?.source ?? ''),
    edition: header?.full ? header.edition : undefined,
    time: header?.time ?? 0,
    size: files[at]?.size ?? 0,
  }));
  return catalogs.map((catalog, at) => {
    const reader = readers[at] as FileReader;
    const ofSource = catalog.edition ? catalogs.filter(({ source }) => source === catalog.source) : [];
    const language = translationIn(catalog, ofSource);
    if (language === undefined) return reader;
    return { reading: reader.reading, columns: TEXTS, read: () => readTexts(reader.read(), language) };
  });
}

async function* readTexts(chunks: AsyncIterable<RowChunk>, language: string): AsyncGenerator<RowChunk> {
  const notes = [translationNote(language)];
  const textsOf = (row: Row | RejectedRow): Row | RejectedRow => {
    if (isRejected(row)) return row;
    const { file, line, sku, fields } = row;
    const attributes = translatedTexts(fields.name, row.attributes ?? [], language);
    // The brand stays, since a prefix may be taken from it.
    const brand = { brand: fields.brand };
    return {
      file,
      line,
      sku,
      columns: TEXTS,
      fields: brand,
      attributes,
      stock: null,
      links: [],
      notes: notes.splice(0),
    };
  };
  for await (const { rows, fraction } of chunks) yield { rows: rows.map(textsOf), fraction };
}
