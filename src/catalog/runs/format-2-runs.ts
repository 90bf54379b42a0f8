/**
 * Opens kept feeds and bases. A run never changes, so one that format 2 stored is put into today's form as it is read.
 * Its rows with a price then differ from those of any new feed, so the first night after an upgrade skips none of them.
 */
import { contributionOfFormat2, valuesOfFormat2 } from '../../model/items/format-2.ts';
import { decodeContribution, encodeContribution } from '../../model/items/item-codec.ts';
import { decodeEntry, encodeEntry } from '../../model/rows/entry-codec.ts';
import type { RecordStore } from '../../stores/store.ts';
import { openRun, type RunRef } from './pages.ts';
import { cutLast, type Run } from './run.ts';

export function openEntries(store: RecordStore, ref: RunRef): Promise<Run> {
  return openConverted(store, ref, (text) => {
    const [written, marks] = cutLast(text);
    const entry = decodeEntry(written);
    entry.values &&= valuesOfFormat2(entry.values);
    return `${encodeEntry(entry)}\0${marks}`;
  });
}

export function openBase(store: RecordStore, ref: RunRef): Promise<Run> {
  return openConverted(store, ref, (text) => encodeContribution(contributionOfFormat2(decodeContribution(text))));
}

async function openConverted(store: RecordStore, ref: RunRef, convert: (text: string) => string): Promise<Run> {
  const stored = await openRun(store, ref);
  if (ref.format !== undefined) return stored;
  const run: Run = {
    ...stored,
    chunk: async (at) => (await stored.chunk(at)).map(({ key, text }) => ({ key, text: convert(text), run })),
  };
  return run;
}
