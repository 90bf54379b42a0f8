import type { Details, FamilyLink, FamilyMember } from '../../index.ts';
import { Lanes } from './lanes.ts';
import { describeTerms } from './link-terms.ts';
import { countOf, formatStock, listOf } from './phrases.ts';
import { table } from './table.ts';

const MOST_MEMBERS = 25;
const MOST_NEIGHBOURS = 6;

type Neighbours = Map<string, string[]>;

interface DrawnRow {
  graph: string;
  member?: FamilyMember;
  notes?: string[];
}

/** Draws links downwards, as `git log --graph` draws commits. Of a large family, only the part around `asked`. */
export function drawFamily({ members, links }: Details['family'], asked: string): string[] {
  const successors = neighbours(links, 'old', 'new');
  const predecessors = neighbours(links, 'new', 'old');
  const near = members.length <= MOST_MEMBERS ? null : nearest(asked, [successors, predecessors]);
  const drawn = members.filter(({ sku }) => near?.has(sku) ?? true);
  const positions = new Map(drawn.map(({ sku }, position) => [sku, position]));
  const notDrawn = (skus: string[] = []): string[] => skus.filter((sku) => !positions.has(sku));

  const lanes = new Lanes();
  const rows = drawn.flatMap((member, position): DrawnRow[] => {
    const next = successors.get(member.sku) ?? [];
    const below = next.filter((sku) => (positions.get(sku) ?? position) > position);
    const above = next.filter((sku) => (positions.get(sku) ?? position) < position);
    const [graph, linksDown] = lanes.draw(member.sku, member.state === 'mentioned' ? '○' : '●', below);
    const notes = [
      ...(member.sku === asked ? ['◀ this one'] : []),
      ...describeTerms(links.filter(({ old }) => old === member.sku)),
      ...(above.length > 0 ? [`loops back to ${listOf(above, 'and')}`] : []),
      ...leftOut(notDrawn(predecessors.get(member.sku)), 'predecessor'),
      ...leftOut(notDrawn(next), 'successor'),
    ];
    return [{ graph, member, notes }, { graph: linksDown }];
  });

  const lines = table(rows.slice(0, -1), [
    { cell: ({ graph }) => graph },
    { cell: ({ member }) => member?.sku ?? null },
    { cell: ({ member }) => member?.state ?? null },
    { cell: ({ member }) => member?.name ?? null, maxWidth: 40 },
    { cell: ({ member }) => formatStock(member?.stock ?? {}), maxWidth: 40 },
    { cell: ({ notes }) => notes?.join('; ') ?? null },
  ]);
  const hidden = members.length - drawn.length;
  return hidden === 0 ? lines : [...lines, '', `… and ${countOf(hidden, 'more member')}; --json lists all.`];
}

function leftOut(skus: string[], noun: string): string[] {
  return skus.length === 0 ? [] : [`${countOf(skus.length, noun)} not drawn`];
}

function neighbours(links: FamilyLink[], from: 'old' | 'new', to: 'old' | 'new'): Neighbours {
  const found: Neighbours = new Map();
  for (const link of links) {
    const known = found.get(link[from]);
    if (known) known.push(link[to]);
    else found.set(link[from], [link[to]]);
  }
  return found;
}

/** Breadth first, and only a few neighbours of each member, so that a hub does not crowd out what follows it. */
function nearest(start: string, directions: Neighbours[]): Set<string> {
  const reached = new Set([start]);
  for (const sku of reached) {
    for (const neighbour of directions.flatMap((direction) => direction.get(sku)?.slice(0, MOST_NEIGHBOURS) ?? [])) {
      if (reached.size === MOST_MEMBERS) return reached;
      reached.add(neighbour);
    }
  }
  return reached;
}
