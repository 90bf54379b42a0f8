import { correctionsOf } from '../../model/items/corrections.ts';
import { sellingOffersOf } from '../../model/items/offers.ts';
import { keyOf } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { Chains } from '../../model/links/chains.ts';
import type { Day } from '../../model/rows/row.ts';
import type { Details, Resolution } from '../../model/schemas/index.ts';
import type { Services } from '../services.ts';
import { familyOf, loadFamily } from './family.ts';
import { readerOn } from './past.ts';
import { provenanceOf } from './provenance.ts';
import { resolveAll } from './resolve.ts';

export async function show(services: Services, sku: string, day: Day, signal?: AbortSignal): Promise<Details> {
  const { archive } = services;
  const resolution = (await resolveAll(services, [{ sku }], { at: day, signal }))[0] as Resolution;
  const key = keyOf(resolution.sku);
  const { items, isPartial } = await loadFamily(
    readerOn(services, day, signal),
    resolution.state === 'unknown' ? [] : [key],
    signal,
  );
  const chains = new Chains(items, day);
  const node = chains.node(key);
  // The facts are today's, so they cannot say which feed or correction was behind a past value.
  const item = node?.item && !node.item.past && (await archive.completeOne(node.item));
  return {
    ...resolution,
    family: node ? familyOf(chains, node, day, isPartial) : { members: [], links: [], upcoming: [] },
    supplierStock: supplierStockOf(chains, resolution),
    ...(item ? await provenanceOf(services, item, day) : { provenance: [], droppedBy: [] }),
    corrections: item ? correctionsOf(item) : [],
  };
}

function supplierStockOf(chains: Chains, { sku, current, collision }: Resolution): Details['supplierStock'] {
  const parts = collision ? [] : new Set([sku, ...current.slice(0, LIMITS.replacementParts)]);
  return [...parts].flatMap((part) => {
    const item = chains.node(keyOf(part))?.item;
    return (item ? sellingOffersOf(item) : [])
      .filter(({ stock }) => Object.keys(stock).length > 0)
      .map(({ source, stock, lead_days = null }) => ({ sku: part, source, stock, lead_days }));
  });
}
