import { SaxesParser, type SaxesTagPlain } from 'saxes';
import { type ErrorCode, PartlineError } from '../../model/errors.ts';
import { LINE_BREAK, type TextFile } from '../input/text-file.ts';
import { ROW_LENGTH } from '../reader.ts';
import { type Element, nameOf } from './element.ts';

const DEEPEST = 100;
const ELEMENTS_IN_A_RECORD = 100_000;

export const TRANSACTIONS = ['T_NEW_CATALOG', 'T_UPDATE_PRODUCTS', 'T_UPDATE_PRICES'];

interface ElementChunk {
  elements: Element[];
  fraction: number;
}

/** Streams the wanted elements whole, and a transaction's start tag as an empty element. */
export async function* readElements(file: TextFile, wanted: readonly string[]): AsyncGenerator<ElementChunk> {
  // XML allows nothing before its declaration, but templates often leave an empty line there.
  const blank = file.head.slice(0, Math.max(0, file.head.search(/\S/)));
  const parser = new ElementParser(file.name, wanted, blank.split(LINE_BREAK).length - 1);
  for await (const { text, fraction } of file.chunks(blank.length)) {
    yield { elements: parser.write(text), fraction };
  }
  parser.close();
}

/** saxes skips a DOCTYPE and knows only XML's five entities, so nothing is ever fetched or expanded. */
class ElementParser {
  readonly #saxes = new SaxesParser();
  readonly #file: string;
  readonly #wanted: readonly string[];
  readonly #linesSkipped: number;
  /** For each open tag, the characters that it and its ancestors may hold in memory. */
  readonly #held: number[] = [];
  /** The open elements of the record being read, outermost first. */
  readonly #open: Element[] = [];
  readonly #done: Element[] = [];
  #written = 0;
  #lastTagEnd = 0;
  #lastTagLine = 1;
  #recordStart = 0;
  #recordElements = 0;

  constructor(file: string, wanted: readonly string[], linesSkipped: number) {
    this.#file = file;
    this.#wanted = wanted;
    this.#linesSkipped = linesSkipped;
    this.#saxes.on('opentag', (tag) => this.#enter(tag));
    this.#saxes.on('closetag', () => this.#leave());
    this.#saxes.on('text', (text) => this.#addText(text));
    this.#saxes.on('cdata', (text) => this.#addText(text));
    this.#saxes.on('error', (error) => this.#break(error));
  }

  /** Returns the elements that this text completes. */
  write(text: string): Element[] {
    this.#saxes.write(text);
    this.#written += text.length;
    // saxes gathers a text, comment or tag of any length before it reports it.
    this.#checkLength(this.#written);
    return this.#done.splice(0);
  }

  close(): void {
    this.#saxes.close();
  }

  #enter({ name: tag, attributes }: SaxesTagPlain): void {
    const { position } = this.#saxes;
    const depth = this.#held.push((this.#held.at(-1) ?? 0) + position - this.#lastTagEnd);
    this.#passTag();
    if (depth > DEEPEST) this.#fail('LIMIT_EXCEEDED', `Elements are nested more than ${DEEPEST} deep.`);

    const name = nameOf(tag);
    if (depth === 1 && name !== 'BMECAT') throw notBmecat(this.#file);
    const parent = this.#open.at(-1);
    const isTransaction = depth === 2 && TRANSACTIONS.includes(name);
    if (!parent && !isTransaction && !this.#wanted.includes(name)) return;

    const line = this.#lastTagLine + this.#linesSkipped;
    const element: Element = { name, line, attributes, text: '', children: [] };
    if (isTransaction) {
      this.#done.push(element);
      return;
    }
    if (parent) parent.children.push(element);
    else [this.#recordStart, this.#recordElements] = [position, 0];
    this.#open.push(element);
    if (++this.#recordElements > ELEMENTS_IN_A_RECORD) {
      this.#fail('LIMIT_EXCEEDED', `The record that starts here has more than ${ELEMENTS_IN_A_RECORD} elements.`);
    }
  }

  #leave(): void {
    this.#held.pop();
    this.#passTag();
    const element = this.#open.pop();
    if (!element) return;
    // Descriptions hold unescaped HTML, whose words belong to the text around it.
    if (element.name.charAt(0) >= 'a')
      this.#addText(element.text + (/^(br|p|li|div|td)$/.test(element.name) ? '\n' : ''));
    element.text = element.text.trim();
    if (this.#open.length === 0) this.#done.push(element);
  }

  #addText(text: string): void {
    const element = this.#open.at(-1);
    if (element) element.text += text;
  }

  #passTag(): void {
    this.#checkLength(this.#saxes.position);
    this.#lastTagEnd = this.#saxes.position;
    this.#lastTagLine = this.#saxes.line;
  }

  #checkLength(position: number): void {
    const length =
      this.#open.length > 0
        ? position - this.#recordStart
        : Math.max(this.#held.at(-1) ?? 0, position - this.#lastTagEnd);
    if (length <= ROW_LENGTH) return;
    this.#fail('LIMIT_EXCEEDED', `The record, text, comment or tag that starts here is over ${ROW_LENGTH} characters.`);
  }

  #break({ message }: Error): never {
    const cause = message.replace(/^\d+:\d+: |\.$/g, '');
    // After a bare &, saxes reads on to the next semicolon, however far that is.
    const line = /entity name|^unclosed/.test(cause) ? this.#lastTagLine : this.#saxes.line;
    const advice = cause.includes('entity')
      ? 'write & as &amp; and other characters as themselves, since no declared entity is expanded'
      : 'mend the file or ask for it again';
    this.#fail('FEED_BROKEN', `The XML breaks off here (${cause}); ${advice}.`, line);
  }

  #fail(code: ErrorCode, message: string, line?: number): never {
    const at = line === undefined ? this.#open[0]?.line : line + this.#linesSkipped;
    throw new PartlineError(code, message, { file: this.#file, line: at ?? this.#lastTagLine + this.#linesSkipped });
  }
}

export function notBmecat(file: string): PartlineError {
  const message = 'The file is XML or HTML, but not BMEcat; ask its sender for BMEcat, CSV, Excel or JSON.';
  return new PartlineError('FEED_UNUSABLE', message, { file });
}
