import { type FileHandle, open, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { PartlineError } from '../../model/errors.ts';
import type { RejectedRow, Row } from '../../model/row.ts';
import type { Feed, FeedInput, TableShape } from '../feed.ts';
import { isOwnColumn, OWN_PREFIX } from './own-columns.ts';
import { BYTE_ORDER_MARK, csvLine } from './spreadsheet-text.ts';

const [LINE, CAUSE] = [`${OWN_PREFIX}line`, `${OWN_PREFIX}cause`];
const EARLIER_CAUSE = new RegExp(`^\\{"${LINE}":\\d+,"${CAUSE}":"(?:[^"\\\\]|\\\\.)*",`);

interface Sheet {
  path: string;
  handle?: FileHandle;
  unwritten: string;
}

/**
 * Rejected rows as they came, behind their line and cause, so that the file can be mended and imported. Rows of a
 * table stay a table and all others are JSON Lines; files with other columns than the first get a numbered file each.
 */
export class RejectsFile {
  readonly #path: string;
  readonly #feed: Feed;
  readonly #inputs: readonly string[];
  readonly #sheets = new Map<string, Sheet>();

  private constructor(path: string, feed: Feed, inputs: readonly string[]) {
    this.#path = path;
    this.#feed = feed;
    this.#inputs = inputs;
  }

  /** Writes the file at once, so that a wrong path stops the import before it begins, and no older rejects stay. */
  static async open(path: string, feed: Feed, input: FeedInput): Promise<RejectsFile> {
    const files = 'files' in input ? input.files : [];
    const inputs = files.flatMap((file) => (typeof file === 'string' ? file : 'path' in file ? file.path : []));
    const rejects = new RejectsFile(path, feed, inputs);
    rejects.#sheetFor(feed.files[0]?.file ?? '');
    await rejects.flush();
    return rejects;
  }

  get paths(): string[] {
    return [...this.#sheets.values()].map(({ path }) => path);
  }

  add({ file, line, original }: Row | RejectedRow, cause: string): void {
    const shape = this.#feed.tables.get(file);
    const isTable = shape && typeof original === 'object';
    this.#sheetFor(file).unwritten += isTable
      ? tableLine(shape, [line, cause], original)
      : jsonLine(line, cause, String(original));
  }

  async flush(): Promise<void> {
    for (const sheet of this.#sheets.values()) {
      try {
        sheet.handle ??= await this.#create(sheet.path);
        if (sheet.unwritten !== '') await sheet.handle.appendFile(sheet.unwritten);
        sheet.unwritten = '';
      } catch (cause) {
        if (cause instanceof PartlineError) throw cause;
        const message = `The rejected rows cannot be written here (${(cause as NodeJS.ErrnoException).code}); name another file.`;
        throw new PartlineError('FILE_UNWRITABLE', message, { file: sheet.path, cause });
      }
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#sheets.values()].map(({ handle }) => handle?.close()));
  }

  #sheetFor(file: string): Sheet {
    const shape = this.#feed.tables.get(file);
    const header = shape ? BYTE_ORDER_MARK + tableLine(shape, [LINE, CAUSE], shape.headers) : '';
    let sheet = this.#sheets.get(header);
    if (!sheet) {
      const extension = extname(this.#path);
      const numbered = `${this.#path.slice(0, this.#path.length - extension.length)}-${this.#sheets.size + 1}${extension}`;
      sheet = { path: this.#sheets.size === 0 ? this.#path : numbered, unwritten: header };
      this.#sheets.set(header, sheet);
    }
    return sheet;
  }

  async #create(path: string): Promise<FileHandle> {
    const [target, ...inputs] = await Promise.all([path, ...this.#inputs].map((file) => stat(file).catch(() => null)));
    if (target?.isFile() && inputs.some((input) => input?.ino === target.ino && input.dev === target.dev)) {
      throw new PartlineError(
        'INVALID_OPTION',
        `The rejected rows would overwrite ${path}, which is being imported; name another file.`,
      );
    }
    return open(path, 'w');
  }
}

function tableLine({ headers, delimiter }: TableShape, first: (string | number)[], cells: readonly string[]): string {
  return csvLine([...first, ...cells.filter((_, at) => !isOwnColumn(headers[at] ?? ''))], delimiter);
}

/** Spliced into the text, which may not be valid JSON, and whose numbers must keep their digits. */
function jsonLine(line: number, cause: string, original: string): string {
  const text = original.replace(EARLIER_CAUSE, '{').replace(/\s*[\r\n]\s*/g, ' ');
  const rest = /^\{\s*[^\s}]/.test(text) ? text.slice(1) : `"${OWN_PREFIX}text":${JSON.stringify(text)}}`;
  return `{"${LINE}":${line},"${CAUSE}":${JSON.stringify(cause)},${rest}\n`;
}
