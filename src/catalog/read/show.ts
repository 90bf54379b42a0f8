import { Chains } from '../../model/chains.ts';
import { correctionsOf } from '../../model/corrections.ts';
import { keyOf } from '../../model/keys.ts';
import type { Day } from '../../model/row.ts';
import type { Details } from '../../model/schemas/index.ts';
import type { Services } from '../services.ts';
import { familyOf, loadFamily } from './family.ts';
import { provenanceOf } from './provenance.ts';
import { resolveIn } from './resolve.ts';
import { isPossibleSku } from './suggestions.ts';

export async function show(services: Services, sku: string, day: Day, signal?: AbortSignal): Promise<Details> {
  const { store, archive } = services;
  const key = keyOf(sku);
  const { items, isPartial } = await loadFamily(store, isPossibleSku(sku) ? [key] : [], signal);
  const chains = new Chains(items, day);
  const resolution = await resolveIn(services, chains, { sku });
  const node = resolution.state === 'unknown' ? undefined : chains.node(key);
  const item = node?.item && (await archive.completeOne(node.item));
  return {
    ...resolution,
    family: node ? familyOf(chains, node, day, isPartial) : { members: [], links: [], upcoming: [] },
    ...(item ? await provenanceOf(services, item, day) : { provenance: [], droppedBy: [] }),
    corrections: item ? correctionsOf(item) : [],
  };
}
