import { PRICE_QUANTITY } from '../../model/items/prices.ts';
import { keyOf } from '../../model/keys.ts';
import { LONG_DESCRIPTION } from './editions.ts';
import { child, children, type Element, keyword, text, texts } from './element.ts';

/** For each part of a product, the elements that become attributes, and under which names. */
const DETAILS = Object.entries({
  PRODUCT_DETAILS: new Map([
    ['DESCRIPTION_LONG', LONG_DESCRIPTION],
    ['EAN', 'EAN'],
    ['SUPPLIER_ALT_PID', 'Alternative number'],
    ['BUYER_PID', 'Buyer number'],
    ['MANUFACTURER_NAME', 'Manufacturer'],
    ['MANUFACTURER_PID', 'Manufacturer number'],
    ['MANUFACTURER_TYPE_DESCR', 'Manufacturer type'],
    ['KEYWORD', 'Keywords'],
    ['REMARKS', 'Remarks'],
  ]),
  PRODUCT_ORDER_DETAILS: new Map([
    ['ORDER_UNIT', 'Order unit'],
    ['CONTENT_UNIT', 'Content unit'],
    ['NO_CU_PER_OU', 'Content per order unit'],
    ['PRICE_QUANTITY', PRICE_QUANTITY],
  ]),
  PRODUCT_LOGISTIC_DETAILS: new Map([['COUNTRY_OF_ORIGIN', 'Country of origin']]),
});

type Add = (name: string | undefined, values: readonly string[]) => void;

/** A product's details and features. Different values under one name are joined. */
export function attributesOf(product: Element, language: string | undefined): [name: string, value: string][] {
  const found = new Map<string, { name: string; values: Set<string> }>();
  const add: Add = (name, values) => {
    if (name === undefined || values.length === 0) return;
    const entry = found.get(keyOf(name)) ?? { name, values: new Set() };
    found.set(keyOf(name), entry);
    for (const value of values) entry.values.add(value);
  };

  for (const [part, names] of DETAILS) {
    const details = child(product, part);
    if (details) for (const [element, name] of names) add(name, texts(details, element, language));
  }
  for (const number of children(child(product, 'PRODUCT_DETAILS'), 'INTERNATIONAL_PID')) {
    const isBarcode = /^(?:ean|gtin|upc)/.test(keyword(number, 'type') ?? 'ean');
    if (number.text !== '') add(isBarcode ? 'EAN' : 'International number', [number.text]);
  }
  for (const features of children(product, 'PRODUCT_FEATURES')) {
    const group = text(features, 'REFERENCE_FEATURE_GROUP_NAME', language);
    add(text(features, 'REFERENCE_FEATURE_SYSTEM_NAME'), texts(features, 'REFERENCE_FEATURE_GROUP_ID'));
    addFeatures(features, group ?? 'Features', language, add);
  }
  return Array.from(found.values(), ({ name, values }) => [name, [...values].join('; ')]);
}

/** A feature without a name, or named `-`, is a line in its group's list. */
function addFeatures(parent: Element, group: string, language: string | undefined, add: Add): void {
  for (const element of parent.children) {
    if (element.name === 'FEATURE') {
      const template = child(element, 'FTEMPLATE');
      const name =
        text(element, 'FNAME', language) ??
        text(template, 'FT_NAME', language) ??
        text(element, 'FT_IDREF') ??
        text(template, 'FT_ID');
      add(name === undefined || name === '-' ? group : name, valuesOf(element, language));
    }
    if (element.name === 'FEATURE' || element.name === 'FEATURE_GROUP') addFeatures(element, group, language, add);
  }
}

function valuesOf(feature: Element, language: string | undefined): string[] {
  const unit = text(feature, 'FUNIT');
  // A coded feature has no FVALUE, and its text is in FVALUE_DETAILS.
  for (const name of ['FVALUE', 'FVALUE_DETAILS', 'VALUE_IDREF']) {
    const values = texts(feature, name, language);
    if (values.length > 0) return unit ? values.map((value) => `${value} ${unit}`) : values;
  }
  return [];
}
