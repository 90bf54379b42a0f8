/**
 * Files that are sent once and then imported several times, as for a dry run after each choice. An upload is *kept* until
 * its sender removes it, leaves it unused, or sends too many others. Its files stay until the last import that has
 * borrowed them ends, since their paths might otherwise lead to other files.
 */
import { randomUUID } from 'node:crypto';
import { Spool } from '../feeds/input/spool.ts';
import { PartlineError } from '../index.ts';
import { HTTP_LIMITS } from './limits.ts';
import { Refusal } from './problem.ts';
import type { Upload } from './uploads.ts';

/** The name of a token. Where none is needed, all callers are one sender. */
type Sender = string | undefined;

export interface Loan {
  files: { name: string; path: string }[];
  /** Only the first call counts. */
  end(): Promise<void>;
}

interface Entry extends Pick<Loan, 'files'> {
  sender: Sender;
  spool: Spool;
  bytes: number;
  loans: number;
  /** Only while it is kept. */
  expiry?: NodeJS.Timeout | undefined;
}

export class KeptUploads {
  /** All that take room, oldest first: also those that are arriving, and those that only an import still needs. */
  readonly #entries = new Map<string, Entry>();
  readonly #limits: Record<keyof typeof HTTP_LIMITS.keptUploads, number>;

  constructor(limits: Record<keyof typeof HTTP_LIMITS.keptUploads, number> = HTTP_LIMITS.keptUploads) {
    this.#limits = limits;
  }

  /** Gives the upload's id, once all of its files are there. */
  async add(uploads: AsyncIterable<Upload>, sender: Sender): Promise<string> {
    const own = [...this.#entries].filter(([, entry]) => entry.expiry && entry.sender === sender);
    for (const [id] of own.reverse().slice(this.#limits.ofASender - 1)) await this.#drop(id);
    if (this.#entries.size >= this.#limits.count) throw noRoom();
    const id = randomUUID();
    const entry: Entry = { sender, spool: new Spool(), files: [], bytes: 0, loans: 0 };
    this.#entries.set(id, entry);
    try {
      for await (const { name, bytes } of uploads)
        entry.files.push({ name, path: await entry.spool.write(this.#counted(bytes, entry)) });
    } catch (error) {
      await this.#drop(id);
      throw error;
    }
    // Nobody waits for this removal, so its failure must not end the server.
    entry.expiry = setTimeout(() => this.#drop(id).catch(() => {}), this.#limits.seconds * 1000).unref();
    return id;
  }

  lend(id: string, sender: Sender): Loan {
    const entry = this.#find(id, sender);
    let isOpen = true;
    entry.loans++;
    entry.expiry?.refresh();
    const end = async (): Promise<void> => {
      if (!isOpen) return;
      isOpen = false;
      entry.loans--;
      if (entry.expiry) entry.expiry.refresh();
      else await this.#drop(id);
    };
    return { files: entry.files, end };
  }

  async remove(id: string, sender: Sender): Promise<void> {
    this.#find(id, sender);
    await this.#drop(id);
  }

  async removeAll(): Promise<void> {
    await Promise.all([...this.#entries.keys()].map((id) => this.#drop(id)));
  }

  /** Another sender's upload looks like none. */
  #find(id: string, sender: Sender): Entry {
    const entry = this.#entries.get(id);
    if (entry?.expiry && entry.sender === sender) return entry;
    throw new PartlineError('NOT_FOUND', 'The server no longer has these files; send them again.', {
      option: 'upload',
    });
  }

  async #drop(id: string): Promise<void> {
    const entry = this.#entries.get(id);
    if (!entry) return;
    clearTimeout(entry.expiry);
    entry.expiry = undefined;
    if (entry.loans > 0) return;
    this.#entries.delete(id);
    await entry.spool.remove();
  }

  async *#counted(bytes: Upload['bytes'], entry: Entry): AsyncIterable<Uint8Array> {
    for await (const chunk of bytes) {
      entry.bytes += chunk.length;
      if ([...this.#entries.values()].reduce((sum, one) => sum + one.bytes, 0) > this.#limits.bytes) throw noRoom();
      yield chunk;
    }
  }
}

function noRoom(): Refusal {
  return new Refusal('BUSY', 'The server keeps as many uploads as it has room for; send this one later.');
}
