import { PartlineError } from '../../model/errors.ts';
import { ROW_LENGTH } from '../reader.ts';
import { tryParsing } from './exact-json.ts';

const MOST_NESTING = 100;

export interface ScannedRecord {
  text: string;
  line: number;
  /** The keys that lead to its list, as in `.data.products`. Places in arrays are no part of a path. */
  path: string;
}

/** A slash would part two names in `sheet`. */
export function pathTo(outer: string, key: string): string {
  return `${outer}.${key.replaceAll('/', ' ').trim()}`;
}

export function outerPaths(path: string): string[] {
  return [...path.matchAll(/\./g)].map(({ index }) => path.slice(0, index));
}

/**
 * Finds where records start and end in JSON text, and leaves all parsing to `JSON.parse`. The records are the members
 * of the outermost arrays and keyed objects, however other objects wrap those, or else the values at the top.
 */
export class RecordScanner {
  readonly records: ScannedRecord[] = [];
  readonly #file: string;
  readonly #isKeyed: ((path: string) => boolean) | 'top';
  /** The path at each depth, down to that of the records. */
  readonly #paths: string[];
  /** The depth at which records start; -1 outside the lists. */
  #level: number;
  #depth = 0;
  #line: number;
  #previous = '';
  #isInString = false;
  #isEscaped = false;
  #record: ScannedRecord | undefined;
  /** The text around the lists' members. It must be JSON too, or a stray bracket could hide the records after it. */
  #frame = '';
  #lastString = '';

  /** `start` is for scanning the text of a record that holds lists itself. */
  constructor(file: string, isKeyed: ((path: string) => boolean) | 'top', start = { path: '', line: 1 }) {
    this.#file = file;
    this.#isKeyed = isKeyed;
    this.#level = isKeyed === 'top' ? 0 : -1;
    this.#paths = [start.path];
    this.#line = start.line;
  }

  write(text: string): void {
    let from = 0;
    for (let at = 0; at < text.length; at++) {
      const char = text[at] as string;
      const isBlank = char === ' ' || char === '\t' || char === '\n' || char === '\r';
      const isCloser = char === '}' || char === ']';
      if (!this.#isInString && this.#depth === this.#level) {
        if (char === ',' || isCloser) this.#endRecord(text.slice(from, at));
        else if (!isBlank && this.#record === undefined) {
          this.#record = { text: '', line: this.#line, path: this.#paths.at(-1) as string };
          from = at;
        }
        if (isCloser) this.#level = -1;
      }
      if (this.#level < 0) this.#addToFrame(char);
      if (this.#follow(char) && isCloser && this.#depth === this.#level) this.#endRecord(text.slice(from, at + 1));
    }
    if (this.#record) this.#record.text += text.slice(from);
    this.#checkLength(this.#record?.text.length ?? this.#frame.length);
  }

  /** Gives the value around the records, in which their lists are empty. */
  end(): unknown {
    if (this.#depth > 0 || this.#record) throw this.#broken('The file ends before its JSON does; fetch it again.');
    const frame = tryParsing(this.#frame);
    if (frame || this.#isKeyed === 'top') return frame?.value;
    throw this.#broken('The text around the records is not valid JSON; look for a stray bracket.');
  }

  #addToFrame(char: string): void {
    this.#frame += char;
    if (this.#isInString) this.#lastString += char;
    else if (char === '"') this.#lastString = char;
    else if (char === '}' || char === ']') this.#paths.pop();
  }

  /** Keeps track of lines, strings and depth. Returns whether the character stands outside strings. */
  #follow(char: string): boolean {
    if (char === '\r' || (char === '\n' && this.#previous !== '\r')) {
      if (this.#isInString) throw this.#broken('A quote in this record is not closed on its line; close it.');
      this.#line++;
    }
    this.#previous = char;
    if (this.#isInString) {
      this.#isInString = this.#isEscaped || char !== '"';
      this.#isEscaped = !this.#isEscaped && char === '\\';
      return false;
    }
    if (char === '"') this.#isInString = true;
    else if (char === '{' || char === '[') this.#descend(char);
    else if ((char === '}' || char === ']') && --this.#depth < 0) {
      throw this.#broken('A bracket here closes nothing; remove it.');
    }
    return true;
  }

  #descend(bracket: string): void {
    if (++this.#depth > MOST_NESTING) {
      throw this.#broken(
        `This record is nested more than ${MOST_NESTING} deep; look for a bracket that is not closed.`,
      );
    }
    if (this.#level >= 0 || this.#isKeyed === 'top') return;
    const outer = this.#paths.at(-1) ?? '';
    const path = this.#depth === 1 ? outer : pathTo(outer, String(tryParsing(this.#lastString)?.value));
    this.#paths.push(path);
    if (bracket === '[' || this.#isKeyed(path)) this.#level = this.#depth;
  }

  #endRecord(rest: string): void {
    if (this.#record === undefined) return;
    this.#record.text += rest;
    this.#checkLength(this.#record.text.length);
    this.records.push(this.#record);
    this.#record = undefined;
  }

  #checkLength(length: number): void {
    if (length <= ROW_LENGTH) return;
    throw this.#broken(`This record is longer than ${ROW_LENGTH} characters; put the records in an array.`);
  }

  #broken(message: string): PartlineError {
    return new PartlineError('FEED_BROKEN', message, { file: this.#file, line: this.#record?.line ?? this.#line });
  }
}
