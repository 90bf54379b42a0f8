import { currencyIn } from '../columns/header-names.ts';
import { checkLabel, isBlankMark } from './cell.ts';

const ISO_CODES = new Set(Intl.supportedValuesOf('currency'));
/** The star of a footnote, the point of an abbreviation, or brackets. */
const AROUND_A_CODE = /^[\s*(]+|[\s*.)]+$/g;

export function isCurrencyCode(text: string): boolean {
  return ISO_CODES.has(text);
}

/** The ISO code where the text can mean only one, as `eur.` and `€` do; else the text itself. */
export function readCurrency(text: string): string | undefined {
  if (ISO_CODES.has(text)) return text;
  if (isBlankMark(text)) return undefined;
  const bare = checkLabel(text, 'currency').replace(AROUND_A_CODE, '');
  if (ISO_CODES.has(bare.toUpperCase())) return bare.toUpperCase();
  // `€/100` says more than its currency.
  return (/^(?:\p{L}+\$?|\p{Sc})$/u.test(bare) && currencyIn(bare)) || text;
}
