/** Takes a store through many feeds, and compares its last ones with a young store's first. */
import { statSync } from 'node:fs';
import { editionOf } from './feeds/editions.ts';
import { ordinaryRange } from './feeds/range.ts';
import { importInTurns, type Life, type Stretch } from './jobs/ageing.ts';
import { atMost, counted, type Figure, figure, ratio, type Target } from './report/figure.ts';
import type { Rig } from './rig.ts';
import { mean } from './statistics.ts';
import { type StoredSize, storedSize } from './stored-size.ts';
import { verifyCatalog } from './verify.ts';

const NO_DEARER = atMost(1.5);
/** Feeds expire in batches, so the size swings a little. */
export const NO_LARGER = atMost(1.05);

export interface Scenario {
  label: string;
  life: Life;
  feeds: number;
  /** So many of the first feeds are compared with as many of the last. None of the first expires another. */
  compared: number;
  sizeTarget?: Target;
}

export async function age(rig: Rig, scenario: Scenario, old: string, young: string): Promise<Figure[]> {
  const { label, life, feeds, compared, sizeTarget } = scenario;
  const file = rig.newFile();
  async function meanSeconds(life: Life, stretches: Stretch[]): Promise<number[]> {
    const { result } = await importInTurns({ life, file, stretches });
    // Means, since a median would hide the few imports that expire others.
    return result.map((seconds) => mean(seconds.slice(-compared)));
  }
  const sizeOfOld = async (): Promise<StoredSize & { file: number | null }> => ({
    ...(await storedSize(old)),
    file: rig.store === 'sqlite' ? statSync(old).size : null,
  });

  const half = Math.floor(feeds / 2);
  await meanSeconds(life, [{ url: old, first: 0, last: half }]);
  const halfway = await sizeOfOld();
  const seconds = await meanSeconds(life, [
    { url: young, first: 0, last: compared },
    { url: old, first: half + 1, last: feeds },
  ]);
  const end = await sizeOfOld();
  const range = ordinaryRange(life.products);
  await verifyCatalog(old, rig.feed(editionOf(range, { ...life, full: true }, feeds).content));

  const figures = [
    figure(`**${label}**`, life.products, 'products'),
    ...costs(`… each of the first ${counted(compared)}`, `… each of the last ${counted(compared)}`, seconds),
    figure('… held halfway, without the list of feeds and the history', halfway.holdings / 1e6, 'MB'),
    ratio('at the end, against halfway', end.holdings / halfway.holdings, sizeTarget),
    figure('… the list of feeds at the end', end.feedList / 1e6, 'MB'),
    figure('… the history at the end', end.history / 1e6, 'MB'),
    figure('… the whole file halfway', halfway.file ? halfway.file / 1e6 : '', 'MB'),
    figure('… the whole file at the end', end.file ? end.file / 1e6 : '', 'MB'),
  ];
  if (life.full) return figures;

  // A delta reads no other feed, but a full feed has to mind all since the last one.
  const fullFeeds = await meanSeconds({ ...life, full: true }, [
    { url: young, first: compared + 1, last: compared + 1 },
    { url: old, first: feeds + 1, last: feeds + 1 },
  ]);
  return [...figures, ...costs(`… a full feed after the first ${counted(compared)}`, '… after all', fullFeeds)];
}

function costs(youngLabel: string, oldLabel: string, [young = Number.NaN, old = Number.NaN]: number[]): Figure[] {
  return [
    figure(youngLabel, young * 1000, 'ms'),
    figure(oldLabel, old * 1000, 'ms'),
    ratio('old against young', old / young, NO_DEARER),
  ];
}
