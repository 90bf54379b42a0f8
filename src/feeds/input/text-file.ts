import { Readable } from 'node:stream';
import iconv from 'iconv-lite';
import { detectEncoding, markedEncoding } from './encoding.ts';
import { cutGzip } from './gzip.ts';
import type { LocalFile } from './local-file.ts';

export interface TextChunk {
  text: string;
  fraction: number;
}

export const LINE_BREAK = /\r\n|\n|\r/;

export const HEAD_LENGTH = 250_000;

/** A file as text, without its byte order mark. */
export class TextFile {
  readonly name: string;
  readonly encoding: string;
  /** The start of the text: enough for titles, a header and a sample of rows. */
  head = '';
  readonly #file: LocalFile;

  private constructor(file: LocalFile, encoding: string) {
    this.name = file.name;
    this.encoding = encoding;
    this.#file = file;
  }

  static async open(file: LocalFile, encoding: string | undefined): Promise<TextFile> {
    const opened = new TextFile(file, markedEncoding(file) ?? encoding ?? (await detectEncoding(file)));
    for await (const { text } of opened.#decode(0)) {
      opened.head += text;
      if (opened.head.length >= HEAD_LENGTH) break;
    }
    return opened;
  }

  static of(name: string, text: string): Promise<TextFile> {
    const head = Buffer.from(text);
    return TextFile.open({ name, size: head.length, hash: '', head, bytes: () => Readable.from([head]) }, 'utf-8');
  }

  /** The text from the character at `start`. A file that breaks off gives what there is, and then `FEED_BROKEN`. */
  async *chunks(start = 0): AsyncGenerator<TextChunk> {
    yield* this.#decode(start);
    if (this.#file.isCut) throw cutGzip(this.name, await this.#countLines());
  }

  async #countLines(): Promise<number> {
    let count = 1;
    let endedInReturn = false;
    for await (const { text } of this.#decode(0)) {
      count += text.split(LINE_BREAK).length - (endedInReturn && text.startsWith('\n') ? 2 : 1);
      endedInReturn = text.endsWith('\r');
    }
    return count;
  }

  async *#decode(start: number): AsyncGenerator<TextChunk> {
    const decoder = iconv.getDecoder(this.encoding);
    let bytesRead = 0;
    let toSkip = start;
    let previous: Buffer = Buffer.alloc(0);
    for await (const bytes of this.#file.bytes()) {
      bytesRead += bytes.length;
      const text = markDamage(decoder.write(bytes), [previous, bytes]);
      previous = bytes;
      yield { text: text.slice(toSkip), fraction: Math.min(1, bytesRead / this.#file.size) };
      toSkip = Math.max(0, toSkip - text.length);
    }
    const rest = decoder.end()?.slice(toSkip);
    if (rest) yield { text: markDamage(rest, []), fraction: 1 };
  }
}

/** What could not be decoded becomes NUL, which rejects its row. A replacement character that was sent stays. */
function markDamage(text: string, source: readonly Buffer[]): string {
  if (!/[\ud800-\udfff\ufffd]/.test(text)) return text;
  const bytes = Buffer.concat(source);
  const wasSent = ['efbfbd', 'fdff', 'fffd'].some((spelling) => bytes.includes(spelling, 'hex'));
  return text.replace(wasSent ? /\p{Surrogate}/gu : /[\ufffd\p{Surrogate}]/gu, '\0');
}
