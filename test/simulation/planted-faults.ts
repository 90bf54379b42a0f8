// Each fault takes one safeguard out of a bundled copy of the library.

const CAST = 'src/catalog/tasks/input-runs.ts';
const PLAN = 'src/catalog/tasks/write-plan.ts';
const APPLY = 'src/catalog/tasks/complete-task.ts';
const WRONG_CATALOG = 'The catalog against the replay';
const WRONG_MIRROR = 'The mirror against the export';

/** Few seeds show this one in a value, so a scenario is aimed at it. */
export const PREVIOUS_NIGHT_NOT_FIRST = {
  file: CAST,
  find: 'previous ? [previous, ...newerHeads] : newerHeads',
  put: 'newerHeads',
};

/** Few seeds show these, so each names one of the aimed races. */
export const AIMED_FAULTS = [
  {
    name: 'a change of rank that does not merge the heads',
    patch: { file: 'src/catalog/journal/source-changes.ts', find: 'change.heads()', put: '[]' },
    race: 'rankAndBack',
  },
  {
    name: 'a change of rank that does not wait for earlier tasks',
    patch: { file: APPLY, find: "record.act?.kind === 'rank' ||", put: '' },
    race: 'rankBesideImport',
  },
  {
    name: 'a stock rival that is skipped',
    patch: { file: PLAN, find: 'findTags(hasRivals ?', put: 'findTags(false ?' },
    race: 'soldOut',
  },
  {
    name: 'a night that looks for its stock rivals before earlier stock is written',
    patch: { file: APPLY, find: '|| (skips && record.columns.stock && columns.stock)', put: '' },
    race: 'soldOut',
  },
  {
    name: "a late feed that ignores other sources' silences",
    patch: { file: PLAN, find: 'silences: isNamed ?', put: 'silences: false ?' },
    race: 'soldOut',
  },
  {
    name: 'a removal that forgets the expired feeds',
    patch: { file: CAST, find: 'base: act.base', put: 'base: null' },
    race: 'removalAfterExpiry',
  },
] as const;

/** The search begins at `firstSeed`, which only saves time: it goes on where that seed no longer catches the fault. */
export const PLANTED_FAULTS = [
  {
    name: 'a follower that does not look again at open steps',
    patch: { file: 'src/catalog/changes/checkpoints.ts', find: 'digests.get(step) === digest', put: 'true' },
    symptom: WRONG_MIRROR,
    firstSeed: 2,
  },
  {
    name: 'a change in a chain that brings no predecessor',
    patch: { file: 'src/catalog/changes/batches.ts', find: 'tags.filter(isOfChain)', put: '[]' },
    symptom: WRONG_MIRROR,
    firstSeed: 32,
  },
  {
    name: 'a row that is skipped whatever the feeds between say',
    patch: { file: CAST, find: '[...feeds, ...(await openBases(store, sources))]', put: '[]' },
    symptom: WRONG_CATALOG,
    firstSeed: 30,
  },
  {
    name: 'a late feed that ignores the newer heads',
    patch: { file: CAST, find: 'heads.map(live)', put: '[]' },
    symptom: WRONG_CATALOG,
    firstSeed: 25,
  },
  {
    name: 'an undo that leaves no rebuilt mark',
    patch: {
      file: 'src/catalog/tasks/item-update.ts',
      find: 'emptyContribution(origin.source, step)',
      put: 'emptyContribution(origin.source)',
    },
    symptom: WRONG_CATALOG,
    firstSeed: 48,
  },
  {
    name: 'an unfinished undo that is not finished first',
    patch: { file: APPLY, find: 'other.rebuilds ||', put: '' },
    symptom: WRONG_CATALOG,
    firstSeed: 256,
  },
  {
    name: 'an undo that forgets the expired feeds',
    patch: { file: CAST, find: 'openBases(store, [await view.source(record.source)])', put: '[]' },
    symptom: WRONG_CATALOG,
    firstSeed: 110,
  },
  {
    name: 'a `show` that believes the stamps of skipped rows',
    patch: {
      file: 'src/catalog/read/provenance.ts',
      find: 'await withTrueStamps(services, view, [item])',
      put: '[item]',
    },
    symptom: 'The provenance',
    firstSeed: 10,
  },
  {
    name: 'an expiry that leaves what dead writers left',
    patch: { file: 'src/catalog/tasks/expiry.ts', find: 'await removeLeftovers(store, inUse);', put: '' },
    symptom: 'pages remain',
    firstSeed: 2,
  },
  {
    name: 'a write that goes over whatever is there by now',
    patch: {
      file: 'test/simulation/scheduled-store.ts',
      find: 'apply: () => store.put(piece)',
      put: `apply: async () => {
        const held = await store.get(keys);
        return store.put(piece.map(({ item, text }) => {
          const previous = held.find(({ key }) => key === item.key) ?? null;
          return { item: { ...item, id: item.id && (previous?.id ?? item.id), revision: (previous?.revision ?? 0) + 1 }, text, previous };
        }));
      }`,
    },
    symptom: WRONG_CATALOG,
    firstSeed: 46,
  },
  {
    name: 'an archive that keeps an outdated copy',
    patch: {
      file: 'src/catalog/archive/archive.ts',
      find: 'store.putCopies(',
      put: `(async (copies) => {
        const held = await store.getCopies(copies.map(({ key }) => key));
        const firstOf = (copy) => held.find(({ key }) => key === copy.key) ?? copy;
        await store.putCopies(copies.map((copy) => ({ ...copy, text: firstOf(copy).text })));
      })(`,
    },
    symptom: 'against the replay',
    firstSeed: 134,
  },
  unconfirmedBlock("products' ids", 'partline.products', 'have had the id', 231),
  unconfirmedBlock('drawn ids', 'orders', 'drawn twice', 23),
];

function unconfirmedBlock(ids: string, sequence: string, symptom: string, firstSeed: number) {
  const find = '? { next, end } : LOST';
  const patch = { file: 'src/ids/block-allocator.ts', find, put: `|| this.#name === '${sequence}' ${find}` };
  return { name: `${ids} from a block that is not confirmed`, patch, symptom, firstSeed };
}
