/** What shows that a file is not whole yet, or is no longer the one that was read. */
import { createHash } from 'node:crypto';
import { createReadStream, lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { hashOf } from '../journal/record-names.ts';
import type { Delivery, Moved } from './folders.ts';
import { type Content, unlessMissing, writeNote } from './note.ts';

const CLOCK_SKEW_MS = 60_000;
/** Programs that know no time give a file 1970 or 1980. */
const EARLIEST = Date.UTC(1990, 0);
/** Archives, workbooks, XML and JSON. Their own readers see where they are cut. */
const HAS_OWN_END = /^(?:PK\p{Cc}|\p{Cc}\x8b|\xd0\xcf|\t\p{Cc}|(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*[<{[])/u;

/** When it was last written. A time that cannot be true gives way to when it was put here, which no sender can set. */
export function writtenAt({ stats: { mtimeMs, ctimeMs } }: Delivery): number {
  return Math.round(mtimeMs < EARLIEST || mtimeMs > Date.now() + CLOCK_SKEW_MS ? ctimeMs : mtimeMs);
}

/** Of the file's first `size` bytes. */
export async function contentOf({ path, stats }: Delivery, size = stats.size): Promise<Content> {
  const hash = createHash('sha256');
  let [head, tail] = ['', ''];
  for await (const chunk of size === 0 ? [] : (createReadStream(path, { end: size - 1 }) as AsyncIterable<Buffer>)) {
    hash.update(chunk);
    head ||= chunk.toString('latin1');
    tail = (tail + chunk.subarray(-8).toString('latin1')).slice(-8);
  }
  const content = { size, modified: stats.mtimeMs, hash: hash.digest('hex') };
  if (size === 0 || HAS_OWN_END.test(head)) return content;
  // UTF-16 has a zero after the line break, and DOS a sign for the end of the file.
  const endsWithLineBreak = /[\r\n][\p{Cc} ]*$/u.test(tail);
  return { ...content, endsWithLineBreak, firstLine: hashOf(head.split(/[\r\n]/, 1).join()) };
}

/** A file that was only touched or copied has not changed. Its note then takes the new time, to spare the next look. */
export async function hasChanged(file: Moved): Promise<boolean> {
  const { stats, note } = file;
  if (stats.size !== note.content.size) return true;
  if (stats.mtimeMs === note.content.modified) return false;
  const content = await contentOf(file).catch(unlessMissing);
  if (content?.hash !== note.content.hash) return content !== undefined;
  await writeNote(dirname(file.path), { ...note, content }).catch(unlessMissing);
  return false;
}

/** Whether the file is what was read earlier, with more at its end. */
export async function hasGrown(file: Delivery, earlier: Content): Promise<boolean> {
  return file.stats.size > earlier.size && (await contentOf(file, earlier.size)).hash === earlier.hash;
}

/**
 * The real paths of the files that are open for writing. Only Linux tells, and only of this user's processes on this host.
 * It reads no disk, and its many small calls would take several times as long through promises.
 */
export function filesBeingWritten(): Set<string> {
  const paths = new Set<string>();
  for (const id of ifAllowed(() => readdirSync('/proc'))?.filter((name) => /^\d+$/.test(name)) ?? []) {
    for (const descriptor of ifAllowed(() => readdirSync(`/proc/${id}/fd`)) ?? []) {
      const link = `/proc/${id}/fd/${descriptor}`;
      // A descriptor's link has the permissions of the mode in which its file was opened.
      ifAllowed(() => lstatSync(link).mode & 0o200 && paths.add(readlinkSync(link)));
    }
  }
  return paths;
}

/** A process may be another user's, or have ended meanwhile. */
function ifAllowed<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
