/** Where the members of a family, and the arrows between them, go. */
import { graphlib, layout } from '@dagrejs/dagre';
import type { Details, FamilyLink, FamilyMember } from '../../api.ts';
import { formatNumber, nearestMembers, remarksOnLink } from '../../format.ts';

export const BOX = { width: 176, height: 70 };
const MOST = { members: 30, neighbours: 8 };
const LABEL = { characterWidth: 6.6, lineHeight: 15, padding: 10 };

interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  sku: string;
  /** Missing for a part that only a link of the future joins to the family. */
  member: FamilyMember | undefined;
}

export interface Arrow extends Point {
  link: FamilyLink;
  isUpcoming: boolean;
  labels: string[];
  width: number;
  height: number;
  points: Point[];
}

export interface FamilyLayout {
  width: number;
  height: number;
  boxes: Box[];
  arrows: Arrow[];
  /** How many members are not drawn. */
  leftOut: number;
}

export function layOut({ sku, family }: Details, direction: 'LR' | 'TB'): FamilyLayout {
  const members = new Map(family.members.map((member) => [member.sku, member]));
  const links = [...family.links, ...family.upcoming];
  const drawn = nearestMembers(sku, links, MOST);
  const graph = new graphlib.Graph({ multigraph: true });
  graph.setGraph({ rankdir: direction, nodesep: 14, ranksep: 44, marginx: 6, marginy: 6 });
  // The library keeps ids as keys of plain objects, where a SKU such as "constructor" would not be safe.
  const ids = new Map([...drawn].map((one, at) => [one, `n${at}`]));
  for (const [one, id] of ids) graph.setNode(id, { ...BOX, sku: one, member: members.get(one) });
  for (const [at, link] of links.entries()) {
    const [from, to] = [ids.get(link.old), ids.get(link.new)];
    if (!from || !to) continue;
    const isUpcoming = at >= family.links.length;
    const labels = labelsOf(link, isUpcoming);
    const width = Math.max(0, ...labels.map(({ length }) => length * LABEL.characterWidth + LABEL.padding));
    graph.setEdge(
      from,
      to,
      { link, isUpcoming, labels, width, height: labels.length * LABEL.lineHeight, labelpos: 'c' },
      String(at),
    );
  }
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    boxes: graph.nodes().map((one) => graph.node(one) as unknown as Box),
    arrows: graph.edges().map((edge) => graph.edge(edge) as Arrow),
    leftOut: family.members.filter((member) => !drawn.has(member.sku)).length,
  };
}

function labelsOf(link: FamilyLink, isUpcoming: boolean): string[] {
  const count = `× ${formatNumber(link.quantity)}`;
  const terms = link.kind === 'and' ? [`kit ${count}`] : link.quantity > 1 ? [count] : [];
  return [...terms, ...remarksOnLink(link, isUpcoming)];
}
