// What people decide beside the feeds: ranks, kinds, removals and corrections. Run again, a job goes on where it was interrupted.
import type { Catalog } from '../../src/index.ts';
import type { SourceKind } from '../../src/model/schemas/index.ts';
import { catalogOn, codeOf, historyIn, type Job } from './jobs.ts';
import type { Edit, Testimony } from './testimony.ts';

/** Gives the source one rank after the other. */
export function ranker(source: string, ranks: readonly number[], ticksBetween = 0): Job {
  return stepwise(`rank ${source} ${ranks}`, ranks, ticksBetween, (catalog, rank, testimony) =>
    setSource(catalog, source, { rank }, testimony),
  );
}

/** Gives the source one kind after the other. */
export function kindSetter(source: string, kinds: readonly SourceKind[], ticksBetween = 0): Job {
  return stepwise(`call ${source} ${kinds}`, kinds, ticksBetween, (catalog, kind, testimony) =>
    setSource(catalog, source, { kind }, testimony),
  );
}

export function remover(source: string): Job {
  return {
    name: `remove ${source}`,
    async run({ store, testimony }) {
      if ((await historyIn(store)).length > 0) await removeSource(await catalogOn(store), source, testimony);
    },
  };
}

/** Corrects and releases the fields of one SKU. */
export function corrector(edits: readonly Edit[], ticksBetween = 0): Job {
  const fields = edits.map(({ field, value }) => (value === null ? `release ${field}` : `${field}=${value}`));
  return stepwise(`correct ${edits[0]?.sku} ${fields}`, edits, ticksBetween, makeEdit);
}

export async function setSource(
  catalog: Catalog,
  source: string,
  standing: { rank: number } | { kind: SourceKind },
  testimony: Testimony,
): Promise<void> {
  const call = testimony.newSetting(source, standing);
  testimony.settings.push(call);
  await catalog.setSource(source, standing).catch((error) => {
    const isRemoved = codeOf(error) === 'CONTENTION' && testimony.removals.some((one) => one.source === source);
    if (!isRemoved) throw error;
  });
  call.isDone = true;
}

/** A source that is not found must have nothing left either, so that counts as done. */
export async function removeSource(catalog: Catalog, source: string, testimony: Testimony): Promise<void> {
  const feeds = (await catalog.feeds({ source })).map(({ feed }) => feed);
  const call = { ...testimony.newSetting(source, { rank: 0, kind: null }), feeds };
  testimony.removals.push(call);
  await catalog.removeSource(source).catch((error) => {
    if (codeOf(error) !== 'NOT_FOUND') throw error;
  });
  call.isDone = true;
}

export async function makeEdit(catalog: Catalog, edit: Edit, testimony: Testimony): Promise<void> {
  const { sku, field, value } = edit;
  const call: Testimony['edits'][number] = { ...edit, told: 'unknown' };
  const why = String(testimony.edits.push(call) - 1);
  try {
    const options = value === null ? { release: true, field } : { set: { [field]: value }, why };
    const { corrections } = await catalog.correct(sku, options);
    call.currency ??= corrections.find((made) => made.why === why)?.currency;
    call.told = 'done';
  } catch (error) {
    if (codeOf(error) !== 'NOT_FOUND' && !/only its links/.test(`${error}`)) throw error;
    // A release that finds nothing leaves nothing.
    call.told = value === null ? 'done' : 'refused';
  }
}

function stepwise<Step>(
  name: string,
  steps: readonly Step[],
  ticksBetween: number,
  take: (catalog: Catalog, step: Step, testimony: Testimony) => Promise<void>,
): Job {
  let done = 0;
  return {
    name,
    async run({ store, testimony, sleep }) {
      const catalog = await catalogOn(store);
      await catalog.create();
      for (const step of steps.slice(done)) {
        if (done > 0) await sleep(ticksBetween);
        await take(catalog, step, testimony);
        done++;
      }
    },
  };
}
