import type { LinkTerms } from '../../model/rows/row.ts';
import { headerKey, type TermRole } from '../columns/header-names.ts';
import { type Cell, isBlankMark, quote, RowFault, textOf } from './cell.ts';
import { type DateStyle, readDay } from './day.ts';
import { type NumberStyle, readDecimal } from './decimal.ts';

export interface TermStyles {
  quantityStyle: NumberStyle;
  dateStyle: DateStyle;
}

const WHOLE = /^[1-9]\d{0,8}$/;
const OR = /^(?:or|o|any|oder|lub|albo)$/;
const AND = /^(?:and|a|all|und|i|oraz)$/;
const YES = /^(?:y|yes|true|1|x|j|ja|wahr|t|tak|prawda|twoway)$/;
const NO = /^(?:n|no|false|0|f|nein|falsch|nie|falsz|oneway)$/;

/** `undefined` where the cells say nothing. */
export function readTerms(cellOf: (role: TermRole) => Cell, styles: TermStyles): LinkTerms | undefined {
  const read = <Value>(role: TermRole, parse: (text: string) => Value): Value | undefined => {
    const text = textOf(cellOf(role));
    return typeof text === 'string' && !isBlankMark(text) ? parse(text) : undefined;
  };
  const terms: LinkTerms = {
    quantity: read('link_quantity', (text) => readLinkQuantity(text, styles.quantityStyle)),
    kind: read('link_kind', readKind),
    from: read('link_from', (text) => readDay(text, styles.dateStyle, "link's first day")),
    until: read('link_until', (text) => readDay(text, styles.dateStyle, "link's last day")),
    twoWay: read('link_two_way', readTwoWay),
  };
  if (terms.from !== undefined && terms.until !== undefined && terms.until < terms.from) {
    throw new RowFault(`The link ends on ${terms.until}, before it begins on ${terms.from}.`);
  }
  const stated = Object.entries(terms).filter(([, value]) => value !== undefined);
  return stated.length === 0 ? undefined : Object.fromEntries(stated);
}

function readLinkQuantity(text: string, style: NumberStyle): number {
  const decimal = readDecimal(text, style, 'link quantity') ?? '';
  if (WHOLE.test(decimal)) return Number(decimal);
  throw new RowFault(`The link quantity ${quote(text)} is not a whole number from 1 to 999,999,999.`);
}

function readKind(text: string): 'or' | 'and' {
  if (OR.test(headerKey(text))) return 'or';
  if (AND.test(headerKey(text))) return 'and';
  throw new RowFault(`The link kind ${quote(text)} is unknown; write "or" or "and".`);
}

function readTwoWay(text: string): boolean {
  if (YES.test(headerKey(text))) return true;
  if (NO.test(headerKey(text))) return false;
  throw new RowFault(`The two-way flag ${quote(text)} is unknown; write yes or no.`);
}
