/** Setting fields by hand, releasing them, and listing them. Each item changes in one write, which needs no task. */
import { correctionRow, fieldNamed } from '../../feeds/correction-row.ts';
import { invalidOption, PartlineError, throwIfAborted } from '../../model/errors.ts';
import { isDormant, revived, undescribed } from '../../model/items/archiving.ts';
import { corrected, correctionsOf, type Occasion, released, SUCCESSOR } from '../../model/items/corrections.ts';
import { type Item, itemOn, withFacts } from '../../model/items/item.ts';
import { type Key, keyOf } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { Chains, nextOf } from '../../model/links/chains.ts';
import { reachable } from '../../model/links/frontier.ts';
import { isProduct, type Node } from '../../model/links/link-graph.ts';
import { batchesOf } from '../../model/lists.ts';
import { lengthOf } from '../../model/merging/merge.ts';
import { entriesOf, outgrown } from '../../model/rows/entry.ts';
import { type Row, TERMS } from '../../model/rows/row.ts';
import type { CorrectionReport, CorrectionSummary, CorrectOptions, Resolution } from '../../model/schemas/index.ts';
import { beginningWith, CORRECTED, keyIn } from '../../model/search/tags.ts';
import { checkName, isStorable, shortened } from '../../model/text.ts';
import { dayAt } from '../../model/time.ts';
import { formatCorrected } from '../../wording/corrections.ts';
import { formatSigned } from '../../wording/values.ts';
import { readItems } from '../item-writer.ts';
import { isPossibleSku } from '../read/identify.ts';
import { loopsAmong, resolveAll } from '../read/resolve.ts';
import type { Services } from '../services.ts';
import { editItems } from '../tasks/edit-items.ts';

const ITEMS_AT_ONCE = 500;

/** What to make of each item. */
type Edits = Map<Key, (item: Item) => Item>;

export async function correct(services: Services, given: string, options: CorrectOptions): Promise<CorrectionReport> {
  const why = reasonIn(options);
  const [resolution] = (await resolveAll(services, [{ sku: given }], { signal: options.signal })) as [Resolution];
  const at = new Date().toISOString();
  const occasion = {
    source: options.source === undefined ? undefined : keyOf(checkName('source', options.source)),
    why,
    by: options.by,
    at,
  };
  const edits = options.release
    ? await releasing(services, resolution, options, occasion)
    : correcting(resolution, options, occasion);
  throwIfAborted(options.signal);
  return reportOn(
    services,
    resolution.sku,
    await (options.dryRun ? rehearse(services, edits) : write(services, edits, at)),
  );
}

function reasonIn({ set = {}, links, why, release, field, madeAt }: CorrectOptions): string | null {
  if ((Object.keys(set).length > 0 || links !== undefined) === Boolean(release)) {
    throw invalidOption('set', 'Give either `set` with field=value, or `release`.');
  }
  if (field !== undefined && !release)
    throw invalidOption('field', '`field` says what to release, so it needs `release`.');
  if (madeAt !== undefined && field === undefined)
    throw invalidOption('madeAt', '`madeAt` is the time of one correction, so it needs `field`.');
  const reason = why?.trim() || null;
  if (reason === null && !release) throw invalidOption('why', 'A correction needs a reason; give `why`.');
  if (reason === null || (reason.length <= LIMITS.reasonLength && isStorable(reason))) return reason;
  throw invalidOption('why', `\`why\` is plain text of up to ${LIMITS.reasonLength} characters.`);
}

function correcting(resolution: Resolution, options: CorrectOptions, occasion: Occasion): Edits {
  const { sku, state } = resolution;
  if (state === 'unknown') throw unknownNumber(resolution);
  const row = correctionRow(sku, options);
  if (state === 'mentioned' && (row.attributes || Object.keys(row.fields).length > 0)) {
    throw invalidOption('set', `No source has a row for ${sku}, so only its links can be corrected.`);
  }
  requireRightOwner(resolution, row, occasion.source);
  const entries = entriesOf(row, { full: false, copiesChains: false, attributeSlots: () => [] });
  return new Map(
    [...entries].map(([key, entry]) => [key, (item) => corrected(item, { spelling: sku, ...entry }, occasion)]),
  );
}

/** Terms belong to an offer, and links to the product. */
function requireRightOwner({ sku, product }: Resolution, { fields, links }: Row, source: Key | undefined): void {
  const term = TERMS.find((one) => one in fields);
  if (source === undefined) {
    if (term) throw invalidOption('source', `The ${term} is that of one source's offer; give \`source\`.`);
    return;
  }
  if (links.length > 0) throw invalidOption('source', 'An offer has no successor of its own; leave out `source`.');
  const offering = product?.offers.map((offer) => offer.source) ?? [];
  if (offering.includes(source)) return;
  const hint = offering.length > 0 ? `; it has offers of ${offering.join(', ')}` : '';
  throw new PartlineError('NOT_FOUND', `${sku} has no offer of ${JSON.stringify(source)}${hint}.`);
}

async function releasing(
  { store }: Services,
  resolution: Resolution,
  { field: given, madeAt }: CorrectOptions,
  occasion: Occasion,
): Promise<Edits> {
  const field = given === undefined ? undefined : fieldNamed(given, 'field');
  // A number whose only link was corrected to "none" resolves as unknown, but that correction can still be released.
  const [item] = isPossibleSku(resolution.sku) ? await store.get([keyOf(resolution.sku)]) : [];
  // The time is compared in the item that is written, so that a correction which lands meanwhile is safe too.
  const release = (held: Item): Item => {
    if (field && madeAt !== undefined) requireMadeAt(held, field, occasion.source, madeAt);
    return released(held, field, occasion);
  };
  if (item && released(item, field, occasion) !== item) return new Map([[item.key, release]]);
  if (resolution.state === 'unknown') throw unknownNumber(resolution);
  throw new PartlineError(
    'NOT_FOUND',
    `${resolution.sku} has no correction${field ? ` of its ${field}` : ''} to release.`,
  );
}

function requireMadeAt(item: Item, field: string, source: Key | undefined, madeAt: string): void {
  const now = correctionsOf(item).find((one) => one.source === source && keyOf(one.field) === keyOf(field));
  if (now?.at === madeAt) return;
  const since = now ? `corrected again, to ${formatCorrected(now)} on ${formatSigned(now.at, now.by)}` : 'released';
  throw new PartlineError(
    'NOT_FOUND',
    `Nothing was released: the ${field} of ${item.view.sku} has since been ${since}.`,
  );
}

function unknownNumber({ sku, suggestions }: Resolution): PartlineError {
  const hint = suggestions.length > 0 ? `; did you mean ${suggestions.join(' or ')}?` : '.';
  return new PartlineError(
    'NOT_FOUND',
    `The number ${JSON.stringify(shortened(sku, LIMITS.skuLength))} is unknown${hint}`,
  );
}

/** Gives the items as `write` would leave them. */
async function rehearse({ store, archive }: Services, edits: Edits): Promise<Item[]> {
  const stored = await readItems(store, [...edits.keys()]);
  const whole = await archive.complete(stored);
  return stored.flatMap((item) => {
    const before = itemOn(whole.get(item.key) ?? item, dayAt(undefined));
    const after = edits.get(item.key)?.(before) ?? before;
    return after === before ? [] : after;
  });
}

/** Gives the items that it changed, archived ones with their descriptions. */
async function write(services: Services, edits: Edits, at: string): Promise<Item[]> {
  const written = new Map<Key, Item>();
  await editItems(services, [...edits.keys()], async (stored) => {
    const whole = await services.archive.complete(stored);
    return stored.map((item) => {
      const before = itemOn(whole.get(item.key) ?? item, dayAt(undefined));
      // An earlier try may have landed although it was reported as lost. Its edit then has this call's time.
      const after =
        written.has(item.key) && before.facts.edits?.at(-1)?.at === at ? before : edits.get(item.key)?.(before);
      if (after && (after !== before || written.has(item.key))) written.set(item.key, after);
      if (!after || after === before) return item;
      if (lengthOf(after.facts) > Math.max(LIMITS.itemLength, lengthOf(before.facts))) {
        throw new PartlineError('LIMIT_EXCEEDED', `${outgrown(after.view.sku ?? item.key)}.`);
      }
      if (!after.view.isArchived) return after;
      return isDormant(after) ? withFacts(after, undescribed(after.facts)) : revived(after);
    });
  });
  return [...written.values()];
}

async function reportOn({ store }: Services, sku: string, items: readonly Item[]): Promise<CorrectionReport> {
  const changes = items.flatMap(({ key, view, facts }) =>
    (facts.edits?.at(-1)?.changes ?? []).map((change) => ({ sku: view.sku ?? key, ...change })),
  );
  const relinked = items.filter(({ facts }) =>
    facts.edits?.at(-1)?.changes.some(({ field }) => field === 'successors'),
  );
  const successors = relinked.flatMap(({ view }) => view.links.map(({ key }) => key));
  // The edited items come first, and so count in place of the stored ones, which a dry run has not changed.
  const chains = new Chains([...items, ...(await store.follow(successors, 'forward'))], dayAt(undefined));
  const nodes = relinked.flatMap(({ key }) => chains.node(key) ?? []);
  const isCorrected = ({ item }: Node): boolean =>
    item?.facts.corrections?.some(({ field }) => field === SUCCESSOR) === true;
  return {
    sku,
    changes,
    corrections: items.flatMap(correctionsOf),
    loops: loopsAmong(chains, reachable(nodes, nextOf)),
    notCarried: nodes.filter(isCorrected).flatMap((node) =>
      chains.spell(
        node.next.filter((next) => !isProduct(next)),
        node,
      ),
    ),
    collides: items.some(({ view }) => view.collision.length > 0),
  };
}

/** By SKU, and then by field. */
export async function* listCorrections(
  { store, archive }: Services,
  signal?: AbortSignal,
): AsyncIterable<CorrectionSummary> {
  const keys = (await store.findTags([beginningWith(CORRECTED)])).flat().map(keyIn);
  for (const some of batchesOf(keys, ITEMS_AT_ONCE)) {
    throwIfAborted(signal);
    const items = await readItems(store, some);
    const whole = await archive.complete(items);
    for (const item of items) yield* correctionsOf(whole.get(item.key) ?? item);
  }
}
