/** What the command line's and the page's drawings of a family share. */
import type { FamilyLink } from '../model/schemas/index.ts';

export function remarksOnLink({ twoWay, from, until }: FamilyLink, isUpcoming = false): string[] {
  const remarks = [twoWay && 'two-way', from && `${isUpcoming ? 'from' : 'since'} ${from}`, until && `until ${until}`];
  return remarks.filter((remark): remark is string => Boolean(remark));
}

/** The members to draw, nearest first. Each adds only a few of its neighbours, so that a hub leaves room for others. */
export function nearestMembers(
  start: string,
  links: readonly FamilyLink[],
  most: { members: number; neighbours: number },
): Set<string> {
  const each = links.length < most.members ? links.length : most.neighbours;
  const reached = new Set([start]);
  for (const sku of reached) {
    const successors = links.filter((link) => link.old === sku).map((link) => link.new);
    const predecessors = links.filter((link) => link.new === sku).map((link) => link.old);
    for (const next of [...successors.slice(0, each), ...predecessors.slice(0, each)]) {
      if (reached.size < most.members) reached.add(next);
    }
  }
  return reached;
}
