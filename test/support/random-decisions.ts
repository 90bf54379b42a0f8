import type { SourceKind } from '../../src/model/schemas/index.ts';
import type { Dice } from './dice.ts';
import { BRANDED_VALUES } from './random-feeds.ts';
import type { Correction } from './replay-decisions.ts';

const CORRECTED = [
  'name',
  'brand',
  'brand',
  'price',
  'price',
  'currency',
  'status',
  'colour',
  'successor',
  'successor',
];

export function randomRank(dice: Dice): number {
  return dice.pick([-1, 0, 0, 1, 1]);
}

export function randomKind(dice: Dice): SourceKind {
  return dice.pick(['own', 'supplier', 'supplier']);
}

export function randomCorrection(dice: Dice, sku: string, skus: readonly string[]): Correction {
  const column = dice.pick(CORRECTED);
  const others = skus.filter((other) => other !== sku);
  const values = column === 'successor' ? [...others, others.join(';')] : (BRANDED_VALUES[column] ?? []);
  const field = column === 'colour' ? 'attribute:colour' : column;
  return { sku, field, value: dice.chance(20) ? '(none)' : String(dice.pick(values)) };
}
