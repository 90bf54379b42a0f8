/** Gives the records of the chosen lists as texts that stand by themselves, as the lines of JSON Lines do. */
import { knownHeader } from '../columns/header-names.ts';
import type { TextFile } from '../input/text-file.ts';
import { isObject, type JsonObject, jsonText } from './exact-json.ts';
import type { List } from './find-lists.ts';
import type { RecordTexts } from './record-reader.ts';
import { outerPaths, RecordScanner, type ScannedRecord } from './record-scanner.ts';

const KEYED_MEMBER = /^("(?:[^"\\]|\\.)*")\s*:\s*(.*)$/s;
/** A longer text of a group is a description, and no term of its parts. */
const LONGEST_GROUP_VALUE = 100;
const SHARED_ROLES = ['category', 'brand', 'currency', 'price_unit', 'warehouse'];

/** `top` stands for the values at the top of the file. */
export type ListsToRead = readonly Pick<List, 'path' | 'form'>[] | 'top';

export async function* recordsOf(file: TextFile, lists: ListsToRead): AsyncGenerator<RecordTexts> {
  const forms = new Map(lists === 'top' ? [['', 'array']] : lists.map(({ path, form }) => [path, form]));
  const groups = new Set([...forms.keys()].flatMap(outerPaths));
  const isKeyed = (path: string): boolean => forms.get(path)?.startsWith('keyed') === true;

  function recordsIn(member: ScannedRecord, ofGroup?: JsonObject): ScannedRecord | ScannedRecord[] {
    const { path, text } = member;
    const recordOf = (its: string): ScannedRecord => ({ ...member, text: ofGroup ? withFields(its, ofGroup) : its });
    const form = forms.get(path);
    if (form === 'array') return recordOf(text);
    if (form) return keyedRecord(text, form).map(recordOf);
    if (!groups.has(path) || !text.startsWith('{')) return [];
    const scanner = new RecordScanner(file.name, isKeyed, member);
    scanner.write(text);
    const group = scanner.end() as JsonObject;
    // A member that holds nothing may be a part among the groups, and must not be lost in silence.
    if (Object.values(group).every(isSingleValue)) return recordOf(text);
    return scanner.records.flatMap((inner) => recordsIn(inner, { ...ofGroup, ...group }));
  }

  const scanner = new RecordScanner(file.name, lists === 'top' ? 'top' : isKeyed);
  for await (const { text, fraction } of file.chunks()) {
    scanner.write(text);
    const records = scanner.records.splice(0).flatMap((member) => recordsIn(member));
    // On one line, a rejected record can be written to a file of JSON Lines.
    const texts = records.map((record) => record.text.replace(/[\r\n]\s*/g, ' '));
    yield { texts, lines: records.map(({ line }) => line), fraction, isUnterminated: false };
  }
  scanner.end();
}

/** Writes `"A1":{"price":5}` as `{"key":"A1","price":5}`. Single values beside objects speak of the whole list. */
function keyedRecord(text: string, form: string): string[] {
  const [, key, value = ''] = KEYED_MEMBER.exec(text) ?? [];
  if (key === undefined) return [text];
  if (form === 'keyed values') return [`{"key":${key},"value":${value}}`];
  return value.startsWith('{') ? [withMembers(value, [`"key":${key}`])] : [];
}

/** What a group says holds for its parts, unless they say otherwise. Its `name` or `id` is not theirs, and is renamed. */
function withFields(record: string, ofGroup: JsonObject): string {
  const members = Object.entries(ofGroup).flatMap(([key, value]) => {
    if (!isSingleValue(value) || (jsonText(value) ?? '').length > LONGEST_GROUP_VALUE) return [];
    const role = knownHeader(key)?.role ?? '';
    if (role !== 'name' && record.includes(JSON.stringify(key))) return [];
    return (jsonText({ [SHARED_ROLES.includes(role) ? key : `group ${key}`]: value }) as string).slice(1, -1);
  });
  return withMembers(record, members);
}

/** Adds them without parsing the record, which may not be valid JSON, and whose numbers must keep their digits. */
function withMembers(record: string, members: readonly string[]): string {
  if (members.length === 0 || !record.startsWith('{')) return record;
  return `{${members.join()}${/^\{\s*\}/.test(record) ? '' : ','}${record.slice(1)}`;
}

function isSingleValue(value: unknown): boolean {
  return !isObject(value) && !Array.isArray(value);
}
