import { PartlineError } from '../../model/errors.ts';
import { ROW_LENGTH } from '../reader.ts';

const MOST_NESTING = 100;

export interface ScannedRecord {
  text: string;
  line: number;
  /** Which of the file's outermost arrays holds it. */
  list: number;
}

/**
 * Finds where records start and end in JSON text, and leaves all parsing to `JSON.parse`. The records are the members
 * of the outermost arrays, however objects wrap those, or else the values at the top.
 */
export class RecordScanner {
  /** The key of each outermost array so far. */
  readonly lists: string[] = [];
  readonly records: ScannedRecord[] = [];
  readonly #file: string;
  readonly #areMembers: boolean;
  /** The depth at which records start; -1 outside the arrays. */
  #level: number;
  #depth = 0;
  #line = 1;
  #previous = '';
  #isInString = false;
  #isEscaped = false;
  #record: ScannedRecord | undefined;
  /** The text around the arrays' members. It must be JSON too, or a stray bracket could hide the records after it. */
  #frame = '';
  #frameSinceList = '';

  constructor(file: string, records: 'members' | 'top') {
    this.#file = file;
    this.#areMembers = records === 'members';
    this.#level = this.#areMembers ? -1 : 0;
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
          this.#record = { text: '', line: this.#line, list: this.lists.length - 1 };
          from = at;
        }
        if (isCloser) this.#level = -1;
      }
      if (this.#level < 0) this.#frameSinceList += char;
      if (this.#follow(char) && isCloser && this.#depth === this.#level) this.#endRecord(text.slice(from, at + 1));
    }
    if (this.#record) this.#record.text += text.slice(from);
    this.#checkLength(this.#record?.text.length ?? this.#frame.length + this.#frameSinceList.length);
  }

  end(): void {
    if (this.#depth > 0 || this.#record) throw this.#broken('The file ends before its JSON does; fetch it again.');
    try {
      if (this.#areMembers) JSON.parse(this.#frame + this.#frameSinceList);
    } catch {
      throw this.#broken('The text around the records is not valid JSON; look for a stray bracket.');
    }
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
    if (bracket !== '[' || this.#level >= 0) return;
    this.#level = this.#depth;
    this.lists.push(/"([^"]*)"\s*:\s*\[$/.exec(this.#frameSinceList.slice(-200))?.[1] ?? '');
    this.#frame += this.#frameSinceList;
    this.#frameSinceList = '';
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
