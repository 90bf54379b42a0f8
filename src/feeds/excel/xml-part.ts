import { SaxesParser } from 'saxes';
import type { TextChunk } from '../input/text-file.ts';
import { ROW_LENGTH } from '../reader.ts';
import { damaged, rowTooLong } from './workbook.ts';
import type { ZipArchive } from './zip-archive.ts';

export type XmlAttributes = Record<string, string | undefined>;

/** Elements are named without their namespace prefix, since some programs write `x:row`. */
export interface XmlHandler {
  /** The text is what stands between the tag before and this one. The names end with this element's. */
  open?(name: string, attributes: XmlAttributes, text: string, openNames: readonly string[]): void;
  /** The text is what stands after the element's last child, which is all of it where there is none. */
  close?(name: string, text: string, ancestors: readonly string[]): void;
  /** The row that is being read. */
  line?(): number;
  /** How many elements stand around a row, where that is not as in .xlsx. */
  rowDepth?: number;
}

const MOST_DEPTH = 100;
/** Rows, shared strings and styles lie no deeper, so their length is what bounds the parser's memory. */
const ROW_DEPTH = 2;

/** Parses one part, and pauses after each chunk with the share that is read. */
export function parsePart(
  archive: ZipArchive,
  part: string,
  handler: XmlHandler,
  file = archive.file,
): AsyncGenerator<number> {
  return parseXml(file, textOf(archive, part), handler);
}

async function* textOf(archive: ZipArchive, part: string): AsyncGenerator<TextChunk> {
  const decoder = new TextDecoder();
  let bytesRead = 0;
  for await (const bytes of archive.bytes(part)) {
    bytesRead += bytes.length;
    yield { text: decoder.decode(bytes, { stream: true }), fraction: bytesRead / (archive.sizeOf(part) ?? bytesRead) };
  }
}

export async function* parseXml(
  file: string,
  chunks: AsyncIterable<TextChunk>,
  handler: XmlHandler,
): AsyncGenerator<number> {
  const { rowDepth = ROW_DEPTH } = handler;
  const parser = new SaxesParser();
  const openNames: string[] = [];
  let text = '';
  let rowLength = 0;
  parser.on('opentag', (tag) => {
    const name = tag.name.slice(tag.name.indexOf(':') + 1);
    if (openNames.push(name) > MOST_DEPTH) throw new Error('nested too deeply');
    handler.open?.(name, tag.attributes, text, openNames);
    text = '';
  });
  parser.on('closetag', () => {
    const name = openNames.pop() as string;
    if (openNames.length <= rowDepth) rowLength = 0;
    handler.close?.(name, text, openNames);
    text = '';
  });
  for (const event of ['text', 'cdata'] as const) parser.on(event, (more) => (text += more));
  try {
    for await (const { text: xml, fraction } of chunks) {
      rowLength += xml.length;
      if (rowLength > ROW_LENGTH) throw rowTooLong(file, handler.line?.());
      parser.write(xml);
      yield fraction;
    }
    parser.close();
  } catch (cause) {
    throw damaged(file, cause, handler.line?.());
  }
}

/** What an element adds to a cell's text. Rich text has several `t`, and those in `rPh` only say how it is spoken. */
export function shownText(name: string, text: string, ancestors: readonly string[]): string {
  return name === 't' && !ancestors.includes('rPh') ? unescaped(text) : '';
}

/** A workbook writes a character that XML cannot hold as `_x000D_`. */
export function unescaped(text: string): string {
  return text.replace(/_x([\da-fA-F]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}
