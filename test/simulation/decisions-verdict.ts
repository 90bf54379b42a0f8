import assert from 'node:assert/strict';
import type { Catalog } from '../../src/index.ts';
import type { Correction, Decisions } from '../support/replay-decisions.ts';
import { keyOf } from '../support/replay-record.ts';
import { collect } from '../support/snapshot.ts';
import type { Edit, Testimony } from './testimony.ts';

/** A release of one of these releases the other too. */
const PAIRED = ['price', 'currency'];
const UNSET = { rank: 0, kind: null };

/** Races decide some ranks, kinds and corrections, so the catalog has to say. It is believed as far as that fits the calls. */
export async function decisionsThatStand(catalog: Catalog, testimony: Testimony): Promise<Decisions> {
  return {
    ...(await standingsThatStand(catalog, testimony)),
    corrections: await correctionsThatStand(catalog, testimony),
  };
}

async function standingsThatStand(catalog: Catalog, testimony: Testimony): Promise<Pick<Decisions, 'ranks' | 'kinds'>> {
  const sources = await catalog.sources();
  for (const { source, unfinished } of sources) assert(!unfinished, `A change of ${source} is left unfinished.`);
  for (const { source } of [...sources, ...testimony.settings]) {
    const held = sources.find((one) => one.source === source) ?? UNSET;
    for (const what of ['rank', 'kind'] as const) {
      const calls = testimony.settingsOf(source).filter((call) => call[what] !== undefined);
      const last = calls.filter((call) => !calls.some(({ isDone, follows }) => isDone && follows.includes(call)));
      const possible = [...last, ...(calls.some(({ isDone }) => isDone) ? [] : [UNSET])].map((call) => call[what]);
      assert(possible.includes(held[what]), `The ${what} of ${source} is ${held[what]}, not one of ${possible}.`);
    }
  }
  return {
    ranks: Object.fromEntries(sources.map(({ source, rank }) => [source, rank])),
    kinds: Object.fromEntries(sources.map(({ source, kind }) => [source, kind])),
  };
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
