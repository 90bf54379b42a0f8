import { type FileHandle, open, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { PartlineError } from '../../model/errors.ts';
import type { RejectsText } from '../../model/schemas/index.ts';
import type { FeedInput } from '../feed.ts';

interface SheetFile {
  path: string;
  handle?: FileHandle;
  unwritten: string;
}

/** Writes the text of rejected rows: the first sheet to the given path, and each other to a numbered file beside it. */
export class RejectsFile {
  readonly #path: string;
  readonly #inputs: readonly string[];
  readonly #sheets = new Map<number, SheetFile>();

  private constructor(path: string, inputs: readonly string[]) {
    this.#path = path;
    this.#inputs = inputs;
  }

  /**
   * Creates the file at once, so that a wrong path stops the import before it begins, and no older rejects stay.
   * None of the `inputs` is ever overwritten.
   */
  static async open(path: string, inputs: readonly string[]): Promise<RejectsFile> {
    const rejects = new RejectsFile(path, inputs);
    rejects.add({ sheet: 0, text: '' });
    await rejects.flush();
    return rejects;
  }

  get paths(): string[] {
    return [...this.#sheets.values()].map(({ path }) => path);
  }

  add({ sheet: number, text }: RejectsText): void {
    const sheet = this.#sheets.get(number) ?? { path: this.#pathOf(number), unwritten: '' };
    sheet.unwritten += text;
    this.#sheets.set(number, sheet);
  }

  async flush(): Promise<void> {
    for (const sheet of this.#sheets.values()) {
      try {
        sheet.handle ??= await this.#create(sheet.path);
        const text = sheet.unwritten;
        sheet.unwritten = '';
        if (text !== '') await sheet.handle.appendFile(text);
      } catch (cause) {
        if (cause instanceof PartlineError) throw cause;
        const message = `The rejected rows cannot be written here (${(cause as NodeJS.ErrnoException).code}); name another file.`;
        throw new PartlineError('FILE_UNWRITABLE', message, { file: sheet.path, cause });
      }
    }
  }

  /** Writes what is left first. */
  async close(): Promise<void> {
    try {
      await this.flush();
    } finally {
      await Promise.all([...this.#sheets.values()].map(({ handle }) => handle?.close()));
    }
  }

  #pathOf(sheet: number): string {
    if (sheet === 0) return this.#path;
    const extension = extname(this.#path);
    return `${this.#path.slice(0, this.#path.length - extension.length)}-${sheet + 1}${extension}`;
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

/** The files of a feed that lie on disk. */
export function pathsOf(input: FeedInput): string[] {
  const files = 'files' in input ? input.files : [];
  return files.flatMap((file) => (typeof file === 'string' ? file : 'path' in file ? file.path : []));
}
