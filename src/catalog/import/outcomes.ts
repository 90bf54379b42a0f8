/** Works out what each row of a written batch did, by comparing what its SKUs showed before and after. */
import type { Change } from '../../model/changes.ts';
import { keyOf } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { sameLinks } from '../../model/links.ts';
import { sameView } from '../../model/view.ts';
import type { Entry, RowEdit } from './row-edit.ts';

/** Returns whether the SKU shows anything new. */
export function assignOutcomes(edit: RowEdit): boolean {
  const { before, after, entries, changes } = edit;
  for (const entry of edit.refused ?? []) {
    entry.rejection ??= `${after.view.sku ?? edit.key} would grow too large: the limits are ${LIMITS.itemLength} stored characters and ${LIMITS.successors} successors`;
  }
  if (before === after || sameView(before.view, after.view)) return false;

  const causes = entries.length === 1 ? entries : entriesThatChanged(edit);
  for (const entry of causes.length > 0 ? causes : entries.slice(0, 1)) {
    if (entry.outcome === 'unchanged') entry.outcome = 'updated';
  }
  if (after.view.isProduct && !before.view.isProduct) {
    (entries[changes.findIndex(({ statement }) => statement?.values.sku)] as Entry).outcome = 'created';
  }
  return true;
}

function entriesThatChanged({ before, after, entries, changes, differences }: RowEdit): Entry[] {
  const changing = new Set(differences?.filter(({ wins }) => wins).map(({ statement }) => statement));
  const linksChanged = !sameLinks(before.view.links, after.view.links);
  const known = new Set(before.view.links.map(({ key }) => key));
  const addsLink = ({ links }: Change): boolean =>
    links.filter(({ to }) => typeof to === 'string' && known.size < known.add(keyOf(to)).size).length > 0;
  return entries.filter((_, at) => {
    const change = changes[at] as Change;
    const changesLinks =
      linksChanged && (addsLink(change) || change.links.some(({ to, terms }) => to === null || terms));
    return changesLinks || (change.statement !== null && changing.has(change.statement));
  });
}
