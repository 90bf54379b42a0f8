/**
 * Brings a store of an older format to today's.
 *
 * A mark stands in the store from the first step to the last, and whoever finds it goes through all steps again. Each
 * step is safe to repeat, so a process may die anywhere, and any number may run at once.
 */
import { PartlineError } from '../../model/errors.ts';
import type { MigrationProgress } from '../../model/schemas/index.ts';
import { FORMAT_VERSION, type Store } from '../../stores/store.ts';
import { Records } from '../records.ts';
import { rebuildSearchIndex } from '../search-index/upkeep.ts';
import type { Services } from '../services.ts';
import { keepFormat2History } from './format-2-history.ts';
import { fromFormat1, requireArchive } from './from-format-1.ts';
import { fromFormat2 } from './from-format-2.ts';

/** Each format has a mark of its own, since a finished mark stays, so that a slow process cannot set it again. */
const MARK = `migratingTo${FORMAT_VERSION}`;

type OnProgress = (progress: MigrationProgress) => void;

export async function migrateIfOld(services: Services, onProgress: OnProgress = () => {}): Promise<void> {
  const { store } = services;
  const marks = new Records<boolean>(store, 'catalog');
  if ((await store.format()) === FORMAT_VERSION && !(await marks.get(MARK))) return;
  await migrate(services, marks, onProgress).catch((cause: unknown) => refuse(store, cause));
}

async function migrate(services: Services, marks: Records<boolean>, onProgress: OnProgress): Promise<void> {
  const { store, journal } = services;
  // Format 1 had no journal. The format's number cannot tell, since it is raised before anything else is written.
  const isOfFormat1 = (await journal.read()).version === 0;
  onProgress({ phase: isOfFormat1 ? 'reading' : 'checking', skus: 0 });
  if (isOfFormat1) await requireArchive(services);
  await marks.update(MARK, (held) => held ?? true);
  await store.upgrade();

  if (isOfFormat1) await fromFormat1(services, (skus) => onProgress({ phase: 'reading', skus }));
  await fromFormat2(services, async () => (await marks.get(MARK)) === true);

  // Under today's rules, some items have other columns, index rows and tags than are stored.
  await store.recover();
  let skus = 0;
  const noteProgress = (read: number): void => {
    skus = read;
  };
  for await (const _ of store.audit(true, noteProgress)) onProgress({ phase: 'checking', skus });
  await keepFormat2History(services, () => onProgress({ phase: 'checking', skus }));
  await rebuildSearchIndex(store, await journal.read());
  await marks.update(MARK, () => false);
}

function refuse({ location }: Store, cause: unknown): never {
  if (!(cause instanceof PartlineError && cause.code === 'STORE_UNAVAILABLE')) throw cause;
  const wayOut = 'open it once as a user who may write and change its tables, such as with `partline check`';
  const message = `${location} has an older format, and could not be migrated; ${wayOut}. (${cause.message})`;
  throw new PartlineError('STORE_TOO_OLD', message, { cause });
}
