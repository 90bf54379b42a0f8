/** The names of a BMEcat catalog's groups, which its updates give only by their ids. */
import { CATALOG_GROUP } from '../../feeds/bmecat/editions.ts';
import { ATTRIBUTES, type Slot } from '../../model/items/facts.ts';
import { keyOf } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Entry } from '../../model/rows/entry.ts';
import type { RecordStore } from '../../stores/store.ts';
import { hashOf } from '../journal/record-names.ts';
import { Records } from '../records.ts';
import { chunksOf, type Run } from '../runs/run.ts';

type Groups = [id: string, name: string][];

const GROUP_SLOT: Slot = ATTRIBUTES + keyOf(CATALOG_GROUP);
/** So many ids and names of the greatest length fit one record. */
const GROUPS_A_RECORD = 100;

/** They are records of their own, since they must outlast the catalog's run. Returns the name to load them by. */
export async function storeGroups(store: RecordStore, groups: Groups): Promise<string> {
  const [hash, count] = [hashOf(JSON.stringify(groups)).slice(0, 20), Math.ceil(groups.length / GROUPS_A_RECORD)];
  for (let at = 0; at < count; at++) {
    const part = groups.slice(at * GROUPS_A_RECORD, (at + 1) * GROUPS_A_RECORD);
    await new Records<Groups>(store, 'header').update(`${hash}-${at}`, () => part);
  }
  return `${hash}-${count}`;
}

export async function loadGroups(store: RecordStore, name: string): Promise<Groups> {
  const [hash, count] = name.split('-');
  const groups: Groups = [];
  for (let at = 0; at < Number(count); at++) {
    groups.push(...((await new Records<Groups>(store, 'header').get(`${hash}-${at}`)) ?? []));
  }
  return groups;
}

export function withCategory(entry: Entry, names: ReadonlyMap<string, string>): Entry {
  const { category: _, ...values } = entry.values ?? {};
  const group = values[GROUP_SLOT];
  if (!Array.isArray(group)) return entry;
  const category = names.get(group[1])?.slice(0, LIMITS.labelLength);
  return { ...entry, values: category === undefined ? values : { ...values, category } };
}

export async function namesGroups(entries: Run): Promise<boolean> {
  for await (const pairs of chunksOf(entries)) if (pairs.some(({ text }) => text.includes(GROUP_SLOT))) return true;
  return false;
}
