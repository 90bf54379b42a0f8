import assert from 'node:assert/strict';
import type { Catalog } from '../../src/index.ts';
import type { Correction, Decisions } from '../support/replay-decisions.ts';
import { keyOf } from '../support/replay-record.ts';
import { collect } from '../support/snapshot.ts';
import type { Edit, Testimony } from './testimony.ts';

/** A release of one of these releases the other too. */
const PAIRED = ['price', 'currency'];

/** Races decide some ranks and corrections, so the catalog has to say. It is believed as far as that fits the calls. */
export async function decisionsThatStand(catalog: Catalog, testimony: Testimony): Promise<Decisions> {
  return {
    ranks: await ranksThatStand(catalog, testimony),
    corrections: await correctionsThatStand(catalog, testimony),
  };
}

async function ranksThatStand(catalog: Catalog, testimony: Testimony): Promise<Record<string, number>> {
  const sources = await catalog.sources();
  const ranks = Object.fromEntries(sources.map(({ source, rank }) => [source, rank]));
  for (const { source, unfinished } of sources) assert(!unfinished, `A change of ${source} is left unfinished.`);
  for (const { source } of [...sources, ...testimony.rankings]) {
    const calls = testimony.rankingsOf(source);
    const last = calls.filter((call) => !calls.some(({ isDone, follows }) => isDone && follows.includes(call)));
    const possible = [...last.map(({ rank }) => rank), ...(calls.some(({ isDone }) => isDone) ? [] : [0])];
    assert(possible.includes(ranks[source] ?? 0), `The rank of ${source} is ${ranks[source]}, not one of ${possible}.`);
  }
  return ranks;
}

async function correctionsThatStand(catalog: Catalog, { edits }: Testimony): Promise<Correction[]> {
  const listed = await collect(catalog.corrections());
  for (const { sku, field } of [...edits, ...listed]) {
    const isMeant = (other: { sku: string; field: string }) => keyOf(other.sku) === keyOf(sku) && other.field === field;
    const isReleasedWith = (edit: Edit) =>
      edit.value === null && keyOf(edit.sku) === keyOf(sku) && [edit.field, field].every((one) => PAIRED.includes(one));
    const calls = edits.filter((edit) => (isMeant(edit) || isReleasedWith(edit)) && edit.told !== 'refused');
    const lastDone = calls.findLastIndex(({ told }) => told === 'done');
    const possible = (lastDone < 0 ? [null, ...calls] : calls.slice(lastDone)).map((edit) =>
      edit && edit.value !== null ? String(edits.indexOf(edit)) : undefined,
    );
    assert(possible.includes(listed.find(isMeant)?.why), `The correction of ${field} of ${sku} is not the last made.`);
  }
  return listed.map(({ why, currency }) => {
    const edit = edits[Number(why)] as Correction & Testimony['edits'][number];
    // The currency that its maker was told must stay. An interrupted one was told none.
    return edit.told === 'done' ? edit : { ...edit, currency };
  });
}
