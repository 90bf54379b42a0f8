/**
 * `status` reads only the store, and may run on a host without the inbox. So an inbox keeps a record there of the files
 * that need a person. The folders are the truth: each run writes the record anew from them.
 */
import { keyOf } from '../../model/keys.ts';
import type { Concern } from '../../model/schemas/index.ts';
import type { RecordStore } from '../../stores/store.ts';
import { countOf } from '../../wording/values.ts';
import { hashOf } from '../journal/record-names.ts';
import { Records } from '../records.ts';
import { type SourceFolder, waitingIn } from './folders.ts';

const RECORD = 'inbox';
/** The record has little room. Further files are listed once these are settled. */
const MOST = { ofASource: 10, inAll: 300 };

export interface FileInNeed {
  kind: 'waiting' | 'stuck';
  /** A hash of the inbox's path. */
  inbox?: string;
  source: string;
  /** Its name, without folders. */
  file: string;
  /** The held feed of a waiting file. */
  feed: number | null;
  since: string;
  /** It quotes nothing of the file, since not all who may ask for the status may read that. */
  detail: string;
}

export async function filesInNeed(store: RecordStore): Promise<FileInNeed[]> {
  return (await new Records<FileInNeed[]>(store, 'catalog').get(RECORD)) ?? [];
}

/** Without `stuck`, the caller has looked only at waiting files, and only at those of `folders`. */
export async function recordFilesInNeed(
  store: RecordStore,
  path: string,
  folders: readonly SourceFolder[],
  stuck?: readonly FileInNeed[],
): Promise<void> {
  const inbox = hashOf(path).slice(0, 16);
  const sources = new Set(folders.map(({ source }) => keyOf(source)));
  const isOutdated = (one: FileInNeed): boolean =>
    stuck
      ? one.inbox === inbox || sources.has(keyOf(one.source))
      : one.kind === 'waiting' && sources.has(keyOf(one.source));
  // The folders are read after the record, so of two processes the one that has looked last wins.
  await new Records<FileInNeed[]>(store, 'catalog').update(RECORD, async (held) => {
    const files = held?.filter((one) => !isOutdated(one)) ?? [];
    for (const folder of folders) {
      const own = [...(await waitingFiles(folder)), ...(stuck ?? []).filter(({ source }) => source === folder.source)];
      files.push(...own.slice(0, MOST.ofASource).map((one) => ({ ...one, inbox })));
    }
    return files.slice(0, MOST.inAll);
  });
}

async function waitingFiles(folder: SourceFolder): Promise<FileInNeed[]> {
  // A folder that cannot be read is among the stuck ones.
  const all = await waitingIn(folder).catch(() => []);
  return all
    .filter(({ note }) => !note.behind)
    .map(({ source, name, note: { feed, since, reason } }) => {
      const later = all.filter(({ note }) => note.behind && note.reason === reason).length;
      const detail = later === 0 ? '' : `, with ${countOf(later, 'more file')} behind it`;
      return { kind: 'waiting', source, file: name, feed, since, detail };
    });
}

/** A file with a held feed adds to that feed's concern, and has none once the feed is finished or undone. */
export function withInbox(held: readonly Concern[], files: readonly FileInNeed[]): Concern[] {
  const ofHeld = held.map((concern) => {
    const { file, detail } = files.find(({ feed }) => feed === concern.feed) ?? {};
    if (file === undefined) return concern;
    const message = `${concern.message} Its file ${file} waits in the inbox${detail}.`;
    return { ...concern, file, message, wayOut: `${concern.wayOut} Or answer its file.` };
  });
  const ofFiles = files
    .filter(({ feed }) => feed === null)
    .map(({ kind, source, file, since, detail }) => ({
      ...{ kind, source, feed: null, file, since },
      ...(kind === 'waiting'
        ? {
            message: `The file ${file} of ${source} waits in the inbox for an answer${detail}.`,
            wayOut: 'Answer it, or discard it.',
          }
        : {
            message: `The inbox cannot take ${file} of ${source}. ${detail}`,
            wayOut: 'Mend the cause, or take the file out of the inbox.',
          }),
    }));
  return [...ofHeld, ...ofFiles];
}
