import type { Details, FamilyLink, FamilyMember } from '../../index.ts';
import { plainText, STATE_NAMES, times } from '../../wording/answers.ts';
import { nearestMembers, remarksOnLink } from '../../wording/family.ts';
import { countOf, formatStock, listOf } from '../../wording/values.ts';
import { Lanes } from './lanes.ts';
import { table } from './table.ts';

const MOST = { members: 25, neighbours: 6 };

interface DrawnRow {
  graph: string;
  member?: FamilyMember;
  notes?: string[];
}

/** Draws links downwards, as `git log --graph` draws commits. Of a large family, only the part around `asked`. */
export function drawFamily({ members, links, isPartial }: Details['family'], asked: string): string[] {
  const near = members.length <= MOST.members ? null : nearestMembers(asked, links, MOST);
  const drawn = members.filter(({ sku }) => near?.has(sku) ?? true);
  const positions = new Map(drawn.map(({ sku }, position) => [sku, position]));
  const notDrawn = (skus: string[]): string[] => skus.filter((sku) => !positions.has(sku));

  const lanes = new Lanes();
  const rows = drawn.flatMap((member, position): DrawnRow[] => {
    const own = links.filter(({ old }) => old === member.sku);
    const next = own.map((link) => link.new);
    const earlier = links.filter((link) => link.new === member.sku).map(({ old }) => old);
    const below = next.filter((sku) => (positions.get(sku) ?? position) > position);
    const above = next.filter((sku) => (positions.get(sku) ?? position) < position);
    const [graph, linksDown] = lanes.draw(member.sku, member.state === 'mentioned' ? '○' : '●', below);
    const notes = [
      ...(member.sku === asked ? ['◀ this one'] : []),
      ...describeTerms(own),
      ...(above.length > 0 ? [`loops back to ${listOf(above, 'and')}`] : []),
      ...leftOut(notDrawn(earlier), 'predecessor'),
      ...leftOut(notDrawn(next), 'successor'),
    ];
    return [{ graph, member, notes }, { graph: linksDown }];
  });

  const lines = table(rows.slice(0, -1), [
    { cell: ({ graph }) => graph },
    { cell: ({ member }) => member?.sku ?? null },
    { cell: ({ member }) => (member ? STATE_NAMES[member.state] : null) },
    { cell: ({ member }) => member?.name ?? null, maxWidth: 40 },
    { cell: ({ member }) => formatStock(member?.stock ?? {}), maxWidth: 40 },
    { cell: ({ notes }) => notes?.join('; ') ?? null },
  ]);
  const hidden = members.length - drawn.length;
  if (isPartial) return [...lines, '', `… and over ${countOf(hidden, 'more member')}; --json lists the nearest.`];
  return hidden === 0 ? lines : [...lines, '', `… and ${countOf(hidden, 'more member')}; --json lists all.`];
}

function leftOut(skus: string[], noun: string): string[] {
  return skus.length === 0 ? [] : [`${countOf(skus.length, noun)} not drawn`];
}

/** One part's links in words, such as "kit of 2 × B and C (since 2026-03-01)". Nothing where the drawing says it all. */
function describeTerms(links: readonly FamilyLink[]): string[] {
  const isPlain = ({ quantity, kind, twoWay, from, until }: FamilyLink): boolean =>
    quantity === 1 && kind === 'or' && !twoWay && from === null && until === null;
  if (links.every(isPlain)) return [];
  const kit = links.filter(({ kind }) => kind === 'and').map(describeEnd);
  const alternatives = links.filter(({ kind }) => kind === 'or').map(describeEnd);
  return [`→ ${listOf([...(kit.length > 0 ? [`kit of ${listOf(kit, 'and')}`] : []), ...alternatives], 'or')}`];
}

export function describeUpcoming(link: FamilyLink): string {
  const end = describeEnd({ ...link, from: null });
  return `From ${link.from}, ${link.old} is replaced by ${end}${link.kind === 'and' ? ', as part of a kit' : ''}.`;
}

function describeEnd(link: FamilyLink): string {
  const remarks = remarksOnLink(link);
  return plainText(times(link.quantity, link.new)) + (remarks.length > 0 ? ` (${remarks.join(', ')})` : '');
}
