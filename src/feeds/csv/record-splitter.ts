/**
 * Splits text into records as people save them: mixed line ends, ragged rows, spaces around a quoted cell, and bare
 * quotes, as in `"Big" pipe` or `3/4" hose`. The libraries that take all these are slow, and the quick ones misread some.
 */
import { withoutTextFormula } from '../../model/text.ts';

const QUOTE = 0x22;
const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const EQUALS = 0x3d;
const SPACE = /\s/;

export class RecordSplitter {
  /** Where the text after the last record begins. */
  end = 0;
  /** The line on which that record begins, and the one at `end`. */
  line: number;
  nextLine: number;
  /** A quote in that record spans lines, and text follows where it closes. */
  hasStrayQuote = false;
  readonly #text: string;
  readonly #delimiter: number;
  readonly #isWhole: boolean;
  #at = 0;
  #breaks = 0;

  /** Unless the text `isWhole`, its last record may go on, and so is not given. */
  constructor(text: string, delimiter: string, isWhole = true, firstLine = 1) {
    this.#text = text;
    this.#delimiter = delimiter.charCodeAt(0);
    this.#isWhole = isWhole;
    this.line = this.nextLine = firstLine;
  }

  /** `null` at the end, and at a quote that is never closed. Blank lines are passed over. */
  next(): string[] | null {
    const text = this.#text;
    while (this.end < text.length) {
      const start = this.#afterSpaces(this.end);
      this.#at = start;
      const cells = this.#cells();
      const end = this.#at;
      // A line feed may yet follow a carriage return.
      const mayGoOn = end + Number(text.charCodeAt(end) === RETURN) >= text.length;
      if (cells === null || (mayGoOn && !this.#isWhole)) return null;
      this.end = Math.min(end + (text.startsWith('\r\n', end) ? 2 : 1), text.length);
      this.line = this.nextLine;
      this.nextLine += 1 + this.#breaks;
      if (end > start) return cells;
    }
    return null;
  }

  #cells(): string[] | null {
    const text = this.#text;
    const cells: string[] = [];
    this.#breaks = 0;
    this.hasStrayQuote = false;
    for (;;) {
      const start = this.#afterSpaces(this.#at);
      const cell = text.charCodeAt(start) === QUOTE ? this.#quotedFrom(start) : this.#plainFrom(start);
      if (cell === null) return null;
      cells.push(cell.charCodeAt(0) === EQUALS ? withoutTextFormula(cell) : cell);
      if (text.charCodeAt(this.#at) !== this.#delimiter) return cells;
      this.#at++;
    }
  }

  #plainFrom(start: number): string {
    const text = this.#text;
    let end = start;
    while (end < text.length && !this.#endsCell(text.charCodeAt(end))) end++;
    this.#at = end;
    return text.slice(start, end);
  }

  #quotedFrom(opening: number): string | null {
    const text = this.#text;
    const first = text.indexOf('"', opening + 1);
    let closing = first;
    while (closing >= 0 && text.charCodeAt(closing + 1) === QUOTE) closing = text.indexOf('"', closing + 2);
    if (closing < 0) return null;
    const written = text.slice(opening + 1, closing);
    const cell = closing === first ? written : written.replaceAll('""', '"');
    const breaks = lineBreaksIn(cell);
    this.#breaks += breaks;
    const rest = this.#plainFrom(closing + 1);
    if (rest.trim() === '') return cell;
    this.hasStrayQuote ||= breaks > 0;
    return `"${cell}"${rest}`;
  }

  #afterSpaces(start: number): number {
    const text = this.#text;
    let at = start;
    while (at < text.length && isSpace(text.charCodeAt(at)) && !this.#endsCell(text.charCodeAt(at))) at++;
    return at;
  }

  #endsCell(code: number): boolean {
    return code === this.#delimiter || code === LINE_FEED || code === RETURN;
  }
}

function isSpace(code: number): boolean {
  return (code <= 0x20 || code >= 0xa0) && SPACE.test(String.fromCharCode(code));
}

function lineBreaksIn(text: string): number {
  return text.match(/\r\n|\n|\r/g)?.length ?? 0;
}
