import { SaxesParser } from 'saxes';
import { PartlineError } from '../../model/errors.ts';
import { ROW_LENGTH } from '../reader.ts';
import type { ZipArchive } from './zip-archive.ts';

export type XmlAttributes = Record<string, string | undefined>;

/** Elements are named without their namespace prefix, since some programs write `x:row`. */
export interface XmlHandler {
  open?(name: string, attributes: XmlAttributes): void;
  /** The text is what stands after the element's last child, which is all of it where there is none. */
  close?(name: string, text: string, ancestors: readonly string[]): void;
  /** The row that is being read. */
  line?(): number;
}

const MOST_DEPTH = 100;
/** Rows, shared strings and styles lie no deeper, so their length is what bounds the parser's memory. */
const ROW_DEPTH = 2;

/** Parses one part, and pauses after each chunk with the share that is read. */
export async function* parsePart(archive: ZipArchive, part: string, handler: XmlHandler): AsyncGenerator<number> {
  const parser = new SaxesParser();
  const decoder = new TextDecoder();
  const openNames: string[] = [];
  let text = '';
  let rowLength = 0;
  let bytesRead = 0;
  parser.on('opentag', (tag) => {
    const name = tag.name.slice(tag.name.indexOf(':') + 1);
    if (openNames.push(name) > MOST_DEPTH) throw new Error('nested too deeply');
    text = '';
    handler.open?.(name, tag.attributes);
  });
  parser.on('closetag', () => {
    const name = openNames.pop() as string;
    if (openNames.length <= ROW_DEPTH) rowLength = 0;
    handler.close?.(name, text, openNames);
    text = '';
  });
  for (const event of ['text', 'cdata'] as const) parser.on(event, (more) => (text += more));
  try {
    for await (const bytes of archive.bytes(part)) {
      const xml = decoder.decode(bytes, { stream: true });
      rowLength += xml.length;
      if (rowLength > ROW_LENGTH) throw rowTooLong(archive.file, handler.line?.());
      parser.write(xml);
      bytesRead += bytes.length;
      yield bytesRead / (archive.sizeOf(part) ?? bytesRead);
    }
    parser.close();
  } catch (cause) {
    throw archive.damaged(cause, handler.line?.());
  }
}

export function rowTooLong(file: string, line: number | undefined): PartlineError {
  const message = `A row or cell is longer than ${ROW_LENGTH} characters; shorten it.`;
  return new PartlineError('FEED_BROKEN', message, { file, line });
}

/** What an element adds to a cell's text. Rich text has several `t`, and those in `rPh` only say how it is spoken. */
export function shownText(name: string, text: string, ancestors: readonly string[]): string {
  return name === 't' && !ancestors.includes('rPh') ? unescaped(text) : '';
}

/** A workbook writes a character that XML cannot hold as `_x000D_`. */
export function unescaped(text: string): string {
  return text.replace(/_x([\da-fA-F]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}
