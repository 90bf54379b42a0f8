export const tag = (name: string, content: string | number, attributes = '') =>
  `<${name}${attributes && ` ${attributes}`}>${content}</${name}>`;

export const article = (sku: string, content = '', attributes = '') =>
  tag('ARTICLE', tag('SUPPLIER_AID', sku) + content, attributes);

export const details = (name: string, more = '') => tag('ARTICLE_DETAILS', tag('DESCRIPTION_SHORT', name) + more);

export const price = (amount: string, type = 'net_list', more = '') =>
  tag('ARTICLE_PRICE', tag('PRICE_AMOUNT', amount) + more, `price_type="${type}"`);

export const prices = (...content: string[]) => tag('ARTICLE_PRICE_DETAILS', content.join(''));

export const per = (quantity: string) => tag('ARTICLE_ORDER_DETAILS', tag('PRICE_QUANTITY', quantity));

export const followup = (sku: string, more = '') =>
  tag('ARTICLE_REFERENCE', tag('ART_ID_TO', sku), `type="followup" ${more}`);

export const group = (id: string, name: string) =>
  tag('CATALOG_GROUP_SYSTEM', tag('CATALOG_STRUCTURE', tag('GROUP_ID', id) + tag('GROUP_NAME', name)));

export const inGroup = (sku: string, id: string) =>
  tag('ARTICLE_TO_CATALOGGROUP_MAP', tag('ART_ID', sku) + tag('CATALOG_GROUP_ID', id));

/** The records begin on line 3, one to a line. */
export function bmecat(
  records: string[],
  {
    kind = 'T_NEW_CATALOG',
    counter = 0,
    date = '2025-03-01T10:00:00+01:00',
    supplier = 'Acme',
    doctype = '',
    language = 'deu',
    version = '1.0',
    more = '',
    areas = '',
  } = {},
) {
  const languages = tag('LANGUAGE', 'eng') + tag('LANGUAGE', language, 'default="true"');
  const id = tag('CATALOG_ID', 'main') + tag('CATALOG_VERSION', version);
  const catalog = languages + id + tag('GENERATION_DATE', date) + tag('CURRENCY', 'EUR') + more;
  const header = tag(
    'HEADER',
    tag('CATALOG', catalog) + tag('SUPPLIER', tag('SUPPLIER_ID', 'S1') + tag('SUPPLIER_NAME', supplier)) + areas,
  );
  const body = tag(kind, `\n${records.join('\n')}\n`, kind === 'T_NEW_CATALOG' ? '' : `prev_version="${counter}"`);
  return `<?xml version="1.0"?>${doctype}\n${tag('BMECAT', header + body)}`;
}
