import { SaxesParser } from 'saxes';
import { PartlineError } from '../../model/errors.ts';
import { ROW_LENGTH } from '../reader.ts';
import type { Archive } from './archive.ts';

export interface Tag {
  name: string;
  attributes: Record<string, string | undefined>;
}

export interface XmlHandler {
  open(tag: Tag): void;
  text?(text: string): void;
  close?(name: string): void;
  /** The row that is being read. */
  line?(): number;
}

const MOST_DEPTH = 100;
/** Rows, shared strings and styles lie no deeper, so their length is what bounds the parser's memory. */
const ROW_DEPTH = 2;

/** Parses one part, and pauses after each chunk with the share that is read. */
export async function* parsePart(archive: Archive, part: string, handler: XmlHandler): AsyncGenerator<number> {
  const parser = new SaxesParser();
  const decoder = new TextDecoder();
  let depth = 0;
  let rowLength = 0;
  let bytesRead = 0;
  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > MOST_DEPTH) throw new Error('nested too deeply');
    handler.open({ name: localName(name), attributes });
  });
  parser.on('closetag', ({ name }) => {
    if (--depth <= ROW_DEPTH) rowLength = 0;
    handler.close?.(localName(name));
  });
  for (const event of ['text', 'cdata'] as const) parser.on(event, (text) => handler.text?.(text));
  try {
    for await (const bytes of archive.bytes(part)) {
      const text = decoder.decode(bytes, { stream: true });
      rowLength += text.length;
      if (rowLength > ROW_LENGTH) throw rowTooLong(archive.file, handler.line?.());
      parser.write(text);
      bytesRead += bytes.length;
      yield bytesRead / (archive.sizeOf(part) ?? bytesRead);
    }
    parser.close();
  } catch (cause) {
    throw archive.damaged(cause, handler.line?.());
  }
}

export async function readPart(archive: Archive, part: string, handler: XmlHandler): Promise<void> {
  for await (const _ of parsePart(archive, part, handler));
}

export function rowTooLong(file: string, line: number | undefined): PartlineError {
  const message = `A row or cell is longer than ${ROW_LENGTH} characters; shorten it.`;
  return new PartlineError('FEED_BROKEN', message, { file, line });
}

/** Some programs write `x:row`. */
function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}
