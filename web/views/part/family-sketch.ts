/** What to draw of a family: all of a small one, and of any other the way to the replacement, folded. */
import type { Details, FamilyLink } from '../../api.ts';
import { countOf, formatNumber, nearestMembers } from '../../format.ts';

/** A part, or a fold that stands for several. */
export type Stop = string | { fold: string };

export interface Step {
  from: Stop;
  to: Stop;
  link?: FamilyLink | undefined;
}

const MOST_WHOLE = { members: 12, links: 20 };
const LONGEST_UNFOLDED = 2;

/** The fullest first. The last is a single line of stops, which fits any screen. */
export function* sketchesOf(details: Details): Iterable<Step[]> {
  const links = [...details.family.links, ...details.family.upcoming];
  const tooMany = MOST_WHOLE.members + 1;
  const near = nearestMembers(details.sku, links, { members: tooMany, neighbours: tooMany });
  const among = links.filter((link) => near.has(link.old) && near.has(link.new));
  if (near.size < tooMany && among.length <= MOST_WHOLE.links) yield among.map(stepOf);
  for (const mostEnds of [4, 2, 1]) yield waysOf(details, mostEnds);
}

function stepOf(link: FamilyLink): Step {
  return { from: link.old, to: link.new, link };
}

function waysOf(details: Details, mostEnds: number): Step[] {
  const { sku, family } = details;
  const cameBy = walk(sku, family.links, 'old', 'new');
  const allEnds = endsOf(details, cameBy);
  const ends = allEnds.slice(0, mostEnds);
  // A part that has more successors than are drawn must not vanish in a fold, since it carries their count.
  const kits = ends.flatMap((end) => (cameBy.get(end)?.kind === 'and' ? (cameBy.get(end)?.old ?? []) : []));
  const steps = [...new Set([...ends, ...kits, ...forksBefore(allEnds.slice(0, mostEnds + 1), cameBy)])]
    .filter((stop) => stop !== sku)
    .flatMap((stop, _, stops) => stepsTo(stop, stops, cameBy, details));
  const upcoming = family.upcoming.filter(({ old }) => old === (ends[0] ?? sku));
  const older = [...walk(sku, family.links, 'new', 'old').keys()].filter((one) => !cameBy.has(one));
  return [
    ...(older.length > 0 ? [{ from: { fold: countOf(older.length, 'older number') }, to: sku }] : []),
    ...steps,
    ...undrawnSuccessors(steps, family.links),
    ...(upcoming.length <= mostEnds ? upcoming.map(stepOf) : []),
  ];
}

/** Without these, a kit of ten would look like a kit of two. */
function undrawnSuccessors(steps: readonly Step[], links: readonly FamilyLink[]): Step[] {
  const drawn = new Set(steps.flatMap(({ from, to, link }) => [from, to, link?.new]));
  return [...new Set(steps.map(({ from }) => from))].flatMap((from) => {
    const count = links.filter((link) => link.old === from && !drawn.has(link.new)).length;
    return count === 0 ? [] : { from, to: { fold: `+ ${formatNumber(count)} more` } };
  });
}

type CameBy = Map<string, FamilyLink>;

/** Each part that the links lead to, nearest first, with the last link of the shortest way to it. */
function walk(start: string, links: readonly FamilyLink[], from: 'old' | 'new', to: 'old' | 'new'): CameBy {
  const leaving = new Map<string, FamilyLink[]>(links.map((link) => [link[from], []]));
  for (const link of links) leaving.get(link[from])?.push(link);
  const cameBy: CameBy = new Map();
  const reached = new Set([start]);
  for (const sku of reached) {
    for (const link of leaving.get(sku) ?? []) {
      if (!reached.has(link[to])) cameBy.set(link[to], link);
      reached.add(link[to]);
    }
  }
  return cameBy;
}

/** The current parts, those in stock first. Without any, the farthest that the links lead to. */
function endsOf({ sku, current, available }: Details, cameBy: CameBy): string[] {
  const stocked = new Set(available.map((line) => line.sku));
  const ends = current.filter((one) => one !== sku).sort((a, b) => Number(stocked.has(b)) - Number(stocked.has(a)));
  const passed = new Set([...cameBy.values()].map(({ old }) => old));
  return ends.length > 0 ? ends : [...cameBy.keys()].filter((one) => !passed.has(one));
}

function forksBefore(ends: readonly string[], cameBy: CameBy): string[] {
  const passed = new Set<string>();
  return ends.flatMap((end) => {
    for (let stop: string | undefined = end; stop !== undefined; stop = cameBy.get(stop)?.old) {
      if (passed.has(stop)) return stop;
      passed.add(stop);
    }
    return [];
  });
}

/** From the stop before it. */
function stepsTo(stop: string, stops: readonly string[], cameBy: CameBy, { sku, via }: Details): Step[] {
  const links: FamilyLink[] = [];
  for (let link = cameBy.get(stop); link; link = stops.includes(link.old) ? undefined : cameBy.get(link.old)) {
    links.push(link);
  }
  const [last, first] = [links[0], links.at(-1)];
  if (first && links.length - 1 <= LONGEST_UNFOLDED) return links.reverse().map(stepOf);
  // A chain may be longer than a family's list of links.
  const fold = { fold: `${countOf(first ? links.length - 1 : via.length, 'number')} between` };
  return [
    { from: first?.old ?? sku, to: fold, link: first },
    { from: fold, to: stop, link: last },
  ];
}
