/** What a reply quotes of an earlier message is not what it orders. */

import type { ReadRow } from './lone-quantities.ts';
import { anyOf } from './vocabulary.ts';
import { introducesQuotation } from './written-line.ts';

const SENDER = new RegExp(`^\\s*${anyOf('sender')} ?: `, 'iu');
const MARK = /^\s*>/;
const SET_APART = 'It is quoted from an earlier message, and is not taken. To order it, write it above the quotation.';
const TAKEN = 'It is quoted from an earlier message. Does it still hold?';

/** A message that orders nothing itself may be passing an order on, so its quotation is answered, with a caution. */
export function withQuotations(rows: readonly ReadRow[]): readonly ReadRow[] {
  const texts = rows.map(({ cells }) => cells.join(' '));
  // The head of the message itself has only other such fields above it.
  const body = texts.findIndex((text, at) => !/^[\p{L} -]{1,20}: /u.test(text) || rows[at]?.wishes[0]?.quantity);
  const head = texts.findIndex(
    (text, at) => body >= 0 && at >= body && (SENDER.test(text) || introducesQuotation(text)),
  );
  // Where the quotation has its marks, what stands below it without one is the reply.
  const hasMarks = MARK.test(texts[head + 1] ?? '');
  const isQuoted = (at: number): boolean => MARK.test(texts[at] as string) || (head >= 0 && at > head && !hasMarks);
  const ordersItself = rows.some(({ wishes }, at) => !isQuoted(at) && wishes.some(({ quantity }) => quantity));
  const caution = { kind: 'quoted', text: ordersItself ? SET_APART : TAKEN } as const;
  const marks = ordersItself ? { caution, doubt: SET_APART, option: undefined } : { caution };
  return rows.map((row, at) =>
    isQuoted(at) ? { ...row, wishes: row.wishes.map((wish) => ({ ...wish, ...marks })) } : row,
  );
}
