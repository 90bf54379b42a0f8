import { open } from 'node:fs/promises';
import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type Options, type ZipFile } from 'yauzl';
import { PartlineError } from '../../model/errors.ts';
import { checkUnpackedSize } from '../input/unpacked-size.ts';
import { damaged } from './workbook.ts';

const MOST_ENTRIES = 50_000;
const END_RECORD = { mark: 'PK\x05\x06', length: 22, longestComment: 0xffff };
const openZip = promisify<string, Options, ZipFile>(yauzl.open);

/** The zip archive that a workbook is. Its parts are read in any order, and no file stays open between readings. */
export class ZipArchive {
  readonly file: string;
  unpackedSize = 0;
  entryCount = 0;
  readonly #path: string;
  readonly #entries = new Map<string, Entry>();

  private constructor(file: string, path: string) {
    this.file = file;
    this.#path = path;
  }

  /** `path` is a copy, which may be changed. */
  static async open(file: string, path: string): Promise<ZipArchive> {
    const archive = new ZipArchive(file, path);
    await archive.#list().catch((cause: unknown) => {
      throw damaged(file, cause);
    });
    return archive;
  }

  /** Their names, in lower case. */
  get parts(): string[] {
    return [...this.#entries.keys()];
  }

  /** As the archive spells them. */
  get names(): string[] {
    return [...this.#entries.values()].map(({ fileName }) => fileName);
  }

  /** Unpacked, or `undefined` where there is no such part. yauzl fails a part that outgrows it. */
  sizeOf(part: string): number | undefined {
    return this.#entries.get(part.toLowerCase())?.uncompressedSize;
  }

  async *bytes(part: string): AsyncGenerator<Buffer> {
    let zip: ZipFile | undefined;
    try {
      const entry = this.#entries.get(part.toLowerCase());
      if (entry === undefined) throw new Error(`${part} is missing`);
      zip = await openZip(this.#path, { lazyEntries: true });
      const stream = await promisify<Entry, NodeJS.ReadableStream>(zip.openReadStream.bind(zip))(entry);
      let checksum = 0;
      for await (const chunk of stream) {
        checksum = crc32(chunk, checksum);
        yield chunk as Buffer;
      }
      if (checksum !== entry.crc32) throw new Error(`${part} has a wrong checksum`);
    } catch (cause) {
      throw damaged(this.file, cause);
    } finally {
      zip?.close();
    }
  }

  /** A checksum comes at a part's end, which is too late for the rows before it. */
  async verify(part: string): Promise<void> {
    for await (const _ of this.bytes(part));
  }

  async #list(): Promise<void> {
    await trimEnd(this.#path);
    const zip = await openZip(this.#path, { lazyEntries: true });
    this.entryCount = zip.entryCount;
    if (zip.entryCount > MOST_ENTRIES) {
      zip.close();
      const message = `The archive has more than ${MOST_ENTRIES} parts; save the sheet as CSV.`;
      throw new PartlineError('LIMIT_EXCEEDED', message, { file: this.file });
    }
    await new Promise((resolve, reject) => {
      zip.on('end', resolve).on('error', reject);
      zip.on('entry', (entry: Entry) => {
        this.#entries.set(entry.fileName.toLowerCase(), entry);
        this.unpackedSize += entry.uncompressedSize;
        zip.readEntry();
      });
      zip.readEntry();
    });
    checkUnpackedSize(this.unpackedSize, zip.fileSize, this.file);
  }
}

/** Servers often send a line break after a file. Excel passes over what follows an archive's end, and yauzl refuses it. */
async function trimEnd(path: string): Promise<void> {
  const copy = await open(path, 'r+');
  try {
    const { size } = await copy.stat();
    const tail = Buffer.alloc(Math.min(size, END_RECORD.length + END_RECORD.longestComment));
    await copy.read(tail, 0, tail.length, size - tail.length);
    const at = tail.lastIndexOf(END_RECORD.mark, -END_RECORD.length, 'latin1');
    const end = at + END_RECORD.length + tail.readUInt16LE(at + END_RECORD.length - 2);
    if (at >= 0 && end < tail.length) await copy.truncate(size - tail.length + end);
  } finally {
    await copy.close();
  }
}
