/** Finds the known sources that a name may be a typo for. */
import { keyOf, looseKeyOf } from '../../model/keys.ts';
import { isOneTypoFrom } from '../../model/search/words.ts';
import type { JournalView } from '../journal/journal-view.ts';
import type { SourceRecord } from '../journal/source-record.ts';

/** Shorter names, such as those of countries, are all one typo apart. */
const LEAST_COMPARED = 3;

/** A source that has a feed in is taken to be spelled right. */
export async function mistypedAs(view: JournalView, source: string): Promise<string[]> {
  return (await view.source(source))?.isIn ? [] : namesCloseTo(source, await view.sources());
}

export function namesCloseTo(name: string, sources: readonly SourceRecord[]): string[] {
  const letters = (text: string): string => looseKeyOf(keyOf(text));
  const isClose = (a: string, b: string): boolean =>
    a === b || (Math.min(a.length, b.length) >= LEAST_COMPARED && isOneTypoFrom(a, b));
  const others = sources.filter(({ source }) => source !== keyOf(name) && isClose(letters(source), letters(name)));
  return others.flatMap(({ known }) => known?.name ?? []).sort();
}
