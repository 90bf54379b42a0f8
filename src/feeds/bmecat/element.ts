/** An XML element under its BMEcat 2005 name. */
export interface Element {
  name: string;
  line: number;
  attributes: Readonly<Record<string, string | undefined>>;
  text: string;
  children: Element[];
}

const NAMES_OF_2005 = new Map([
  ...['', '_DETAILS', '_FEATURES', '_ORDER_DETAILS', '_PRICE_DETAILS', '_PRICE', '_REFERENCE', '_STATUS'].map(
    (ending) => [`ARTICLE${ending}`, `PRODUCT${ending}`] as const,
  ),
  ['ARTICLE_LOGISTIC_DETAILS', 'PRODUCT_LOGISTIC_DETAILS'],
  ['ARTICLE_TO_CATALOGGROUP_MAP', 'PRODUCT_TO_CATALOGGROUP_MAP'],
  ['SUPPLIER_AID', 'SUPPLIER_PID'],
  ['SUPPLIER_ALT_AID', 'SUPPLIER_ALT_PID'],
  ['MANUFACTURER_AID', 'MANUFACTURER_PID'],
  ['BUYER_AID', 'BUYER_PID'],
  ['ART_ID', 'PROD_ID'],
  ['ART_ID_TO', 'PROD_ID_TO'],
]);

/** A tag's name without its namespace prefix, as BMEcat 2005 spells it. */
export function nameOf(tag: string): string {
  const local = tag.slice(tag.indexOf(':') + 1);
  return NAMES_OF_2005.get(local) ?? local;
}

export function child(parent: Element | undefined, name: string): Element | undefined {
  return parent?.children.find((element) => element.name === name);
}

export function children(parent: Element | undefined, name: string): Element[] {
  return parent?.children.filter((element) => element.name === name) ?? [];
}

/** An attribute whose values the format lists, such as `type` or `mode`. */
export function keyword(element: Element, attribute: string): string | undefined {
  return element.attributes[attribute]?.trim().toLowerCase() || undefined;
}

/** The texts of the children of that name: those in the language or in none, else those in the first one's. */
export function texts(parent: Element | undefined, name: string, language?: string): string[] {
  const filled = children(parent, name).filter(({ text }) => text !== '');
  const inLanguage = (wanted: string | undefined): string[] =>
    filled.filter((element) => (keyword(element, 'lang') ?? wanted) === wanted).map(({ text }) => text);
  if (filled[0] === undefined) return [];
  const found = inLanguage(language);
  return found.length > 0 ? found : inLanguage(keyword(filled[0], 'lang'));
}

export function text(parent: Element | undefined, name: string, language?: string): string | undefined {
  return texts(parent, name, language)[0];
}
