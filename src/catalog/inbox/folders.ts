/**
 * Where the files of an inbox lie:
 *
 *     acme/prices.csv                              has arrived
 *     acme/waiting/2026-03-02T041500/prices.csv    waits for a person
 *     acme/done/2026-03-01/041500/prices.csv       and likewise in `failed`, `discarded` and `outdated`
 *
 * A file is moved by one rename into a folder that was made for it. So it is always in exactly one place, and never takes
 * the place of another.
 */
import type { Stats } from 'node:fs';
import { lstat, mkdir, readdir, rename, rm, rmdir, stat } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import { PartlineError } from '../../model/errors.ts';
import type { InboxFolder } from '../../model/schemas/index.ts';
import { NOTE, type Note, readNote, unlessMissing, writeNote } from './note.ts';

/** Hidden files, those that programs write before they give them their name, and those that only accompany a file. */
const LEFT_ALONE =
  /^(?:\.|~\$|thumbs\.db$|desktop\.ini$)|(?:~|\.(?:part|partial|filepart|tmp|temp|crdownload|opdownload|download|upload|uploading|inprogress|lock|md5|sha\d*|sig|ok|done))$/i;
/** File systems and file servers make these folders. */
const NO_SOURCE = /^(?:[.@#$]|lost\+found$|System Volume Information$)/;
/** So many of a source's last days and files are watched for a writer that goes on after its file was moved. */
const RECENT = { days: 3, files: 100 };

export interface SourceFolder {
  inbox: string;
  source: string;
}

/** A file as it was when it was looked at. */
export interface Delivery extends SourceFolder {
  name: string;
  path: string;
  stats: Stats;
  /** These two are there once it has been moved aside. */
  folder?: InboxFolder;
  note?: Note;
}
export type Moved = Required<Delivery>;

/** `strays` lie in the inbox itself, and so have no source. */
export async function sourceFolders(inbox: string): Promise<{ folders: SourceFolder[]; strays: string[] }> {
  const entries = await readdir(inbox, { withFileTypes: true }).catch((cause: NodeJS.ErrnoException) => {
    const problem = cause.code === 'ENOENT' ? 'There is no such folder' : `The folder cannot be read (${cause.code})`;
    throw new PartlineError('FILE_UNREADABLE', `${problem}; an inbox has a folder for each source.`, {
      file: inbox,
      cause,
    });
  });
  const [folders, strays]: [SourceFolder[], string[]] = [[], []];
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const { name } = entry;
    const target = entry.isSymbolicLink() ? await stat(join(inbox, name)).catch(() => entry) : entry;
    if (target.isDirectory()) {
      if (!NO_SOURCE.test(name)) folders.push({ inbox, source: name });
    } else if (!LEFT_ALONE.test(name)) strays.push(name);
  }
  return { folders, strays };
}

/** `odd` are links, which might lead to a file that their sender may not read, and files whose names are not UTF-8. */
export async function arrivalsIn(folder: SourceFolder): Promise<{ files: Delivery[]; odd: string[] }> {
  const path = join(folder.inbox, folder.source);
  const [files, odd]: [Delivery[], string[]] = [[], []];
  for (const entry of (await readdir(path, { withFileTypes: true }).catch(unlessMissing)) ?? []) {
    const { name } = entry;
    if (entry.isDirectory() || LEFT_ALONE.test(name)) continue;
    const stats = await lstat(join(path, name)).catch(unlessMissing);
    if (stats?.isFile()) files.push({ ...folder, name, path: join(path, name), stats });
    else if (stats || name.includes('\ufffd')) odd.push(name);
  }
  return { files, odd };
}

/** Oldest first. */
export async function waitingIn(folder: SourceFolder): Promise<Moved[]> {
  const files = await movedIn(folder, 'waiting', await foldersIn(join(folder.inbox, folder.source, 'waiting')));
  return files.sort((a, b) => Date.parse(a.note.asOf) - Date.parse(b.note.asOf));
}

export async function recentIn(folder: SourceFolder, below: Exclude<InboxFolder, 'waiting'>): Promise<Moved[]> {
  const days = (await foldersIn(join(folder.inbox, folder.source, below))).slice(-RECENT.days);
  const paths = (await Promise.all(days.map(foldersIn))).flat();
  return movedIn(folder, below, paths.slice(-RECENT.files));
}

async function foldersIn(path: string): Promise<string[]> {
  if (!(await lstat(path).catch(unlessMissing))?.isDirectory()) return [];
  const entries = (await readdir(path, { withFileTypes: true }).catch(unlessMissing)) ?? [];
  return entries
    .flatMap((entry) => (entry.isDirectory() && /^\d/.test(entry.name) ? join(path, entry.name) : []))
    .sort();
}

async function movedIn({ inbox, source }: SourceFolder, folder: InboxFolder, paths: string[]): Promise<Moved[]> {
  const files: Moved[] = [];
  for (const own of paths) {
    const note = await readNote(own);
    if (!note || note.name !== basename(note.name)) continue;
    const path = join(own, note.name);
    const stats = await lstat(path).catch(unlessMissing);
    if (stats?.isFile()) files.push({ inbox, source, name: note.name, path, stats, folder, note });
  }
  return files;
}

export function versionOf({ ino, size, mtimeMs }: Stats): string {
  return `${ino} ${size} ${mtimeMs}`;
}

export async function isUnchanged({ path, stats }: Delivery): Promise<boolean> {
  const now = await lstat(path).catch(unlessMissing);
  return now !== undefined && versionOf(now) === versionOf(stats);
}

export function pathInInbox(inbox: string, path: string): string {
  return relative(inbox, path).replaceAll(sep, '/');
}

/**
 * Gives `null` where the file has changed, or another process has moved it. The note comes first, so a process that dies
 * here leaves at most a folder without a file. `addFiles` may write more into the folder, and gives their paths.
 */
export async function moveAside(
  file: Delivery,
  folder: InboxFolder,
  note: Note,
  addFiles?: (own: string) => Promise<string[]>,
): Promise<{ moved: Moved; added: string[] } | null> {
  if (folder === 'waiting' && file.folder === folder) {
    // It stays where it is, since a person may be about to answer it by its path.
    await writeNote(dirname(file.path), note).catch(unlessMissing);
    return (await isUnchanged(file)) ? { moved: { ...file, folder, note }, added: [] } : null;
  }
  const own = await newFolder(file, folder);
  const path = join(own, file.name);
  let [added, isMoved]: [string[], boolean] = [[], false];
  try {
    await writeNote(own, note);
    added = (await addFiles?.(own)) ?? [];
    if (await isUnchanged(file)) await rename(file.path, path).catch(unlessMissing);
  } finally {
    // A network file system may report a rename as failed though it was made.
    isMoved = (await lstat(path).catch(unlessMissing)) !== undefined;
    if (!isMoved) await removeFolder(own, added);
  }
  if (isMoved && file.note) await removeFolder(dirname(file.path), []);
  return isMoved ? { moved: { ...file, path, folder, note }, added } : null;
}

async function newFolder({ inbox, source }: SourceFolder, folder: InboxFolder): Promise<string> {
  const [day, time] = new Date().toISOString().slice(0, 19).replaceAll(':', '').split('T') as [string, string];
  const top = join(inbox, source, folder);
  const [parents, start] = folder === 'waiting' ? [[top], `${day}T${time}`] : [[top, join(top, day)], time];
  for (const parent of parents) {
    // A link in its place would take files out of the inbox.
    if (!(await makeFolder(parent)) && !(await lstat(parent)).isDirectory())
      throw Object.assign(new Error(`${parent} is no folder.`), { code: 'ENOTDIR' });
  }
  for (let count = 1; ; count++) {
    const path = join(parents.at(-1) as string, count === 1 ? start : `${start}-${String(count).padStart(3, '0')}`);
    if (await makeFolder(path)) return path;
  }
}

/** False where the name is taken. */
function makeFolder(path: string): Promise<boolean> {
  return mkdir(path).then(
    () => true,
    (error: NodeJS.ErrnoException) => (error.code === 'EEXIST' ? false : Promise.reject(error)),
  );
}

/** Removes only what Partline has written. A folder that holds anything else stays. */
async function removeFolder(own: string, added: readonly string[]): Promise<void> {
  for (const path of [...added, join(own, NOTE)]) await rm(path, { force: true });
  await rmdir(own).catch(() => {});
}
