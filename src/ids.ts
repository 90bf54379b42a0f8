/** `partline/ids`: the id allocator, without the rest of the catalog. */
import { Ids } from './ids/ids.ts';
import { openStore } from './open-store.ts';
import { StoreHandle } from './stores/handle.ts';

export type { Ids, Sequence } from './ids/ids.ts';
export { type ErrorCode, PartlineError } from './model/errors.ts';
export type { SequenceOptions } from './model/schemas/index.ts';

export interface OpenIds extends Ids {
  close(): Promise<void>;
}

/** Opens the sequences of the store at a URL. The first id that is drawn creates the store if it is missing. */
export async function openIds(url: string): Promise<OpenIds> {
  const handle = await StoreHandle.open(await openStore(url));
  return Object.assign(new Ids(() => handle.forWriting()), { close: () => handle.close() });
}
