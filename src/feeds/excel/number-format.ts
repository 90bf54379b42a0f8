import { format, getFormatFromId, getFormatInfo, isValidFormat } from 'numfmt';
import { currencyIn, currencyOrSignIn } from '../cells/currency.ts';

/** Turns a cell's number into text. */
export type NumberFormat = ((value: number) => string) & { isDate?: boolean; currency?: string };

/** What a spreadsheet keeps. Digits past these are binary noise or, in a whole number, lost. */
const DIGITS = 15;
const LONGEST_CODE = 255;
const DAYS_FROM_1900_TO_1904 = 1462;
const LAST_DAY = 2_958_465;

/** A number too long to be whole is written as a spreadsheet would, so that it is rejected as a part number. */
export function plainNumber(value: number): string {
  const rounded = Number(value.toPrecision(DIGITS));
  return Math.abs(rounded) < 10 ** DIGITS ? String(rounded) : rounded.toExponential().toUpperCase();
}

/** A date becomes ISO text. Any other format counts where it adds to a number (`000000`), not where it rounds one. */
export function numberFormat(codeOrId: string | number, is1904: boolean): NumberFormat {
  const code = typeof codeOrId === 'string' ? codeOrId : getFormatFromId(codeOrId);
  if (!code || code.length > LONGEST_CODE || !isValidFormat(code)) return plainNumber;
  const { type, isDate, grouped, scale, maxDecimals = 0 } = getFormatInfo(code);
  if (isDate) return Object.assign((value: number) => isoText(value, type === 'time', is1904), { isDate });
  // After `_` or `*` a sign is not shown, but only takes its width.
  const shown = code.replace(/[_*].|["\\]|\[\$/g, '');
  // A built-in format shows the currency of whoever opens the file, so its `$` says nothing.
  const currency = typeof codeOrId === 'string' ? currencyOrSignIn(shown) : currencyIn(shown);
  if (currency) return Object.assign((value: number) => plainNumber(value), { currency });
  // A point as text beside the decimal point comes of a format that was written for another language.
  if (maxDecimals > 0 && code.includes('\\.')) return plainNumber;
  const isPercent = type === 'percent';
  if (!isPercent && (type !== 'number' || grouped || scale !== 1)) return plainNumber;
  return (value) => {
    const shown = plainNumber(isPercent ? value * 100 : value);
    const isWhole = /^\d+(?:\.\d+)?$/.test(shown) && (shown.split('.')[1]?.length ?? 0) <= maxDecimals;
    if (isWhole) return format(code, value, { nbsp: false }).trim() || shown;
    return isPercent ? `${shown}%` : shown;
  };
}

/** For a number that comes with its text and without its format: a format that adds the same, as `0000` for `0042`. */
export function formatShowing(value: number, text: string): string | undefined {
  if (text.endsWith('%')) return '0%';
  const decimal = text.replace(',', '.');
  if (Number(decimal) === value) return decimal.replace(/\d/g, '0');
  // A comma or a currency sign marks an amount, while points and spaces are also found in part numbers.
  const isSame = /\d/.test(text) && !/[,\p{Sc}]/u.test(text) && Number(text.replace(/\D/g, '')) === value;
  return isSame ? text.replace(/\D/gu, '\\$&').replace(/\d/g, '0') : undefined;
}

function isoText(value: number, isTime: boolean, is1904: boolean): string {
  const serial = value + (is1904 && !isTime ? DAYS_FROM_1900_TO_1904 : 0);
  if (!(serial >= 0 && serial <= LAST_DAY)) return plainNumber(value);
  if (isTime) return format('[hh]:mm:ss', serial);
  return format('yyyy-mm-dd"T"hh:mm:ss', serial).replace('T00:00:00', '');
}
