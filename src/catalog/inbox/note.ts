/** A file that has been moved aside has a folder to itself, with a hidden *note* of what was made of it. */
import { randomUUID } from 'node:crypto';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { InboxFile } from '../../model/schemas/index.ts';

export const NOTE = '.note.json';

/** What tells whether a file is still the one that was read, and whether the source's next one is whole. */
const Content = z.object({
  size: z.number(),
  modified: z.number(),
  hash: z.string(),
  /** These two are only for a text of lines. The first line is kept as a hash. */
  endsWithLineBreak: z.boolean().optional(),
  firstLine: z.string().optional(),
});
export type Content = z.infer<typeof Content>;

const Note = InboxFile.pick({ feed: true, message: true, option: true, questions: true, guard: true }).extend({
  // A supplier may be able to write here, so a name must not lead out of its folder.
  name: z.string().regex(/^[^./\0][^/\0]*$/),
  content: Content,
  /** The file's date. It stays the same whatever happens to the file later. */
  asOf: z.iso.datetime(),
  /** When it was moved here. */
  since: z.iso.datetime(),
  full: z.boolean().optional(),
  /** The rest is only for a waiting file. Files that wait for the same `reason` are one concern. */
  reason: z.string().optional(),
  /** An earlier file waited for the same reason, with this held feed or none. */
  behind: z.object({ feed: z.int().nullable() }).optional(),
  /** A hash of what was known of its source when it was read. Once that changes, it is worth another try. */
  knowledge: z.string().optional(),
});
export type Note = z.infer<typeof Note>;

/** `null` where the folder has no sound note, so that it is left alone. */
export async function readNote(folder: string): Promise<Note | null> {
  const text = await readFile(join(folder, NOTE), 'utf8').catch(unlessMissing);
  try {
    return Note.parse(JSON.parse(text ?? ''));
  } catch {
    return null;
  }
}

/** A reader sees the old note or the new one, and a power cut cannot leave it empty. */
export async function writeNote(folder: string, note: Note): Promise<void> {
  const draft = join(folder, `.${randomUUID()}`);
  await writeFile(draft, `${JSON.stringify(note, null, 2)}\n`, { flag: 'wx', flush: true });
  await rename(draft, join(folder, NOTE));
}

/** Another process may move any file at any time, so one that is missing is no failure. */
export function unlessMissing(error: unknown): undefined {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
  throw error;
}
