import type { FamilyLink } from '../../index.ts';
import { formatNumber, listOf } from './phrases.ts';

export function times(quantity: number, sku: string): string {
  return quantity === 1 ? sku : `${formatNumber(quantity)} × ${sku}`;
}

/** One part's links in words, such as "kit of 2 × B and C (since 2026-03-01)". Nothing where the drawing says it all. */
export function describeTerms(links: readonly FamilyLink[]): string[] {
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

function describeEnd({ new: sku, quantity, twoWay, from, until }: FamilyLink): string {
  const remarks = [twoWay && 'two-way', from && `since ${from}`, until && `until ${until}`].filter(Boolean);
  return times(quantity, sku) + (remarks.length > 0 ? ` (${remarks.join(', ')})` : '');
}
