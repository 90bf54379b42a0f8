import { Chains } from '../../model/chains.ts';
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
  const chains = isPossibleSku(sku) ? await loadFamily(store, key, day, signal) : new Chains([], day);
  const resolution = await resolveIn(services, chains, sku);
  const node = resolution.state === 'unknown' ? undefined : chains.node(key);
  return {
    ...resolution,
    family: node ? familyOf(chains, node, day) : { members: [], links: [], upcoming: [] },
    ...(node?.item
      ? await provenanceOf(services, await archive.completeOne(node.item), day)
      : { provenance: [], droppedBy: [] }),
  };
}
