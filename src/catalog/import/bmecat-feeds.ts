/**
 * Two kinds of BMEcat feed depend on another: a translation on the catalog in the first language, and an update on the
 * catalog that names its groups. A feed is read with those that are in. One that came too early is *restated*: its kept
 * entries go in again as another reading of the same file, which undoes the first. So the order does not matter.
 */

import { CATALOG_GROUP, translatedTexts, translationIn, translationNote } from '../../feeds/bmecat/editions.ts';
import type { Entry } from '../../model/entry.ts';
import { decodeEntry, encodeEntry } from '../../model/entry-codec.ts';
import { throwIfAborted } from '../../model/errors.ts';
import { ATTRIBUTES, type Slot, type Value } from '../../model/facts.ts';
import { keyOf } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { stampOf } from '../../model/stamps.ts';
import type { RecordStore } from '../../stores/store.ts';
import { type BmecatRecord, type FeedRecord, hashOf, isLive } from '../journal/feed-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { type Arrival, register } from '../journal/register.ts';
import { Records } from '../records.ts';
import { keepRun, openRun, type RunRef, requireFresh } from '../runs/pages.ts';
import { chunksOf, cutLast, Draft, type Run } from '../runs/run.ts';
import { Scratch } from '../runs/scratch.ts';
import type { Services } from '../services.ts';
import { completeTask } from './apply.ts';
import { Notices } from './notices.ts';
import type { ReadFeed } from './read-feed.ts';
import { keepReport, loadReport } from './stored-report.ts';

const GROUP_SLOT: Slot = ATTRIBUTES + keyOf(CATALOG_GROUP);
/** So many ids and names of the greatest length fit one record. */
const GROUPS_A_RECORD = 100;

type Groups = [id: string, name: string][];
type BmecatFeed = FeedRecord & { bmecat: BmecatRecord };
type BmecatArrival = Arrival & { bmecat: BmecatRecord };

/** How a feed is to be read, given the others. */
interface Amendment {
  arrival: BmecatArrival;
  /** Of a translation. */
  language?: string;
  amend(entry: Entry): Entry | null;
}

export async function readAmongCatalogs({ store, journal }: Services, read: ReadFeed): Promise<ReadFeed> {
  const { feed, staged, scratch, options } = read;
  const { full, edition, groups } = feed.header;
  if (full === undefined) return read;
  const bmecat: BmecatRecord = { digest: feed.digest, contentDigest: feed.contentDigest, size: feed.size, edition };
  if (!full) bmecat.needsGroups = await namesGroups(staged.entries);
  else if (!options.dryRun) bmecat.groups = await keepGroups(store, groups?.() ?? []);
  const arrival = { ...read.arrival, bmecat };
  const others = await feedsOf(await journal.read(), arrival.source);
  const amendment = await amendmentOf(store, arrival, read.time, others);
  if (!amendment) return { ...read, arrival };

  const entries = await amended(staged.entries, amendment, scratch);
  const notices = new Notices(read.findings);
  if (amendment.language) {
    const message = `Each article ${translationNote(amendment.language)}`;
    notices.add({ kind: 'reading', sku: '', file: arrival.files[0] ?? '', line: 1, message });
  }
  return {
    ...read,
    arrival: amendment.arrival,
    staged: { ...staged, entries, columns: amendment.arrival.columns },
    findings: { ...read.findings, ...notices.report(), ...(amendment.language && { sampleLink: null }) },
  };
}

/** It follows every import, so of two that race the later sees both, and one that was killed does it when run again. */
export async function restateOthers(services: Services, source: string, signal?: AbortSignal): Promise<void> {
  const { store, journal } = services;
  const hasRestated = await journal.reading(async (view) => {
    const feeds = await feedsOf(view, source);
    let isChanged = false;
    // Undated feeds count in the order in which they came.
    for (const record of feeds.filter((one) => one.content && view.keptUntil(one) !== null)) {
      throwIfAborted(signal);
      if (record.bmecat.isRestated && !record.intake?.finishedAt) await completeTask(services, record.feed, { signal });
      const { digest, contentDigest } = record.bmecat;
      const amendment = await amendmentOf(store, { ...record, digest, contentDigest }, record.time, feeds);
      if (amendment && (await restate(services, record, amendment, signal))) isChanged = true;
    }
    return isChanged;
  });
  // Another importer may have got there first, and knowing less.
  if (hasRestated) await restateOthers(services, source, signal);
}

async function feedsOf(view: JournalView, source: string): Promise<BmecatFeed[]> {
  return (await view.feeds()).filter(
    (record): record is BmecatFeed => !!record.bmecat && isLive(record) && keyOf(record.source) === keyOf(source),
  );
}

async function amendmentOf(
  store: RecordStore,
  arrival: BmecatArrival,
  time: number,
  feeds: readonly BmecatFeed[],
): Promise<Amendment | null> {
  const { bmecat } = arrival;
  const full = feeds.filter((feed) => feed.full);
  const catalogs = full.map((feed) => ({ ...feed.bmecat, time: feed.time }));
  if (arrival.full) {
    const language = translationIn({ ...bmecat, time }, catalogs);
    if (language === undefined) return null;
    const columns = { lists: true, stock: false, others: 'attributes' };
    return { arrival: { ...arrival, full: false, columns }, language, amend: (entry) => textsOf(entry, language) };
  }
  if (!bmecat.needsGroups) return null;
  const [catalog] = full
    .filter((feed) => feed.time <= time && !translationIn({ ...feed.bmecat, time: feed.time }, catalogs))
    .sort((a, b) => (stampOf(a) < stampOf(b) ? 1 : -1));
  const groups = catalog?.bmecat.groups;
  if (groups === undefined || groups === bmecat.groups) return null;
  const names = new Map(await loadGroups(store, groups));
  return {
    arrival: { ...arrival, digest: hashOf(bmecat.digest + groups), bmecat: { ...bmecat, groups } },
    amend: (entry) => withCategory(entry, names),
  };
}

function textsOf({ values }: Entry, language: string): Entry | null {
  if (!values?.sku) return null;
  const attributes = Object.entries(values).flatMap(([slot, value]) =>
    slot.startsWith(ATTRIBUTES) && Array.isArray(value) ? [value as [string, string]] : [],
  );
  const texts: Record<Slot, Value> = { sku: values.sku, listed: true };
  for (const slot of ['bare', 'brand']) if (values[slot]) texts[slot] = values[slot];
  for (const text of translatedTexts(values.name as string, attributes, language)) {
    texts[ATTRIBUTES + keyOf(text[0])] = text;
  }
  return { values: texts };
}

function withCategory(entry: Entry, names: ReadonlyMap<string, string>): Entry {
  const { category: _, ...values } = entry.values ?? {};
  const group = values[GROUP_SLOT];
  if (!Array.isArray(group)) return entry;
  const category = names.get(group[1])?.slice(0, LIMITS.labelLength);
  return { ...entry, values: category === undefined ? values : { ...values, category } };
}

async function namesGroups(entries: Run): Promise<boolean> {
  for await (const pairs of chunksOf(entries)) if (pairs.some(({ text }) => text.includes(GROUP_SLOT))) return true;
  return false;
}

async function amended(entries: Run, { amend }: Amendment, scratch: Scratch): Promise<Draft> {
  const draft = new Draft(scratch);
  for await (const pairs of chunksOf(entries)) {
    for (const { key, text } of pairs) {
      const [written, marks] = cutLast(text);
      const entry = amend(decodeEntry(written));
      if (entry) draft.add(key, `${encodeEntry(entry)}\0${marks}`);
    }
    await draft.flush();
  }
  return draft.end();
}

/** Returns whether the feed has been replaced, by this importer or another. */
async function restate(
  services: Services,
  record: BmecatFeed,
  amendment: Amendment,
  signal?: AbortSignal,
): Promise<boolean> {
  const { store, journal } = services;
  // A run belongs to one feed, and goes when that expires. The rejected rows stay with the first reading.
  const runs = await Scratch.using(async (scratch) => ({
    entries: await keepRun(store, await amended(await openRun(store, record.entries as RunRef), amendment, scratch)),
    report: await keepReport(store, await loadReport(store, record.report as RunRef), scratch),
  }));
  const bmecat = { ...amendment.arrival.bmecat, isRestated: true };
  const view = await journal.commit(async (view) => {
    if (!isLive(await view.requireFeed(record.feed))) return null;
    requireFresh([runs.entries, runs.report]);
    return (await register(view, { ...amendment.arrival, ...runs, rejects: undefined, bmecat }, 1)).commit;
  });
  const restated = await view.feedKnownAs(record.content as string);
  if (restated) await completeTask(services, restated.feed, { signal });
  return !isLive(await view.requireFeed(record.feed));
}

/** They outlive the catalog's run, like its headers. Returns a hash and a count, by which the records are named. */
async function keepGroups(store: RecordStore, groups: Groups): Promise<string> {
  const [hash, count] = [hashOf(JSON.stringify(groups)).slice(0, 20), Math.ceil(groups.length / GROUPS_A_RECORD)];
  for (let at = 0; at < count; at++) {
    const part = groups.slice(at * GROUPS_A_RECORD, (at + 1) * GROUPS_A_RECORD);
    await new Records<Groups>(store, 'header').update(`${hash}-${at}`, () => part);
  }
  return `${hash}-${count}`;
}

async function loadGroups(store: RecordStore, name: string): Promise<Groups> {
  const [hash, count] = name.split('-');
  const groups: Groups = [];
  for (let at = 0; at < Number(count); at++) {
    groups.push(...((await new Records<Groups>(store, 'header').get(`${hash}-${at}`)) ?? []));
  }
  return groups;
}
