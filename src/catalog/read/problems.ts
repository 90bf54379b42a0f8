import { effectiveSourcesOf } from '../../model/items/effective-sources.ts';
import { type Item, stateOf } from '../../model/items/item.ts';
import { offersOf } from '../../model/items/offers.ts';
import { byKey, compareKeys, type Key, keyOf } from '../../model/keys.ts';
import { isProduct } from '../../model/links/link-graph.ts';
import { linksBySourceOn, statedLinkOf, timelineOf } from '../../model/links/links.ts';
import type { Day } from '../../model/rows/row.ts';
import type { Problem } from '../../model/schemas/index.ts';
import type { Store } from '../../stores/store.ts';
import { Twins } from './twins.ts';
import { type Visit, walk } from './walk.ts';

/** When this many parts share one successor, that successor is often a placeholder that was read as a part number. */
const HUB_SIZE = 50;
const NAMES_IN_MESSAGE = 10;

/** Gives the problems in key order. Hubs come last, since they are known only once every link has been counted. */
export async function* problems(store: Store, day: Day, signal: AbortSignal | undefined): AsyncIterable<Problem> {
  const replaced = new Map<Key, number>();
  const hubs = new Map<Key, string>();
  const twins = new Twins(store);
  for await (const visits of walk(store, day, signal)) {
    const ofTwins = await twins.problemsIn(visits.map(({ item }) => item));
    for (const visit of visits) {
      yield* problemsOf(visit, day).concat(ofTwins.get(visit.item) ?? []);
      for (const next of visit.node.next) {
        const count = (replaced.get(next.key) ?? 0) + 1;
        replaced.set(next.key, count);
        if (count === HUB_SIZE) hubs.set(next.key, visit.chains.spellingOf(next, visit.node));
      }
    }
  }
  for (const [key, sku] of [...hubs].sort(([a], [b]) => compareKeys(a, b))) {
    yield { kind: 'hub', sku, related: [], message: `${sku} replaces ${replaced.get(key)} parts` };
  }
}

function problemsOf({ item, node, chains }: Visit, day: Day): Problem[] {
  const found: Problem[] = [];
  const sku = chains.spellingOf(node);
  const { members } = node.group;
  // A loop is reported once, at its first key.
  if (members.length > 1 && members.every(({ key }) => compareKeys(key, node.key) >= 0)) {
    const loop = chains.spell(members.toSorted(byKey), node);
    found.push({
      kind: 'loop',
      sku,
      related: loop.slice(1),
      message: `${shortList(loop)} replace each other in a loop`,
    });
  }
  const isDeadEnd =
    stateOf(item) === 'discontinued' && !chains.hasCurrent(node) && chains.successors(node).length === 0;
  if (isDeadEnd && !isConfirmedEnd(item)) {
    found.push({ kind: 'dead-end', sku, related: [], message: `${sku} is discontinued and has no replacement` });
  }
  for (const missing of chains.spell(
    node.next.filter((next) => !isProduct(next)),
    node,
  )) {
    const message = `${sku} is replaced by ${missing}, which is not in the catalog`;
    found.push({ kind: 'missing-successor', sku, related: [missing], message });
  }
  if (new Set(node.links.map(({ kind }) => kind)).size > 1) {
    const message = `the links of ${sku} mix "and" with "or"; plans take the "and" links as one kit, and each other as an alternative`;
    found.push({ kind: 'mixed-kinds', sku, related: chains.spell(node.next, node), message });
  }
  if (item.view.collision.length > 0) return found.concat(collisionOf(sku, item));
  return item.facts.contributions.length > 1 ? found.concat(disagreementOn(sku, item, day)) : found;
}

/** A person has corrected its successor to "(none)". */
function isConfirmedEnd({ facts }: Item): boolean {
  const byHand = facts.corrections?.flatMap(({ links }) => links) ?? [];
  return byHand.length > 0 && byHand.every(({ to }) => to === null);
}

function collisionOf(sku: string, item: Item): Problem {
  const offers = offersOf(item).filter(({ source }) => item.view.collision.includes(source));
  const parts = offers.map(({ source, brand, name }) => `${source} has ${[brand, name].join(' ').trim()}`);
  const message = `${sku} stands for different parts: ${parts.join('; ')}. Correct its brand, or import one source with a prefix`;
  return { kind: 'collision', sku, related: [], message };
}

function disagreementOn(sku: string, { facts }: Item, day: Day): Problem[] {
  const { contributions } = effectiveSourcesOf(facts);
  const all = linksBySourceOn(contributions, day);
  // A higher rank settles the matter, and a correction outranks every source.
  const stated = all
    .filter(({ rank }) => rank === all[0]?.rank)
    .map(({ source, links }) => ({ source, successors: distinct(links.flatMap(({ to }) => to || [])) }));
  if (new Set(stated.map(({ successors }) => successors.map(keyOf).join('\n'))).size < 2) return [];
  const said = stated.map(({ source, successors }) => `${source} says ${shortList(successors) || 'nothing does'}`);
  const message = `sources disagree on what replaces ${sku}: ${said.join('; ')}. The first counts`;
  const choices = stated.map(({ source }) => ({
    source,
    links: timelineOf(contributions.filter((one) => one.source === source))
      .filter(({ until }) => until === null || until >= day)
      .map(statedLinkOf),
  }));
  const related = distinct(stated.flatMap(({ successors }) => successors));
  return [{ kind: 'disagreement', sku, related, message, choices }];
}

function distinct(skus: readonly string[]): string[] {
  return [...new Map(skus.toSorted().map((sku) => [keyOf(sku), sku]))]
    .sort(([a], [b]) => compareKeys(a, b))
    .map(([, sku]) => sku);
}

function shortList(skus: readonly string[]): string {
  const more = skus.length - NAMES_IN_MESSAGE;
  return skus.slice(0, NAMES_IN_MESSAGE).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
