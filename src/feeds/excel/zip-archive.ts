import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type Options, type ZipFile } from 'yauzl';
import { PartlineError } from '../../model/errors.ts';
import { checkUnpackedSize } from '../input/unpacked-size.ts';
import { damaged } from './workbook.ts';

const MOST_ENTRIES = 50_000;
const openZip = promisify<string, Options, ZipFile>(yauzl.open);

/** The zip archive that a workbook is. Its parts are read in any order, and no file stays open between readings. */
export class ZipArchive {
  readonly file: string;
  unpackedSize = 0;
  readonly #path: string;
  readonly #entries = new Map<string, Entry>();

  private constructor(file: string, path: string) {
    this.file = file;
    this.#path = path;
  }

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
    const zip = await openZip(this.#path, { lazyEntries: true });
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
