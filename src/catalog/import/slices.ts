import type { Item } from '../../model/item.ts';
import type { Key } from '../../model/keys.ts';
import type { RecordStore, Store } from '../../stores/store.ts';
import { ItemWriter } from '../item-writer.ts';
import type { Services } from '../services.ts';
import type { Plan, Slice, Work } from './plan.ts';
import { type Revision, reviseAll } from './revise.ts';

/** A task of so many slices is written in bulk, and reserves ids ahead of its need, which leaves a gap. */
const BULK_FROM = 4;
const BULK_ID_BLOCK = 20_000;

/** Keeps several puts under way, so that the store works while the next are merged. No two slices share a key. */
export async function writeSlices(
  services: Services,
  plan: Plan,
  all: AsyncGenerator<Slice>,
  onWritten: (store: RecordStore, revisions: Revision[], fraction: number) => Promise<void>,
  signal: AbortSignal | undefined,
): Promise<void> {
  const waiting: Slice[] = [];
  const fetch = async (): Promise<boolean> => {
    const { done, value } = await all.next();
    return !done && waiting.push(value) > 0;
  };
  async function pump(store: Store, writer: ItemWriter): Promise<void> {
    const underWay: Promise<[Revision[], number]>[] = [];
    try {
      for (;;) {
        while (underWay.length < store.pace.atOnce && !signal?.aborted && (waiting.length > 0 || (await fetch()))) {
          const writing = writeSlice(services, writer, plan, waiting.shift() as Slice);
          // Its failure is heard when its turn comes.
          writing.catch(() => {});
          underWay.push(writing);
        }
        const oldest = underWay.shift();
        if (!oldest) return;
        await onWritten(store, ...(await oldest));
      }
    } finally {
      await Promise.allSettled(underWay);
    }
  }
  try {
    while (waiting.length < BULK_FROM && (await fetch()));
    if (waiting.length < BULK_FROM) await pump(services.store, services.writer);
    else
      await services.store.inBulk((bulk) =>
        pump(bulk, new ItemWriter(bulk, { idBlock: BULK_ID_BLOCK, guessesNew: true })),
      );
  } finally {
    await all.return(undefined);
  }
}

async function writeSlice(
  services: Services,
  writer: ItemWriter,
  plan: Plan,
  slice: Slice,
): Promise<[Revision[], number]> {
  const work = new Map(slice.work.map((one) => [one.key, one]));
  const revisions = new Map<Key, Revision>();
  await writer.write([...work.keys()], plan.step, async (stored): Promise<Item[]> => {
    const some = await reviseAll(
      services,
      plan,
      stored.map(({ key }) => work.get(key) as Work),
      stored,
    );
    for (const revision of some) revisions.set(revision.work.key, revision);
    return some.map(({ after }) => after);
  });
  return [slice.work.map(({ key }) => revisions.get(key) as Revision), slice.fraction];
}
